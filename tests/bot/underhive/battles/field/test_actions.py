async def test_a_player_swaps_who_starts_forward_and_rivals_never_learn_the_square(start, gm, mara):
    await gm.run("gm edit", who="Nix", fact="Add item", value="Ratskin map")
    await start()
    assert "Nix **breaks cover** at A1" in (await mara.run("field place", fighter="Nix", square="A1")).public
    seen = await mara.run("field place", fighter="Nix", square="C7")
    assert "Nix **hides**" in seen.public
    assert "C7" in seen.private
    assert "C7" not in seen.public
