"""An NPC's sheet is the GM's until she reveals it."""

import io

import pytest
from PIL import Image

from rules.play import DAY, HOUR
from tests.support.chance import mentions

# Each game's command, how the GM makes an ogre and writes on its sheet, and what only she may then read.
OGRES = {
    "herohammer": (
        "hero",
        ("create", {"npc": True, "stats": "STUN 777, BODY 888"}),
        ("add", {"kind": "power", "name": "Moonfang"}),
        ["777", "888", "Left:", "Moonfang"],
    ),
    "warphammer": (
        "warphammer",
        ("create", {"npc": True}),
        ("equip", {"item": "Moonfang"}),
        ["WAR **", "HP left", "Which God", "Moonfang"],
    ),
    "hellspace": (
        "hellspace",
        ("create", {"npc": True, "ideology": "Server"}),
        ("add", {"to": "gear", "text": "Moonfang"}),
        ["Server", "Wild Card", "Neon Blood", "Moonfang"],
    ),
    "arkbound": (
        "arkbound",
        ("create", {"npc": True, "toughness": 12}),
        ("equip", {"item": "Stims"}),
        ["**12**", "Toughness 12", "Stims"],
    ),
}


@pytest.mark.parametrize("system", OGRES)
async def test_players_read_nothing_of_an_npcs_sheet_until_it_is_revealed(stage, gm, mara, rig, system):
    game, (make, how), (write, what), secrets = OGRES[system]
    await gm.run("campaign create", name="Secrets", system=system)
    made = await gm.run(f"{game} {make}", name="Ogre", **how)
    assert "Ogre enters the story" in made.public
    assert secrets[0] in made.private
    seen = [
        made.public,
        (await gm.run(f"{game} {write}", **what)).public,
        (await gm.run(f"{game} party note", text="Fears mice")).public,
        (await stage.wait(2 * DAY)).public,
        (await mara.run(f"{game} sheet", character="Ogre")).text,
        (await mara.run(f"{game} party list")).text,
        (await mara.run("log")).text,
    ]
    assert [each for each in (*secrets, "Fears mice") if mentions("\n".join(seen), each)] == []

    assert "Only a GM" in (await mara.run(f"{game} party reveal", character="Ogre")).private
    own = await gm.run(f"{game} sheet", character="Ogre")
    assert secrets[-1] in (await gm.press("Reveal")).public
    assert "already" in (await gm.press("Reveal", on=own)).private
    assert "Fears mice" in (await mara.run(f"{game} sheet", character="Ogre")).private


async def test_a_fight_shows_how_an_npc_looks_but_not_what_it_has_left(stage, gm, mara, rig):
    await gm.run("campaign create", name="Secrets", system="herohammer")
    await mara.run("hero create", name="Ulla", stats="DEX 14")
    await gm.run("hero create", name="Ogre", stats="STUN 777, BODY 888", npc=True)
    seen = [await gm.run("hero fight start")]
    stage.here = stage.thread("Ulla against Ogre")
    rig(Attack=(3, 3, 3), Damage=(6, 6))
    seen += [await mara.run("hero odds", target="Ogre"), await mara.press("Act")]
    assert not mentions(str(seen[-1].messages[-1].components), "777")
    seen += [await mara.pick("Attack with", "Ogre"), await gm.press("Pass"), await mara.press("Status")]
    text = "\n".join(each.text for each in (*seen, await mara.run("log")))
    assert "Only the GM can see Ogre's sheet" in text
    assert "**Ogre** wounded" in text
    assert [each for each in ("/777", "767 STUN", "771 STUN", "886 BODY") if each in text] == []
    assert "STUN 771/777, BODY 886/888" in (await gm.press("Status")).private


async def test_a_monsters_hp_and_scores_stay_hidden_as_it_loses_them(gm, mara, rig):
    await gm.run("campaign create", name="Secrets", system="warphammer")
    await gm.run("warphammer gm monster", kind="Orc")
    rig(Damage=2)
    assert "HP" not in (await gm.run("warphammer gm damage", targets="Orc", damage="d6")).public
    drained = await gm.run("warphammer gm drain", character="Orc", ability="GRIM", amount=1)
    assert "loses 1 GRIM." in drained.public
    ruled = await gm.run("warphammer gm set", character="Orc", hp=77, state="dead")
    assert "Orc Ecksozist is dead" in ruled.public
    assert "HP" not in ruled.public


