"""A season at the pace that a new campaign has."""

from benchmarks.scenarios import scenario


@scenario("sector", weight=0.3)
async def brisk_season(table):
    gm, mara = table.gm, table.mara
    with table.untimed():
        await gm.run("gm settings", pace="brisk", turns=2)
        await gm.run("sector events", next="Fire sale")
        await gm.run("gm advance")
    table.enter_thread()
    with table.noting("a whole quiet turn"):
        await gm.run("gm advance", now=True)
    table.enter_thread()
    await mara.press("Standings")
    with table.untimed():
        await gm.run("gm xp", fighter=table.fighters(mara)[0], amount=20)
    with table.noting("with the report"):
        await mara.press("Orders")
    await mara.press("Trade")
    await mara.press("Back to orders")
    await mara.press("Roll advances")
    await gm.run("gm extend", hold="consolidation")
    with table.untimed():
        await gm.run("gm extend", hold="nothing")
        await gm.run("gm advance")
    with table.noting("to the finale"):
        await gm.press("Close")
    await mara.press("Chronicle")
    await gm.press("Next season")
