"""Finding one's way: help, the rulebook, what waits, what has happened, and a ready gang."""

from benchmarks.scenarios import scenario
from benchmarks.scenarios.everyday import start_battle, take_turns


@scenario()
async def catching_up(table):
    with table.untimed():
        await start_battle(table)
        await take_turns(table, 8, "shoot")
    for seat in (table.gm, table.mara, table.seats[-1]):
        for command in ("todo", "recap", "help"):
            await seat.run(command)
    await table.mara.run("reminders")
    await table.mara.press("DM me")


@scenario()
async def looking_up(table):
    for typed in ("plasma", "how does cover work", "heavy stuber"):
        await table.mara.suggestions("rules", "topic", typed)
        await table.mara.run("rules", topic=typed)
    await table.mara.press("Contents")
    await table.mara.pick("Browse", "Weapon")


@scenario()
async def a_ready_gang(table):
    await table.gm.run("quickstart gang")
