import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.features.privacy.erasing import erase_user
from tests.support.chance import mentions


@pytest.fixture
async def road(gm, mara, theo, rig):
    await gm.run("campaign create", name="Road", system="freeform")
    await mara.run("freeform create", name="Kira", numbers="STR 3")
    await theo.run("freeform create", name="Bo")
    await gm.run("freeform create", name="Ogre", numbers="Venom 77", npc=True)


async def test_rolls_use_the_sheet_as_it_was_and_keep_a_hidden_one_secret(road, gm, mara, theo, rig):
    await mara.run("macro save", name="axe", dice="d20+STR")
    rig(roll=(10, 11))
    rolled = (await mara.run("roll", dice="axe")).public
    assert "**13**" in rolled
    assert "Kira: STR 3" in rolled
    assert "14" in (await mara.run("say", words="I swing [[axe]]")).public
    await mara.run("freeform edit", set="STR 9")
    assert "Kira: STR 3" in (await theo.run("log")).private
    assert '"axe" is not' in (await theo.run("roll", dice="axe")).private
    hidden = await gm.run("roll", dice="d6+Venom", character="Ogre")
    assert not hidden.public
    assert "Venom 77" in hidden.private
    assert not (await gm.run("say", words="[[d6+Venom]]", character="Ogre")).public
    assert "Venom" not in (await mara.run("roll", dice="d6+Vxnom", character="Ogre")).text


async def test_tables_clocks_and_handouts(road, gm, mara, theo, rig):
    refused = (await gm.run("table create", name="Loot", rows="1-2 Rats; 5-6 Gold")).private
    assert "no row has 3-4" in refused
    assert "1-2 Rats; 5-6 Gold" in refused
    await gm.run("table create", name="Loot")
    await gm.fill(name="Loot", rows="1-4 Rats\n5-6 [[d6*10]] @everyone coins")
    rig(roll=(5, 3))
    assert "5 on Loot: **30 \\@everyone coins**" in (await mara.run("table roll", name="loot")).public

    assert "0/2" in (await gm.run("clock", name="Alarm", size=2)).public
    first = await gm.press("Tick")
    assert "it is full" in (await gm.press("Tick")).public
    assert "out of date" in (await gm.press("Tick", on=first)).private
    await gm.run("clock", name="Doom", size=4, secret=True)
    assert "Doom" not in (await mara.run("clock")).private

    await gm.run("handout")
    await gm.press("New handout")
    await gm.fill(title="Letter", text="Trust nobody")
    given = await gm.pick("Give to", "Kira")
    assert "Letter" not in given.public
    assert "Trust nobody" in (await mara.press("Read", on=given)).private
    assert "someone else" in (await theo.press("Read", on=given)).private


async def test_notes_show_on_the_sheet_and_go_with_their_player(road, stage, gm, mara, theo):
    assert "Kira gains **Brass key**." in (await mara.run("notes", item="Brass key")).public
    await gm.run("notes", character="Kira", condition="Soaked")
    await mara.run("notes")
    await mara.press("Notes")
    assert not (await mara.fill(text="Bo is lying")).public
    seen = (await theo.run("notes", character="Kira")).private
    assert "Brass key" in seen
    assert "lying" not in seen
    assert "Soaked" in (await theo.run("freeform sheet", character="Kira")).private
    assert "no longer has **Brass key**" in (await mara.run("notes", remove="brass")).public
    await gm.run("gm undo")
    await gm.press("Undo")
    assert "Brass key" in (await mara.run("notes")).private
    await erase_user(stage.bot.store, mara.actor.id)
    assert "Nothing is written" in (await gm.run("notes", character="Kira")).private


async def test_a_saved_npc_is_copied_with_her_sheet_still_hidden(road, gm):
    assert "It is empty." in (await gm.run("npc list")).private
    await gm.run("npc save", character="Ogre")
    added = await gm.run("npc add", name="ogres", count=2)
    assert "Ogre 3" in added.public
    assert not mentions(added.public, "77")
    assert mentions((await gm.run("freeform sheet", character="Ogre 3")).private, "77")


async def test_three_armed_orlocks_are_one_command(campaign, gm, rig):
    assert "**Sully** joins House Orlock" in (await gm.run("npc add", name="Orlocks", count=3)).public
    for name, gun in (("Flint", "Autogun"), ("Greer", "Shotgun"), ("Sully", "Lasgun")):
        assert gun in (await gm.run("character show", fighter=name)).private
    assert "Flint: Ld 7" in (await gm.run("roll", dice="2d6<=Ld", character="Flint")).text
    assert "**Guard 2**" in (await gm.run("npc add", name="Orlock", count=2, called="Guard")).public
    assert not (await gm.run("npc add", name="Goliath Heavy", unseen=True)).public


async def test_the_library_has_a_line_for_each_saved_npc_and_each_house(campaign, gm):
    await gm.run("npc add", name="Orlock")
    await gm.run("npc save", character="Flint", name="Old Hask")
    rows = (await gm.run("npc list")).private.splitlines()
    assert rows[1] == "**Old Hask** (saved)"
    assert "**Orlock** · Juve · Heavy · Gang Leader" in rows
    assert "Old Hask" in (await gm.pick("Delete", "Old Hask")).private


async def test_a_gms_saved_roll_uses_each_players_own_sheet(road, gm, mara, theo):
    assert "ends too soon" in (await gm.run("macro save", name="lift", dice="d20 +")).private
    await gm.run("macro save", name="lift", dice="d20 + STR", everyone=True)
    assert "Kira: STR 3" in (await mara.run("roll", dice="lift")).public
    assert '"STR" is not' in (await theo.run("roll", dice="lift")).private


async def test_the_log_of_named_rolls_verifies_without_the_sheet(stage, gm, mara, tmp_path):
    await gm.run("campaign create", name="Road", system="freeform")
    await mara.run("freeform create", name="Kira", numbers="STR 3, DEX -1")
    await mara.run("roll", dice="(STR+1)d6+DEX")
    await mara.run("table create", name="Loot", rows="[[d6]] rats; [[d4]] dogs")
    await mara.run("table roll", name="Loot")
    await gm.run("gm dice")
    exported = await mara.run("campaign export", only_log=True)
    [file] = (each for message in exported.messages for each in message.attachments)
    (path := tmp_path / "log.gz").write_bytes(stage.env.backend.cdn.get(file["url"]))
    result = CliRunner().invoke(app, ["verify", str(path)])
    assert result.exit_code == 0, result.output
    assert "opened, 6 dice" in result.output


async def test_odds_read_names_as_a_roll_does(gm, mara):
    assert "averages 3.50" in (await mara.run("odds dice", dice="d6 - dodge")).private
    await gm.run("campaign create", name="Road", system="freeform")
    await mara.run("freeform create", name="Kira", numbers="STR 3")
    assert "passes 50" in (await mara.run("odds dice", dice="d6 <= STR")).private
