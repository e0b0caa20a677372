async def test_points_are_never_left_unspent_in_silence(gm, mara):
    await gm.run("campaign create", name="The Ark", system="arkbound")
    seen = await mara.run("arkbound create", name="Ivo", precision=2, toughness=2, guile=2, brawn=1)
    assert "leaves 3 of the 10 points unspent" in seen.private
