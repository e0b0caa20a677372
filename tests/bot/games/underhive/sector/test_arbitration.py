from tests.bot.games.underhive.sector.table import advance, attachment


async def test_the_gm_reshapes_the_map_and_can_undo_it(sector, gm, mara):
    edited = await gm.run("sector hex", hex="D4", territory="Archeotech Hoard", owner="Roses", river="sewage")
    assert "Archeotech" not in edited.public
    assert "Archeotech Hoard, held by Roses, a river of sewage" in (await mara.run("map", hex="D4")).private
    await mara.run("trade")
    assert "with 5 dice" in (await mara.pick("Manage territory", "Archeotech Hoard D4: 5")).private
    assert "Roses loses it" in (await gm.run("sector hazard", hex="D4", reason="A leak")).public
    assert "Hazard Territory" in (await mara.run("orders", task="move", hex="D4")).private
    await gm.run("gm undo")
    await gm.press("Undo")
    assert "held by Roses" in (await mara.run("map", hex="D4")).private
    assert "on the edge" in (await gm.run("sector hex", hex="A1", kind="station")).private
    assert "Only a GM" in (await mara.run("sector hex", hex="E5", owner="Roses")).private


async def test_the_gm_runs_a_patrol_against_outlaws_who_then_buy_a_pardon(sector, gm, mara):
    assert (
        "lives as **Outlaws** at C2"
        in (await gm.run("sector penalty", gang="Roses", penalty="outlaw")).public
    )
    await mara.run("orders", task="forage")
    await gm.run("sector send", force="arbites", hex="C1")
    await gm.run("orders", gang="Arbites", task="move", hex="C2")
    assert "**Confrontation in C2:** Arbites Patrol against Roses" in await advance(gm)
    assert "is in a confrontation" in (await gm.run("sector recall", force="Arbites")).private
    await advance(gm, 2)
    assert "Foraging:" in (await mara.press("Report")).private
    assert "Only Sludge Harbor" in (await mara.run("trade")).private
    assert "**Roses** is pardoned, for" in (await mara.press("Buy a pardon")).public
    assert "stands down" in (await gm.run("sector recall", force="Arbites")).public


async def test_a_sector_is_generated_for_any_number_of_gangs(campaign, gm):
    small, large = [await gm.run("sector create", gangs=gangs, seed=5) for gangs in (2, 24)]
    assert ("with 3 stations" in small.public, "with 30 stations" in large.public) == (True, True)
    assert "Martyr Town is at" in attachment(large)["description"]


async def test_the_gm_is_told_how_to_take_territory_that_is_on_the_map(sector, gm):
    seen = await gm.run("gm edit", who="Roses", fact="Remove territory", value="Slag")
    assert "/sector hex" in seen.private
