async def test_a_package_that_overrules_the_chosen_god_says_so(gm, mara, rig):
    await gm.run("campaign create", name="The Warp", system="warphammer")
    rig(WAR=(4, 4, 3), DARK=(3, 3, 3), GRIM=(3, 3, 3), HP=1)
    assert "and not Khor" in (await mara.run("warphammer create", name="Gor", god="Khor")).public
