import csv
import io

import pytest
from PIL import Image

from rules.play import DAY
from tests.bot.games.underhive.sector.table import advance, set_up
from tests.support.manual import examples, sent_file

[SAMPLE] = examples("rosters.md", "csv")


async def send(seat, text=SAMPLE, **options):
    return await seat.run("roster import", file=("the_sheet.csv", text.encode()), **options)


@pytest.fixture
async def widows(campaign, gm, mara):
    await send(gm, SAMPLE.replace("Stub gun,", "Stub gun,Medi-pack"), player=mara)
    return await gm.press("Import")


async def test_a_player_previews_her_gang_and_the_gm_lets_it_in(campaign, gm, mara, theo, stage):
    preview = await send(mara)
    assert not preview.public
    assert "**Mother Ash** Gang Leader, 104 XP\n-# M4 WS5 BS4 S3 T3 W1 I4 A1 Ld8" in preview.private
    assert "waits for you: **Ash Widows**, with 4 fighters" in (await mara.press("Send to the GM")).public
    assert "asked already" in (await mara.press("Send to the GM", on=preview)).private
    assert "Only a GM" in (await theo.press("Read the roster")).private
    assert "Only a GM" in (await mara.press("Let it in")).private
    await stage.restart()
    assert "Mother Ash" in (await gm.press("Read the roster")).private
    assert "**Ash Widows** joins the campaign with 4 fighters" in (await gm.press("Let it in")).public
    sheet = (await mara.run("gang show")).private
    assert "**Credits** 85" in sheet
    assert "Slag, Settlement, Old Ruins ×2" in sheet
    assert "already" in (await gm.press("Import")).private


async def test_a_gang_that_the_gm_ignores_stays_out(campaign, mara, stage):
    await send(mara)
    await mara.press("Send to the GM")
    assert "is not let in" in (await stage.wait(7 * DAY)).public
    assert "no gangs yet" in (await mara.run("gang list")).private


async def test_a_sheet_cannot_be_swapped_once_the_gm_has_read_it(campaign, gm, mara):
    await send(mara)
    await mara.press("Send to the GM")
    await send(mara, SAMPLE.replace(",85,", ",9999,"))
    assert "settled already" in (await gm.press("Let it in")).private


async def test_only_a_gm_imports_for_someone_else(campaign, mara, theo):
    assert "Only a GM" in (await send(mara, player=theo)).private


async def test_a_bare_sheet_is_named_after_its_file_and_rolls_for_territory(campaign, gm):
    assert "### the sheet" in (await send(gm, "Name,Class\nVex,Ganger")).private
    assert "gains 5 territories" in (await gm.press("Import")).public


async def test_names_that_are_taken_are_pointed_out(widows, gm):
    assert "The name Ash Widows is taken" in (await send(gm)).private
    assert "**Mouse 2** Juve" in (await send(gm, name="Copycats")).private
    await gm.press("Import")
    assert "Mouse 2" in (await gm.run("gang show", gang="Copycats")).private


async def test_a_sheet_read_under_other_rules_has_to_be_sent_again(campaign, gm):
    preview = await send(gm)
    await gm.run("houserules upload", file=("r.toml", b"roles.juve.profile.ws = 3"))
    await gm.press("Apply")
    assert "house rules have changed" in (await gm.press("Import", on=preview)).private


async def test_a_gang_that_joins_a_map_under_way_brings_its_territories(campaign, stage, rig, gm, mara, theo):
    await set_up(stage, rig, gm, [theo])
    await send(gm, player=mara)
    assert "station" in (await gm.press("Import")).public
    assert "Standings after turn 1" in await advance(gm, 4)
    assert "Old Ruins ×" in (await mara.run("gang show")).private


async def test_an_import_can_be_undone(widows, gm):
    await gm.run("gm undo")
    await gm.press("Undo it")
    assert "no gangs yet" in (await gm.run("gang list")).private


async def test_the_largest_gang_is_paged(campaign, gm):
    seen = await send(gm, "Name,Class\n" + "".join(f"{'_' * 55}{n},Enforcer\n" for n in range(200)))
    assert len(seen.messages) == 1
    assert "Page 2 of" in (await gm.press("More")).private
    assert "with 200 fighters" in (await gm.press("Import")).public


async def test_a_large_file_is_refused_unread(campaign, mara):
    assert "the most is 2 MB" in (await send(mara, "x" * 2**22)).private


async def test_an_export_imports_again_as_the_same_gang(widows, gm, mara, stage):
    await gm.run("gm xp", fighter="Mouse", amount=25)
    await gm.run("gm edit", who="Twitch", fact="Name", value="=cmd|' /C calc'!A0;@SUM(1)")
    name, first = sent_file(stage, await mara.run("roster export"))
    rows = list(csv.reader(io.StringIO(first.decode("utf-8-sig"))))
    assert (name, rows[4][0]) == ("ash-widows.csv", "'=cmd|' /C calc'!A0;'@SUM(1)")
    stage.here = stage.guild.create_text_channel("other")
    await gm.run("campaign create", name="Other")
    assert "⚠" not in (await send(gm, first.decode(), player=mara)).private
    await gm.press("Import")
    assert sent_file(stage, await mara.run("roster export"))[1] == first


@pytest.mark.parametrize("command", ["roster export", "roster print"])
async def test_a_rival_gets_no_secrets_and_a_gm_who_plays_gets_them_aloud(
    command, widows, gm, mara, theo, stage
):
    def secrets(seen):
        text = sent_file(stage, seen)[1].decode()
        assert "Mesh armour" in text
        return [secret in text for secret in ("Medi-pack", "Frag grenades", "Old Ruins")]

    assert all(secrets(await mara.run(command)))
    seen = await theo.run(command, gang="Ash Widows")
    assert (any(secrets(seen)), seen.labels, seen.public) == (False, [], "")
    await gm.run("gang create", name="Her Own")
    assert not any(secrets(await gm.run(command, gang="Ash Widows")))
    seen = await gm.press("With its secrets")
    assert all(secrets(seen))
    assert "exports the roster of **Ash Widows**, with its secrets" in seen.public
    assert not any(message.attachments for message in seen.messages if message.visible_to(None))


async def test_the_printed_roster_has_the_pictures_and_its_text_stays_text(widows, gm, mara, stage):
    picture = io.BytesIO()
    Image.new("RGB", (40, 40), "red").save(picture, "PNG")
    await mara.run("portrait", picture=("model.png", picture.getvalue()), character="Twitch")
    await gm.run("gm edit", who="Twitch", fact="Name", value='"><script>alert(1)</script>')
    name, page = sent_file(stage, await mara.run("roster print"))
    assert name == "ash-widows.html"
    assert page.count(b'<img src="data:image/webp;base64,') == 1
    assert b"<script" not in page
    assert b"&lt;script&gt;alert(1)" in page
    assert b"http" not in page.replace(b"http-equiv", b"")
