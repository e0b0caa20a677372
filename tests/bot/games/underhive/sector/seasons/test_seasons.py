import io
import re

from PIL import Image

from bot.demo.simulator import text_of
from tests.bot.games.underhive.sector.table import advance, report
from tests.support.exports import attachment, exported


def table(text):
    """Return the points and the gang of each row of the last standings in some text."""
    rows = re.findall(r"^(\d+)\. ([\w ]+?)(?: [▲▼])? \*\*(\d+)\*\* ·", text, re.MULTILINE)
    first = max(at for at, row in enumerate(rows) if row[0] == "1")
    return [(int(points), gang) for _, gang, points in rows[first:]]


async def test_a_solo_season_is_played_to_its_finale(with_seasons, with_events, rig, stage, gm):
    await gm.run("quickstart campaign", bots=2, turns=4)
    gazettes, openings = [], []
    for number in range(1, 5):
        stage.here = stage.thread(f"Turn {number} ")
        await gm.press("Orders")
        await gm.press("Suggest orders")
        for _ in ("assessment", "action", "consolidation"):
            seen = await gm.run("orders", done=True)
            if "The Sump Crier" in seen.public:
                break
        gazettes += [text_of(each) for each in seen.messages if "The Sump Crier" in text_of(each)]
        openings.append(seen.public)
    assert [re.findall(r"issue (\d) of 4", each) for each in gazettes] == [["1"], ["2"], ["3"], ["4"]]
    assert len({each.splitlines()[0] for each in gazettes}) == 4
    assert not any(re.search(r"[0-9a-f]{32}", each) for each in gazettes)
    assert "3 turns are left" in openings[0]
    assert "This is the last turn" in openings[2]

    (finale,) = [each for each in seen.messages if "wins the season" in text_of(each)]
    assert text_of(finale).startswith(f"## {table(gazettes[-1])[0][1]} wins the season")
    assert "**Titles**" in text_of(finale)
    assert "seal" not in text_of(finale)
    film = stage.env.backend.cdn.get(finale.attachments[0]["url"])
    assert Image.open(io.BytesIO(film)).n_frames == 4
    assert "story play" in (await gm.run("orders")).private
    assert b"wins the season" in attachment(stage, await gm.press("Chronicle"))[1]


async def win_a_raid(gm, mara, theo, ines):
    """The Roses beat the Rats in B7, and the turn ends."""
    await theo.run("orders", task="work", done=True)
    await ines.run("orders", task="work", done=True)
    await mara.run("orders", task="assault", hex="B7", done=True)
    await report(mara)
    return await ines.press("Confirm")


async def test_the_standings_score_land_and_wins_and_show_losses(sector, gm, mara, theo, ines):
    seen = await win_a_raid(gm, mara, theo, ines)
    assert "1. Roses **8** · 6 turf · 1W 0L" in seen.public
    assert "Rats **6** · 6 turf · 0W 1L" in seen.public
    assert "6 territories · won 1, lost 0 · rating" in (await theo.press("Standings")).private


async def test_one_button_starts_the_next_season_level_and_helps_the_weak(
    sector, stage, gm, mara, theo, ines
):
    await gm.run("gm settings", turns=1)
    await gm.run("sector hex", hex="B9", owner="Roses")
    finale = await win_a_raid(gm, mara, theo, ines)
    assert "Roses wins the season" in finale.public
    assert "*Warlord:* Roses, 1 win" in finale.public
    assert "Only a GM" in (await mara.press("Next season")).private
    begun = await gm.press("Next season")
    assert "Turn 2 · 1 of 1 in season 2" in begun.public
    aid = begun.public.partition("in credits:")[2].splitlines()[0]
    assert ("Roses" in aid, "Dogs" in aid, "Rats" in aid) == (False, True, True)
    assert "from an earlier season" in (await gm.press("Next season", on=finale)).private
    for player in (mara, theo, ines):
        again = await player.run("orders", task="stay", done=True)
    assert [points for points, _ in table(again.public)] == [6, 6, 6]


async def test_ending_the_campaign_gives_the_finale(sector, gm):
    await gm.run("sector hex", hex="H9", owner="Dogs")
    await gm.run("campaign end")
    ended = await gm.press("End the campaign")
    assert "Dogs wins the season" in ended.public
    assert "Chronicle" in ended.labels
    assert "Next season" not in ended.labels


async def test_a_season_goes_on_after_an_export_and_import(sector, stage, gm):
    await gm.run("gm settings", turns=2)
    await advance(gm)
    file = await exported(gm)
    stage.here = stage.guild.create_text_channel("sequel")
    await gm.run("campaign import", file=("season.json", file), name="Sequel")
    assert "Season 1 · 2 turns" in await advance(gm)


async def test_a_campaign_with_no_map_has_a_gazette_and_a_finale(campaign, gm, mara):
    await gm.run("gm settings", turns=1)
    await mara.run("quickstart gang", name="Roses")
    await advance(gm)
    ended = await mara.run("orders", task="stay", done=True)
    assert "The Sump Crier" in ended.public
    assert "Roses wins the season" in ended.public


async def test_a_map_is_sized_to_the_gangs_whether_they_come_before_or_after_it(campaign, gm, mara, theo):
    assert "10 stations" in (await gm.run("sector create")).public
    for player in (mara, theo):
        await player.run("quickstart gang")
    assert await mara.suggestions("map", "hex", "q1")
    await gm.run("gm advance")
    assert not any(each.startswith("Q1") for each in await mara.suggestions("map", "hex", "q1"))
    await gm.run("gm undo")
    await gm.press("Undo it")
    assert "3 stations" in (await gm.run("sector create")).public
