from tests.bot.underhive.sector.table import advance, attachment, choices


async def test_questions_are_asked_and_answered_in_private(sector, gm, mara):
    asked = await mara.run("ask", question="Is **B7** guarded?")
    assert "guarded" not in asked.public
    await mara.run("ask", question="And B8?")
    await mara.run("ask", question="Who are you?")
    assert "its 3 questions" in (await mara.run("ask", question="Please?")).private
    assert r"Is \*\*B7\*\* guarded?" in (await gm.press("Read questions")).private
    await gm.press("Answer 1")
    assert "Hardly" not in (await gm.fill(text="Hardly.")).public
    await gm.run("sector questions")
    await gm.press("Decline 1")
    news = (await mara.press("Read it")).private
    assert "> Hardly." in news
    assert "And B8?\n-# The GM declines to answer." in news


async def test_briefings_and_conditions_are_for_everyone_or_for_one_gang(sector, gm, mara, theo):
    assert "> Strike in the docks" in (await gm.run("sector brief", text="Strike in the docks")).public
    told = [
        await gm.run("sector brief", text="A spy", gang="Roses"),
        await gm.run("sector condition", condition="power_cut", gang="Roses"),
    ]
    assert not any("spy" in each.public or "Power cut" in each.public for each in told)
    mine, theirs = (await mara.run("ask")).private, (await theo.run("ask")).private
    assert ("A spy" in mine, "Power cut" in mine, "Strike" in mine) == (True, True, True)
    assert ("A spy" in theirs, "Power cut" in theirs, "Strike" in theirs) == (False, False, True)
    assert "not running" in (await mara.run("orders", task="maglev", hex="N2")).private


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


async def test_trading_surgery_gifts_and_fines(sector, rig, gm, mara, theo):
    await gm.run("gm edit", who="Vex", fact="Add injury", value="Chest Wound")
    await mara.run("orders", task="rarities", fighters="Nix")
    rig(Offers=1, Rare_trade=(4, 1, 4, 1), Price=[1] * 6)
    await advance(gm, 3)
    assert choices(await mara.run("trade"), "Buy for the stash") == ["Skull chip, 33"] * 2
    await mara.pick("Buy for the stash", "Skull chip")
    assert "**Credits** 807" in (await mara.pick("See the surgeon", "Vex: Chest Wound")).private
    gift = await mara.run("deal gift", to="Dogs", credits=7, item="Skull chip")
    assert "Roses gives Dogs: Skull chip and 7 credits." in gift.public
    await gm.run("sector penalty", gang="Roses", penalty="fine", credits=100, reason="Loose talk")
    assert "**Credits** 700" in (await mara.run("trade")).private


async def test_scum_city_keeps_its_secret_for_those_who_go_there(sector, gm, mara, ines):
    assert "cult" not in (await gm.run("sector secret", text="A cult rules it")).public
    await gm.run("sector move", who="Moll", hex="Scum City")
    assert "A cult rules it" in (await ines.run("ask")).private
    assert "cult" not in (await mara.run("ask")).private + (await mara.run("log")).private


async def test_a_sector_is_generated_for_any_number_of_gangs(campaign, gm):
    small, large = [await gm.run("sector create", gangs=gangs, seed=5) for gangs in (2, 24)]
    assert ("with 3 stations" in small.public, "with 30 stations" in large.public) == (True, True)
    assert "Martyr Town is at" in attachment(large)["description"]
