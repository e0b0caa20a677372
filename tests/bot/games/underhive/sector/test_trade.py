from tests.bot.games.underhive.sector.table import advance, choices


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


async def test_only_whoever_pays_for_an_ally_can_send_her_to_the_surgeon(campaign, gm, mara, theo):
    await mara.run("character create", **{"name": "Vex", "class": "Half-Genestealer"})
    await mara.pick("Take an ally", "Genestealer")
    await mara.press("Finish")
    await mara.run("gang invite", player=theo)
    await theo.press("Join")
    ally = next(name for name in await mara.suggestions("gang dismiss", "fighter") if name != "Vex")
    await mara.run("gang handover", player=theo, fighter=ally)
    await gm.run("gm edit", who="Vex", fact="Credits", value="500")
    await gm.run("gm edit", who=ally, fact="Add injury", value="Chest Wound")
    await theo.run("trade")
    assert "Vex is not your fighter" in (await theo.pick("See the surgeon", ally)).private
    await mara.run("trade")
    assert "mends" in (await mara.pick("See the surgeon", ally)).private
