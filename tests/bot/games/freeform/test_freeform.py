async def test_a_fight_goes_by_initiative_and_keeps_the_foes_numbers_hidden(stage, gm, mara, theo):
    await gm.run("campaign create", name="Road", system="freeform")
    await mara.run("freeform create", name="Kira", numbers="Initiative 14, HP 12/12")
    await theo.run("freeform create", name="Bo", numbers="Init 2")
    await gm.run("freeform create", name="Ogre", numbers="Initiative 8, HP 37/37", npc=True)
    assert f"{mara.mention} with Kira" in (await gm.run("freeform fight start")).public
    assert "attack" not in (await mara.press("Act")).private
    assert "with Ogre" in (await mara.press("Pass")).public
    assert "HP 9/12 (was 12/12)" in (await mara.run("freeform edit", add="hp -3")).public
    assert "HP 12/12 (was 9/12)" in (await mara.run("freeform edit", add="HP +30")).public
    felled = await gm.run("freeform edit", add="HP -6", down=True)
    assert "HP 31/37" in felled.private
    assert "Left standing: Kira and Bo" in felled.public
    assert not [each for each in stage.messages() if each.visible_to(None) and "/37" in each.content]


async def test_the_form_rewrites_a_sheet_unless_it_has_changed_meanwhile(stage, gm, mara):
    await gm.run("campaign create", name="Road", system="freeform")
    await mara.run("freeform create", name="Kira", numbers="STR 3, Luck 1")
    await mara.run("freeform edit")
    assert "STR 4 (was 3), no Luck" in (await mara.fill(text="STR 4")).public
    await mara.run("freeform edit")
    await gm.run("freeform edit", set="Gold 5", character="Kira")
    refused = (await mara.fill(text="STR 18")).private
    assert "for an older sheet, so nothing changed" in refused
    assert "STR 18" in refused
    assert not stage.messages()[-1].components


async def test_the_gm_decides_how_a_test_rolls(gm, mara, rig):
    await gm.run("campaign create", name="Road", system="freeform")
    await mara.run("freeform create", name="Kira", numbers="Spot 4")
    rig(Test=(6, 5, 4, 5))
    passes = [("pass" in (await mara.run("test", stat="spot")).public) for _ in range(2)]
    await gm.run("freeform tests", dice=1, sides=100)
    passes += [("pass" in (await mara.run("test", stat="spot")).public) for _ in range(2)]
    assert passes == [True, False, True, False]
