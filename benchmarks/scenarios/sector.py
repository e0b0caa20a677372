"""The map campaign."""

from benchmarks.harness.campaigns import change
from benchmarks.scenarios import scenario
from rules.underhive.records import Gang
from rules.underhive.sector import hexes, simulation
from rules.underhive.sector.records import PHASES


async def open_turn(table):
    with table.untimed():
        await table.gm.run("sector events", next="Fire sale")
        await table.gm.run("gm advance")
    table.enter_thread()


async def close_phases(table, count):
    with table.untimed():
        for _ in range(count):
            await table.gm.run("gm advance", now=True)


def base(table, seat):
    gang = list(table.opening.all(Gang))[table.seats.index(seat)]
    return hexes.map_state_of(table.opening, gang.id).base


@scenario(weight=0.4)
async def laying(table):
    await table.gm.run("sector create")
    await table.gm.run("sector start")
    with table.untimed():
        await table.gm.run("gm undo")
        await table.gm.press("Undo it")
    await table.gm.press("Roll for stations")


@scenario("sector", weight=0.6)
async def phases(table):
    """A fifth of the gangs give no orders, and the rest are played by the simulation."""
    chance = table.lab.chance

    def give_orders(ctx):
        for gang in ctx.all(Gang):
            if gang.boss and chance.random() > 0.2:
                simulation.give_orders(ctx, gang)

    await table.gm.run("gm advance")
    table.enter_thread()
    await change(table, give_orders)
    with table.untimed():
        await table.gm.run("campaign show")
    for phase in PHASES:
        with table.noting(f"closing {phase}"):
            await table.gm.run("gm advance", now=True)


@scenario("sector", weight=0.6)
async def planning(table):
    gm, mara, theo = table.gm, table.mara, table.theo
    await open_turn(table)
    await mara.press("Details")
    await mara.press("Orders")
    await mara.press("Suggest orders")
    await mara.pick("Choose who")
    await mara.pick("Ride the Maglev") or await mara.pick("Move")
    await mara.press("Done")
    await theo.suggestions("orders", "hex", task="move")
    await theo.run("away", turns=1)
    await mara.run("gang welcome", guest=table.gang(theo))
    with table.untimed():
        # A new title makes the bot draw the map afresh, on both sizes.
        await gm.run("campaign rename", name=f"Sector {table.lab.chance.randrange(10**9)}")
    await mara.run("map")
    await mara.pick("Look closer")
    with table.noting("close up"):
        await mara.run("map", hex=base(table, mara))
    await mara.run("ask", question="Is the bridge guarded?")
    await gm.press("Read questions")
    await gm.run("sector questions")
    await gm.press("Answer 1")
    await gm.fill(text="Hardly.")
    await mara.press("Read it")
    await gm.run("gm extend", hours=24)
    await gm.run("sector clock", set="pause")
    await gm.run("gm advance")
    await gm.press("Close")


@scenario("sector", weight=0.6)
async def arbitrating(table):
    gm, ours, spot = table.gm, table.gang(table.mara), base(table, table.mara)
    await open_turn(table)
    await gm.run("sector brief", text="A strike in the docks")
    await gm.run("sector condition", condition="power_cut")
    await gm.run("sector hex", hex="A1", river="sewage")
    await gm.run("sector hazard", hex="A1", reason="A leak")
    await gm.run("sector line", name="Loop", stops=f"{spot} A5")
    await gm.run("sector secret", text="A cult rules it")
    await gm.run("sector move", who=table.fighters(table.mara)[1], hex="B1")
    await gm.run("sector send", force="arbites", hex="C1")
    await gm.run("sector recall", force="Arbites")
    await gm.run("sector penalty", gang=ours, penalty="fine", credits=10)
    with table.untimed():
        await gm.run("gm edit", who=table.fighters(table.mara)[2], fact="Bail", value="5")
        await close_phases(table, 2)
        await gm.run("sector clash", hex="B1", attacker=table.gang(table.theo), defender=ours)
        await gm.run("confront", hex="B1")
    await gm.press("GM: call it off")
    await close_phases(table, 1)
    await table.mara.run("trade")
    await table.mara.press("Pay bail")


@scenario("sector", weight=0.6)
async def confronting(table):
    gm, mara, theo = table.gm, table.mara, table.theo
    ours, theirs, captives = table.gang(mara), table.gang(theo), table.fighters(theo)[1:4]
    await open_turn(table)
    with table.untimed():
        await gm.run("gm settings", injuries="classic")
        for seat in (mara, theo):
            await seat.run("orders", task="stay")
        await close_phases(table, 2)
        await gm.run("sector move", who=ours, hex=base(table, theo))
    await gm.run("sector clash", hex=base(table, theo), attacker=ours, defender=theirs)
    await mara.run("confront")
    await mara.press("Offer a freeform")
    await theo.press("Other ways")
    await gm.run("confront", hex=base(table, theo))
    await gm.press("GM: rule")
    await gm.press(ours)
    await gm.fill(fallen=captives, survival="\n".join(f"{name}: 61" for name in captives))
    await close_phases(table, 1)
    await mara.press("Report")
    await mara.press("Trade")
    await mara.run("trade")
    await mara.pick("Buy for the stash")
    await mara.pick("Manage territory")
    await mara.run("deal gift", to=theirs, credits=5)
    with table.untimed():
        for name in captives:
            await gm.run("gm edit", who=name, fact="Captor", value=ours)
    await mara.run("deal ransom", captive=captives[0], credits=40)
    await mara.run("gang release", fighter=captives[1])
    with table.untimed():
        await gm.run("gm edit", who=table.fighters(mara)[2], fact="Captor", value=theirs)
    await mara.run("deal exchange", ours=table.fighters(mara)[2], theirs=captives[2])
    await close_phases(table, 4)
    await mara.run("trade")
    await mara.pick("Sell a captive")
    await mara.press("To the Guilders")
