from tests.bot.games.underhive.sector.table import advance, attachment, picture


async def test_a_late_arrival_gets_a_bare_station(sector, stage):
    seen = await stage.seat("Lee").run("gang create", name="Nomads", house="Ash Wastes", hired=True)
    assert "**Nomads** arrives late, and gets the bare station" in seen.public
    assert "territory" not in seen.text


async def test_the_map_has_a_close_up_that_pans_and_can_be_posted(sector, stage, mara):
    assert "Roses holds 7 hexes" in attachment(await mara.run("map"))["description"]
    close = await mara.pick("Look closer", "Roses")
    assert "**Roses** Vex, Nix" in close.private
    assert "### F3" in (await mara.press("▶")).private
    assert "### I7" in (await mara.run("map", hex="dust falls")).private
    posted = await mara.run("map", view="post")
    assert posted.public
    assert picture(stage, posted).startswith(b"\xff\xd8")


async def test_a_campaign_with_no_map_says_so(campaign, mara):
    assert "has no map" in (await mara.run("map")).private
    assert "has no map" in (await mara.run("confront")).private


async def test_a_map_can_be_laid_in_a_campaign_that_has_had_turns_without_one(campaign, gm, mara):
    await mara.run("gang create", name="Roses", hired=True)
    await mara.run("gang hire", rank="Ganger", name="Vex")
    await advance(gm)
    await mara.run("orders", task="explore")
    await gm.run("sector create")
    settled = await gm.run("gm advance")
    assert "**Roses** settles around" in settled.public
    assert "(home)" not in settled.text
    assert "(home)" in (await mara.run("log")).private
    rest = await advance(gm, 3)
    assert "· 6 turf" in rest


async def test_a_hex_is_completed_from_its_column_and_a_place_from_its_name(sector, mara):
    assert (await mara.suggestions("map", "hex", "q1")) == ["Q1", "Q10", "Q11", "Q12", "Q13"]
    assert (await mara.suggestions("sector hazard", "hex", "mart")) == ["F2 · Martyr Town"]
    assert "R1" not in await mara.suggestions("map", "hex", "r1")


async def test_a_gang_that_is_queueing_for_a_station_cannot_be_undone(campaign, stage, gm, mara, theo):
    await gm.run("sector create")
    await mara.run("gang create", name="Roses")
    founded = await theo.run("gang create", name="Dogs")
    await gm.run("sector start")
    refused = await gm.run("gm undo", entry=int(founded.public.split()[-1]))
    assert "can't be undone" in refused.private
    assert "Dogs at **" in await advance(gm)


async def test_a_fighter_who_changes_gangs_or_comes_back_starts_at_its_base(sector, gm):
    await gm.run("sector move", who="Vex, Nix", hex="D3")
    await gm.run("gm edit", who="Vex", fact="Gang", value="Dogs")
    assert "in F6" in (await gm.run("gang show", gang="Dogs")).private.partition("**Vex**")[2].splitlines()[0]
    for status in ("dead", "active"):
        await gm.run("gm edit", who="Nix", fact="Status", value=status)
    assert "in C3" in (await gm.run("gang show", gang="Roses")).private


async def test_every_station_of_the_largest_map_is_on_offer(campaign, gm, mara):
    assert "30 stations" in (await gm.run("sector create", gangs=24)).public
    await mara.run("gang create", name="Roses")
    asked = await gm.run("sector start")
    lists = [asked.options(label) for label in asked.labels if label.startswith("Choose one")]
    assert list(map(len, lists)) == [25, 5]
    assert f"station at **{lists[1][-1]}**" in (await mara.pick(asked.labels[-1], lists[1][-1])).public
