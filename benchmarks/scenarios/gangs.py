"""Characters, gangs and the GM's rulings, between battles."""

from benchmarks.scenarios import scenario


@scenario()
async def characters(table):
    gm, mara = table.gm, table.mara
    await mara.run("character create", name="Vex", **{"class": "Ganger"})
    await mara.pick("Buy a weapon", "Lasgun")
    await mara.press("Credits for XP")
    await mara.fill(credits="5")
    await mara.press("Gear and returns")
    await mara.pick("Return", "Lasgun")
    await mara.press("Set up")
    await mara.run("character setup", fighter="Vex")
    await mara.press("Finish")
    await mara.run("character shop", fighter="Vex")
    await mara.run("character buy", item="Sword", fighter="Vex")
    await mara.run("character buy", item="Club", fighter="Vex")
    await mara.run("character wield", weapon="Club", fighter="Vex")
    await mara.run("character sell", item="Sword", fighter="Vex")
    await gm.run("gm xp", fighter="Vex", amount=40)
    await mara.press("Advance")
    await gm.run("gm xp", fighter=table.fighters(mara)[1], amount=40)
    await mara.run("advance", fighter=table.fighters(mara)[1])
    await mara.run("say", words="Down!", character="Vex")
    await mara.run("say")
    await mara.fill(words="I said, down.")
    await mara.run("downtime", errand="explore", fighter="Vex")
    await gm.press("Approve")


@scenario()
async def rosters(table):
    gm, mara, theo = table.gm, table.mara, table.theo
    await gm.run("gang create", name="Slag Queens", house="Esher", npc=True)
    await mara.run("gang list")
    await mara.pick("Open a gang")
    await mara.pick("Open a sheet")
    await mara.run("gang hire", rank="Ganger")
    await mara.press("Rename")
    await mara.fill(name="Nix")
    await mara.run("gang give", item="Lasgun", **{"from": table.fighters(mara)[1]})
    await mara.run("gang sell", item="Lasgun")
    await mara.run("gang dismiss", fighter="Nix")
    await mara.press("Dismiss")
    await mara.run("gang invite", player=theo)
    await theo.press("Join")
    await mara.run("gang handover", player=theo, fighter=table.fighters(mara)[2])
    await mara.run("gang remove", player=theo)


@scenario()
async def rulings(table):
    gm, fighter = table.gm, table.fighters(table.mara)[1]
    await gm.run("gm edit", who=fighter, fact="Add injury", value="Chest Wound")
    with table.untimed():
        await gm.run("gm edit", who=fighter, fact="Bail", value="5")
    await table.mara.run("gang bail")
    await gm.run("gm xp", fighter=fighter, amount=61)
    await gm.run("gm promote", fighter=fighter, to="heavy")
    await gm.run("gm npc", **{"class": "Giant Rat"}, count=6)
    await gm.run("gm settings", injuries="classic")
    await gm.run("gm peek", gang=table.gang(table.mara))
