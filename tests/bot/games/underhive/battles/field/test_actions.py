async def test_a_player_swaps_who_starts_forward_and_rivals_never_learn_the_square(start, gm, mara):
    await gm.run("gm edit", who="Nix", fact="Add item", value="Ratskin map")
    await start()
    assert "Nix **breaks cover** at A1" in (await mara.run("field place", fighter="Nix", square="A1")).public
    seen = await mara.run("field place", fighter="Nix", square="C7")
    assert "Nix **hides**" in seen.public
    assert "C7" in seen.private
    assert "C7" not in seen.public


async def test_a_gm_who_plays_cannot_find_a_hidden_rival_without_everyone_knowing(start, hire, gm, mara):
    await start({"Vex": "C3"})
    await mara.run("battle hide")
    assert "Pick a free square" in (await gm.run("field place", fighter="Grub", square="C3")).private
    await hire(gm, "Third Party")
    assert "Vex **breaks cover** at C3" in (await gm.run("field place", fighter="Grub", square="C3")).public
