"""What a gang does about its injured, its lost and its dead, and how it comes by a Psyker."""

import pytest


@pytest.fixture
async def roses(campaign, mara):
    await mara.run("gang create", name="Iron Roses", hired=True)
    for name, rank in (("Vex", "Gang Leader"), ("Nyx", "Ganger"), ("Moll", "Heavy")):
        await mara.run("gang hire", rank=rank, name=name)


async def test_a_hired_gang_takes_on_one_wyrd_and_chooses_her_powers(roses, mara):
    assert await mara.suggestions("gang hire", "rank", "wyrd") == ["Wyrd"]
    assert "as a Psyker" in (await mara.run("gang hire", rank="Wyrd", name="Ash")).public
    assert "Crush, Jinx" in (await mara.pick("Choose a power", "Crush")).private
    assert "Crush, Mend" in (await mara.pick("Choose a minor power", "Mend")).private
    assert "can't have another Psyker" in (await mara.run("gang hire", rank="Psyker")).private
    assert "Perils" in (await mara.run("rules", topic="Wyrd")).private


async def test_a_dead_leader_is_succeeded_and_the_boss_can_choose_another(roses, gm, mara):
    seen = await gm.run("gm edit", who="Vex", fact="Status", value="dead")
    assert "**Moll** now leads Iron Roses" in seen.public
    assert "**Nyx** now leads Iron Roses" in (await mara.press("Nyx")).public
    sheet = (await mara.run("gang show")).private
    assert "**Nyx** Gang Leader" in sheet
    assert "**Moll** Heavy" in sheet


async def test_advance_passes_over_a_fighter_who_awaits_an_injury(roses, gm, mara, rig, stage):
    await gm.run("gm npc", name="Grub", **{"class": "Guardsman"})
    await gm.run("gm xp", fighter="Vex, Nyx", amount=20)
    rig(Hit=5, Pinning=1, Wound=5, Injury=6)
    await gm.run("shoot", target="Vex", fighter="Grub")
    rig(**{"Serious injury": (2, 4)})
    assert "may shift it" in (await gm.press("Apply")).public
    rig(Advance=(3, 3), Which=1)
    assert "Nyx advances" in (await mara.run("advance")).public
    assert "Advance" not in (await mara.run("character show", fighter="Vex")).labels


async def test_a_reload_is_offered_and_bought_at_half_its_guns_price(campaign, make, gm, mara, rig):
    await make(mara, "Vex", "Ganger", "Autogun")
    rig(Safe_trip=6, Offers=1, Which=6, **{"Rare trade": (2, 1)})
    await mara.run("downtime", errand="rarities")
    await gm.press("Approve")
    assert "Weapon reload: 50% of its gun's price" in (await mara.run("trade")).private
    await mara.run("character shop")
    assert "**120 credits**" in (await mara.pick("Buy", "Weapon reload (autogun)")).private
    assert "Weapon reload: for the Autogun" in (await mara.run("character show")).private


async def test_a_psyker_back_from_the_warp_gains_the_xp_that_waited(campaign, make, gm, mara, rig):
    await make(mara, "Ash", "Psyker")
    await gm.run("gm npc", name="Grub", **{"class": "Guardsman"})
    rig(Power=(1, 1), Wound=6, Injury=2, Perils=6, Vortex=6)
    await mara.run("power", power="Firebolt", target="Grub")
    assert "gains" not in (await gm.press("Apply")).public
    assert "Ash gains **5 XP**" in (await gm.run("gm edit", who="Ash", fact="Status", value="active")).public


async def test_the_roster_shows_who_is_down_with_her_injuries_and_gear(rivals, gm, mara):
    await gm.run("gm edit", who="Vex", fact="Add item", value="Clip harness")
    await gm.run("gm edit", who="Vex", fact="Add injury", value="Chest Wound")
    await gm.run("gm edit", who="Vex", fact="Health", value="down")
    roster = (await mara.run("gang show")).private
    assert "Clip harness" in roster
    assert "Down, Chest Wound" in roster
