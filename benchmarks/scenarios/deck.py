"""The deck of events."""

from benchmarks.scenarios import scenario
from benchmarks.scenarios.sector import close_phases, open_turn


@scenario("sector", weight=0.4)
async def events(table):
    await open_turn(table)
    await table.gm.run("sector events")
    await table.gm.press("Veto")
    await table.gm.run("sector events", next="Guilder caravan")
    await close_phases(table, 3)
    with table.noting("dealing a prize"):
        await table.gm.run("gm advance", now=True)
    await table.mara.run("sector events")
    await table.gm.run("sector events")
    await table.gm.pick("Swap it for")
    await table.gm.press("Turn events off")