async def test_an_npcs_open_choice_goes_with_it_to_a_player(stage, gm, mara):
    await gm.run("campaign create", name="Secrets", system="hellspace")
    await gm.run("hellspace create", name="Ogre", ideology="Server", npc=True)
    await gm.run("hellspace party assign", character="Ogre", player=mara)
    assert "the bot picks **Gold Beaded Robes**" in (await stage.wait(2 * DAY)).public


async def test_a_fight_is_against_every_free_npc_unless_foes_are_named(gm, mara, theo):
    await gm.run("campaign create", name="Horde", system="warphammer")
    await mara.run("warphammer create", name="Grix")
    await gm.run("warphammer gm monster", kind="Blightling", count=3)
    began = await gm.run("warphammer fight start", party="Grix, Blightling")
    assert "Grix and Blightling against Blightling 2 and Blightling 3." in began.public


async def test_only_the_gm_takes_someone_who_is_down_out_of_a_fight(gm, mara, theo):
    await gm.run("campaign create", name="Decks", system="arkbound")
    for seat, name in ((mara, "Juno"), (theo, "Bix"), (gm, "Hale")):
        await seat.run("arkbound create", name=name, npc=seat is gm)
    await gm.run("arkbound fight start")
    await gm.run("arkbound set", character="Juno", health="incapacitated")
    assert "Juno is incapacitated" in (await mara.run("arkbound fight leave")).private
    assert "out of the fight" in (await gm.run("arkbound fight leave", character="Juno")).public


async def test_a_horde_is_summed_up_in_posts_and_passes_with_one_tap(stage, gm, mara):
    await gm.run("campaign create", name="Horde", system="warphammer")
    await mara.run("warphammer create", name="Grix")
    await gm.run("warphammer gm monster", kind="Blightling", count=20)
    assert "Blightling 10 and 10 more" in (await gm.run("warphammer fight start", ambush=True)).public
    stage.here = stage.thread("against Grix")
    assert "**Blightling 20**" in (await mara.press("Status")).private
    panel = await gm.press("Act")
    assert "For an Enhanced or Impaired attack" in panel.private
    assert f"{mara.mention} with Grix" in (await gm.press("All mine pass")).public
    assert "earlier turn" in (await gm.press("All mine pass", on=panel)).private


async def test_the_buttons_of_a_fight_that_was_undone_say_so(gm, mara):
    await gm.run("campaign create", name="Decks", system="arkbound")
    await mara.run("arkbound create", name="Juno")
    await gm.run("arkbound create", name="Hale", npc=True)
    began = await gm.run("arkbound fight start")
    await gm.run("gm undo")
    await gm.press("Undo it")
    assert "undone that fight" in (await mara.press("Act", on=began)).private


async def test_an_npc_keeps_its_portrait_and_voice(gm, mara):
    picture = io.BytesIO()
    Image.new("RGB", (40, 40), "red").save(picture, "PNG")
    await gm.run("campaign create", name="Ark", system="hellspace")
    await gm.run("hellspace npc", name="Clarity")
    await gm.run("portrait", picture=("cox.png", picture.getvalue()))
    assert "not yours" in (await mara.run("portrait", character="Clarity")).private
    assert (await gm.run("say", words="Halt.")).messages[0].author_avatar
    assert (await mara.run("hellspace sheet", character="Clarity")).messages[0].attachments


async def test_a_reminder_sums_a_horde_up_too(stage, gm, mara):
    await gm.run("campaign create", name="Horde", system="warphammer")
    await mara.run("warphammer create", name="Grix", god="Khor")
    await gm.run("warphammer gm monster", kind="Blightling", count=20)
    await gm.run("warphammer fight start", ambush=True)
    assert "Blightling 10 and 10 more, until" in (await stage.wait(36 * HOUR)).public
