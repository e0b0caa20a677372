import pytest

from rules.play import DAY


@pytest.fixture(autouse=True)
async def rolled(gm, mara, rig):
    """WAR 12 and 3 HP give a Spike Rifle, a Melt-bomb, a Club and a free choice of God."""
    await gm.run("campaign create", name="Bright Madness", system="warphammer")
    rig(WAR=(4, 4, 4), DARK=(3, 3, 3), GRIM=(2, 2, 2), HP=3)
    return await mara.run("warphammer create", name="Grix")


async def test_a_character_comes_with_a_package_a_god_and_the_group_boat(mara, rolled):
    assert "Spike Rifle (d8) · Melt-bomb (d10, Heavy) · Club (d6, Melee)" in rolled.public
    assert "Void-Boat" in rolled.public
    assert "Grix serves Nurg" in (await mara.press("Nurg")).public
    assert "HP **5** · Heavy" in (await mara.run("warphammer sheet", character="Void")).private


async def test_a_god_is_chosen_for_whoever_keeps_quiet(stage):
    assert "Grix serves" in (await stage.wait(2 * DAY)).public


async def test_a_fight_with_a_flayer_is_played_to_its_end(stage, gm, mara, rig):
    await gm.run("warphammer gm monster", kind="Robo-Flayer")
    await gm.run("warphammer party reveal", character="Robo")
    await gm.run("warphammer fight start", foes="Robo")
    stage.here = stage.thread("Grix against")
    rig(Damage=(5, 5, 12), WAR_save=(10, 4))
    await mara.press("Act")
    await mara.pick("Weapon", "Spike Rifle")
    assert "Robo-Flayer has 0 HP left" in (await mara.pick("Attack with Spike", "Robo")).public
    assert (
        "wounded, with 10 WAR left, but takes no" in (await gm.run("warphammer attack", target="Grix")).public
    )
    last = await mara.run("warphammer attack", target="Robo", weapon="Club", enhanced=True)
    assert "**Critical Damage.** Robo-Flayer is out of action, with 3 WAR" in last.public
    assert "The fight is over" in last.public

    assert "Dead of Critical Damage:** Robo-Flayer" in (await gm.run("warphammer gm hour")).public
    await mara.run("warphammer rest")
    assert "WAR **10/12**" in (await mara.run("warphammer sheet")).private
    await mara.run("warphammer rest", length="long")
    assert "WAR **12**" in (await mara.run("warphammer sheet")).private


async def test_a_comrade_tends_critical_damage_with_a_button(gm, mara, theo, rig):
    await theo.run("warphammer create", name="Oona", god="Khor")
    rig(Damage=6, WAR_save=20)
    await gm.run("warphammer gm damage", targets="Grix", damage="d6")
    assert "must be tended" in (await mara.run("warphammer rest")).private
    assert "Oona tends Grix" in (await theo.press("Tend")).public
    assert "changes nothing" in (await gm.run("warphammer gm hour")).private
    await mara.run("warphammer rest")
    assert "Save" in (await mara.run("warphammer save", ability="DARK")).public


async def test_a_heavy_monster_needs_a_heavy_attack_and_gives_birth(stage, gm, mara, rig):
    await gm.run("warphammer gm monster", kind="Blight-Mother")
    await gm.run("warphammer fight start", foes="Hive", ambush=True)
    stage.here = stage.thread("against Grix")
    await gm.press("Act")
    assert "Blightling joins the fight" in (await gm.press("Give Birth")).public
    await gm.press("Pass")
    assert (
        "only a Heavy attack" in (await mara.run("warphammer attack", target="Hive", weapon="Spike")).private
    )
    rig(Damage=7)
    assert "with Melt-bomb for **5** damage" in (await mara.run("warphammer attack", target="Hive")).public


async def test_the_gm_invents_drains_and_revives(gm, mara, rig):
    made = await gm.run(
        "warphammer gm npc", name="Titan", hp=20, scale="Super-Heavy", gear="Foot (d12, blast), Horn"
    )
    assert "Foot (d12, Blast) · Horn" in made.private
    assert "Super-Heavy" in (await mara.run("warphammer attack", target="Titan")).private
    rig(Demon=2)
    assert (
        "twists into a spawn"
        in (await gm.run("warphammer gm drain", character="Grix", ability="GRIM", amount=9)).public
    )
    assert "needs WAR and GRIM" in (await gm.run("warphammer gm set", character="Grix", state="up")).private
    assert "GRIM 2, up" in (await gm.run("warphammer gm set", character="Grix", state="up", grim=2)).public


async def test_gear_is_typed_as_the_book_writes_it(mara):
    assert (
        "gains Eye (d6, Ignore Armour)"
        in (await mara.run("warphammer equip", item="Eye (D6, ignore armor)")).public
    )
    assert "loses Club" in (await mara.run("warphammer drop", item="club")).public
    assert "1/2" in (await mara.run("odds warphammer", die=6, hp=3, war=10)).private


async def test_the_gms_only_monster_attacks_without_being_named(gm):
    await gm.run("warphammer gm monster", kind="Elder")
    assert "Elder Banshee hits Grix" in (await gm.run("warphammer attack", target="Grix")).public


async def test_a_blast_on_twenty_long_names_is_split_and_loses_nobody(stage, gm, mara, rig):
    await gm.run("warphammer gm monster", kind="Blightling", name="N" * 60, count=20)
    await mara.run("warphammer equip", item="Flamer (d12, blast)")
    names = [each for each in await gm.suggestions("warphammer gm set", "character") if each.startswith("NN")]
    await gm.run("warphammer fight start", foes=", ".join(names))
    stage.here = stage.thread("Grix against")
    rig(Damage=(12,) * 20)
    await mara.press("Act")
    burnt = await mara.pick("Attack with Flamer", *names)
    assert burnt.public.count("is dead.**") == 20
    assert max(len(each.content) for each in burnt.messages) <= 2000
    assert "Page 2 of 2" in (await mara.press("More", on=await mara.run("warphammer party list"))).private


async def test_the_boat_does_not_tend_its_dying_crew(gm, mara):
    await gm.run("warphammer gm set", character="Grix", state="critical")
    assert "is a vehicle" in (await mara.run("warphammer tend", patient="Grix", character="Void")).private
