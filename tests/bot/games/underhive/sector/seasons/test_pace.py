import re

import pytest
from discord import MessageType

from bot.demo.simulator import text_of
from rules.play import DAY
from tests.bot.games.underhive.sector.table import advance

NOTICES = (MessageType.thread_created.value, MessageType.pins_add.value)
OPENED = re.compile(r"Turn (\d+): (\w+)")


def posts(stage):
    """Return the public posts, without Discord's own notices of a new thread or a pin."""
    return [each for each in stage.messages() if each.visible_to(None) and each.type not in NOTICES]


def closes(stage, seen):
    """Return the days from now to the last deadline that is named."""
    return round((int(re.findall(r"Closes <t:(\d+)", seen.public)[-1]) - stage.bot.store.now()) / DAY)


@pytest.mark.parametrize("bots", [0, 9])
async def test_a_quiet_turn_is_three_taps_for_each_player_and_four_posts(
    with_seasons, with_events, rig, stage, gm, mara, theo, bots
):
    await gm.run("quickstart campaign")
    for player in (mara, theo):
        await player.run("quickstart gang")
    if bots:
        await gm.run("gang bot", count=bots)
    await gm.run("sector events", next="Fire sale")
    await gm.run("gm advance")
    stage.here, before = stage.thread("Turn 1"), len(posts(stage))
    for player in (mara, theo):
        assert len(posts(stage)) == before
        for label in ("Orders", "Hold", "Done"):
            seen = await player.press(label)
    assert OPENED.findall(seen.public) == [("2", "Assessment")]
    new = [text_of(each) for each in posts(stage)[before:]]
    assert len(new) <= 4
    (gazette,) = [each for each in new if "The Sump Crier" in each]
    assert "Standings after turn 1" in gazette
    assert not re.search(r"[0-9a-f]{32}", gazette)


async def test_one_panel_has_the_report_trade_and_advances(sector, gm, mara):
    await mara.run("orders", task="scout", fighters="Vex", hex="E3")
    await mara.run("orders", task="work", fighters="Nix")
    await advance(gm)
    await gm.run("gm xp", fighter="Nix", amount=20)
    panel = await mara.press("Orders")
    for part in ("**Last turn** Income", "**E3**", "rare offer", "**To advance** Nix"):
        assert part in panel.private
    assert "at the trading post" in (await mara.press("Trade")).private
    assert "Suggest orders: grow" in (await mara.press("Back to orders")).labels
    rolled = await mara.press("Roll advances")
    assert "Nix" in rolled.public
    assert "Suggest orders: grow" in rolled.labels


async def test_an_advance_that_is_left_takes_its_default_as_assessment_closes(sector, rig, gm, mara):
    await gm.run("gm xp", fighter="Nix", amount=20)
    assert "advance" in (await mara.run("todo")).private
    rig(Advance=(1, 1))
    assert "Nix" not in await advance(gm)
    assert "Nix" not in (await mara.run("todo")).private


async def test_action_waits_only_for_those_who_fight_and_ends_with_the_fight(
    sector, stage, gm, mara, theo, ines
):
    await gm.run("gm settings", injuries="classic")
    await theo.run("orders", task="work", done=True)
    await ines.run("orders", task="work", done=True)
    moved = await mara.run("orders", task="assault", hex="B7", done=True)
    assert OPENED.findall(moved.public) == [("1", "Action")]
    assert closes(stage, moved) == 14
    assert "Dogs: nothing to decide" in moved.public
    assert theo.mention not in moved.public
    assert "Dogs" not in (await theo.run("todo")).private
    await mara.run("confront")
    await mara.press("Offer the autopilot")
    fought = await ines.press("Accept")
    assert OPENED.findall(fought.public) == [("2", "Assessment")]
    assert closes(stage, fought) == 7
    assert re.search(r"\*\*Gunfire\*\*.*B7", fought.public)


async def test_the_clock_plays_a_whole_turn_at_the_end_of_its_first_half(sector, stage, rig, mara, theo):
    for player in (mara, theo):
        await player.run("orders", task="work", done=True)
    rig(Absence=8)
    assert not OPENED.findall((await stage.wait(7 * DAY - 60)).public)
    seen = await stage.wait(120)
    assert OPENED.findall(seen.public) == [("2", "Assessment")]
    assert "Rats (The Old Grind)" in seen.public


async def test_the_gm_holds_a_phase_that_would_pass(sector, gm, mara, theo, ines):
    assert "holds Movement" in (await gm.run("gm extend", hold="movement")).public
    for player in (mara, theo, ines):
        seen = await player.run("orders", task="work", done=True)
    assert OPENED.findall(seen.public) == [("1", "Movement")]
    assert "is over" in (await gm.run("gm extend", hold="assessment")).private
    assert OPENED.findall((await gm.run("gm extend", hold="nothing")).public) == [("2", "Assessment")]


async def test_a_stepped_campaign_stops_in_every_phase(sector, gm):
    await gm.run("gm settings", pace="stepped")
    phases = [phase for _, phase in dict.fromkeys(OPENED.findall(await advance(gm, 4)))]
    assert phases == ["Movement", "Action", "Consolidation", "Assessment"]
