async def test_points_buy_characteristics_skills_entries_and_warranties(mara):
    assert "for 5 points. 37 left" in (await mara.run("hero buy", stats="sanity 11")).public
    assert "Stealth 14-, for 7 points" in (await mara.run("hero skill", name="stealth", increases=2)).public
    await mara.run("hero add", kind="perk", name="Contact", cost=3)
    await mara.run("hero add", kind="complication", name="Hunted", cost=20)
    assert "for 15 points. 12 left" in (await mara.run("hero equip", weapon="Hochland")).public
    assert "83 points, out of 75" in (await mara.run("hero buy", stats="OCV 8, STR 20")).private
    assert "SPD goes from 1 to 4" in (await mara.run("hero buy", stats="SPD 5")).private
    assert "room for 5" in (await mara.run("hero add", kind="complication", name="Drunk", cost=10)).private
    assert "63 of 75 spent · 0 XP · complications 20 of 25" in (await mara.run("hero sheet")).private


async def test_experience_adds_points_and_ends_rebuilding(gm, mara):
    assert "gets 5 points back" in (await mara.run("hero buy", stats="OCV 4")).public
    await mara.run("hero skill", name="Riding")
    await mara.run("hero add", kind="complication", name="Hunted", cost=25)
    assert "gains 3 XP, and has 47 to spend" in (await gm.run("hero gm give", what="XP", amount=3)).public
    assert "only the GM" in (await mara.run("hero drop", name="Riding")).private
    assert "gives up Riding" in (await gm.run("hero drop", name="Riding", character="Ulla")).public


async def test_complications_that_are_not_taken_come_off_the_points_at_the_first_xp(gm, mara):
    """Ulla has spent 33."""
    await mara.run("hero add", kind="complication", name="Hunted", cost=5)
    assert "20 of complications not yet taken will come off" in (await mara.run("hero sheet")).private
    earned = await gm.run("hero gm give", what="XP", amount=2, characters="Ulla")
    assert "has 24 to spend. Another 20 points are held back" in earned.public
    assert "58 points, out of 57. Taking 20 more" in (await mara.run("hero buy", stats="DCV 8")).private
    await mara.run("hero add", kind="complication", name="Drunk", cost=20)
    assert "19 left" in (await mara.run("hero buy", stats="DCV 8")).public


async def test_the_four_shot_pistol_is_crafted_at_minus_five(gm, mara, rig):
    pistol = {"name": "Quartet", "form": "pistol", "shots": 4, "psl": 4, "ocv": 1}
    pistol |= {"magical": True, "superb_shop": True, "double_time": True}
    await mara.run("hero skill", name="Gunsmithing", increases=3)
    assert "at **-5**: 9 or less" in (await mara.run("hero craft gun", **pistol, quote=True)).private
    assert "take Engineering" in (await mara.run("hero craft gun", **pistol)).private
    await mara.run("hero skill", name="Engineering")
    assert "takes 10 Days to Live" in (await mara.run("hero craft gun", **pistol)).private
    await gm.run("hero gm give", what="DTL", amount=12)
    rig(Crafting=(3, 3, 3))
    made = await mara.run("hero craft gun", **pistol, xp=2)
    assert "spends 10 Days to Live, and has 2" in made.public
    assert "**makes** Quartet, at -5 to the roll. It takes 2 XP" in made.public
    assert "**Quartet** 4/4 loaded" in (await mara.run("hero sheet")).private


async def test_the_grenade_is_brewed_at_minus_one_and_thrown_once(gm, mara, rig):
    await gm.run("hero gm give", what="DTL", amount=13)
    rig(Crafting=(2, 2, 3))
    brewed = await mara.run(
        "hero craft alchemy", name="Grenade", effect="4d6", thrown=True, metres=1, superb_parts=True
    )
    assert "**makes** Grenade, at -1" in brewed.public
    assert (
        "with Grenade" in (await mara.run("hero attack", target="Bandit", weapon="Grenade", range=8)).public
    )
    assert "Grenade" not in (await mara.run("hero sheet")).private
    assert "spends 8 Days" in (await mara.run("hero craft item", name="Ward", kind="scroll")).public
    assert "Ulla uses Ward" in (await mara.run("hero cast", name="Ward")).public


async def test_the_old_rules_are_a_setting(gm, mara):
    await mara.run("hero equip", weapon="Blunderbuss")
    assert "old rules" in (await mara.run("hero craft tune", gun="Blunderbuss", bonus=2)).private
    assert "now **on**" in (await gm.run("hero gm settings", old_reload_rules=True)).public
    assert (
        "Activation 11-, for 2 points" in (await mara.run("hero craft tune", gun="Blunder", bonus=2)).public
    )


async def test_a_replacement_takes_the_old_characters_place(gm, mara, theo):
    await gm.run("hero gm give", what="XP", amount=30)
    await gm.run("hero gm give", what="DTL", amount=80)
    assert "not yours" in (await theo.run("hero create", name="Heir", replaces="Ulla")).private
    heir = await mara.run("hero create", name="Heir", replaces="Ulla")
    assert "0 of 102 spent · 27 XP" in heir.public
    assert "**Brass** 40 Days to Live" in heir.public
    assert await mara.suggestions("hero roll", "character") == ["Heir"]


async def test_sanity_for_the_whole_party_goes_to_those_who_have_lost_some(gm):
    assert "nothing changed" in (await gm.run("hero gm give", what="SAN", amount=1)).private
    await gm.run("hero gm give", what="SAN", amount=-2, characters="Kurt")
    regained = (await gm.run("hero gm give", what="SAN", amount=1)).public
    assert "Kurt regains 1 SAN, and has 9" in regained
    assert "Ulla" not in regained
