import pytest


@pytest.fixture(autouse=True)
async def crew(gm, mara, rig):
    await gm.run("campaign create", name="The Slum Decks", system="arkbound")
    await mara.run("arkbound create", name="Juno", precision=3, toughness=3, guile=2, weapon="shotgun")
    await gm.run("arkbound create", name="Officer Hale", precision=2, toughness=3, guile=3, npc=True)
    await gm.run("arkbound party reveal", character="Officer Hale")


async def test_a_gunfight_is_played_to_its_end_with_buttons(stage, gm, mara, rig):
    began = await gm.run("arkbound fight start", foes="Officer Hale")
    assert f"{mara.mention} with Juno" in began.public
    stage.here = stage.thread("Juno against Officer Hale")

    rig(**{"Hit (7+)": (3, 4, 6, 6)}, Damage=(2, 6))
    await mara.press("Act")
    shot = await mara.pick("Attack with Shotgun", "Officer Hale")
    assert "Juno **wounds** Officer Hale with the Shotgun" in shot.public
    assert "2 damage (D6+1, armour -1) against Toughness 3" in shot.public

    # The wound is a Complication, so Precision 2 needs a 9.
    rig(**{"Hit (9+)": (4, 4)})
    assert "Officer Hale **misses** Juno" in (await gm.run("arkbound attack", target="Juno")).public

    last = await mara.run("arkbound attack", target="hale")
    assert "Juno **kills** Officer Hale" in last.public
    assert "The fight is over.** Left standing: Juno" in last.public


async def test_cover_stops_a_hit_but_not_an_incinerator(gm, mara, rig):
    await gm.run("arkbound cover", character="Officer Hale")
    rig(**{"Hit (7+)": (6, 6, 6, 6), "Cover (7+)": (3, 4)}, Damage=3)
    assert "**cover** saves Officer Hale" in (await mara.run("arkbound attack", target="Officer")).public

    assert "Only the GM can hand out" in (await mara.run("arkbound equip", item="Incinerator")).private
    await gm.run("arkbound equip", item="Incinerator", character="Juno")
    burnt = await mara.run("arkbound attack", target="Officer", weapon="Incinerator")
    assert "**incapacitates** Officer Hale" in burnt.public
    assert "Cover" not in burnt.public


async def test_the_dying_can_be_treated_and_then_rest(gm, mara, rig):
    await gm.run("arkbound set", character="Juno", health="incapacitated")
    assert "Juno is incapacitated" in (await mara.run("arkbound roll", stat="guile")).private
    rig(**{"Precision (8+)": (4, 4)})
    assert "now only wounded" in (await gm.run("arkbound treat", patient="Juno")).public
    assert "is unhurt" in (await mara.run("arkbound rest")).public


async def test_someone_who_is_down_makes_no_cover_roll_and_has_a_first_aid_button(gm, mara, rig):
    await gm.run("arkbound cover", character="Officer Hale")
    await gm.run("arkbound set", character="Officer Hale", health="incapacitated")
    rig(**{"Hit (7+)": (6, 6), "Precision (7+)": (3, 4)}, Damage=3)
    assert "Cover" not in (await mara.run("arkbound attack", target="Hale")).public
    assert "Juno **patches up** Officer Hale" in (await mara.press("First aid")).public


async def test_the_hardest_hitting_gun_is_the_default(gm, mara):
    await gm.run("arkbound equip", item="Thudgun", character="Juno")
    assert "Thudgun" in (await mara.run("arkbound attack", target="Hale")).public


async def test_each_complication_takes_one_from_a_roll(mara, rig):
    rig(**{"Guile (10+)": (5, 4)})
    rolled = await mara.run("arkbound roll", stat="guile", complications=2, reason="slip past")
    assert "Juno **fails** with Guile: slip past" in rolled.public


async def test_taking_cover_from_the_panel_leaves_the_turn_to_play(stage, gm, mara):
    await gm.run("arkbound fight start", foes="Officer Hale")
    stage.here = stage.thread("Juno against")
    await mara.press("Act")
    covered = await mara.press("Take cover")
    assert "Juno takes flammable cover" in covered.public
    assert "Attack with Shotgun (D6+1)" in covered.labels


async def test_odds_come_from_numbers_or_from_the_sheets(gm, mara):
    assert "5/36" in (await mara.run("odds arkbound", precision=2, toughness=2.5)).private
    await gm.run("arkbound equip", item="flashrifle", character="Juno")
    # 7/12 to hit, and with the armour ignored only a 6 doubles Toughness 3.
    assert "killed   9.7% 7/72" in (await mara.run("arkbound odds", target="Hale", weapon="Flash")).private
