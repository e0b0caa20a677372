"""Finding one's way: the manual, what is owed, and a first game."""

from benchmarks.scenarios import scenario
from benchmarks.scenarios.battles import start_battle, take_turns


@scenario()
async def reading(table):
    mara = table.mara
    await mara.run("help")
    with table.noting("a command"):
        await mara.run("help", command="shoot")
    await mara.run("rules")
    await mara.pick("Browse", "Skill")
    await mara.pick("Read")
    with table.noting("a topic"):
        for typed in ("plasma", "how does cover work", "heavy stuber"):
            await mara.suggestions("rules", "topic", typed)
            await mara.run("rules", topic=typed)
    await mara.press("Contents")


@scenario()
async def catching_up(table):
    mara = table.mara
    with table.untimed():
        await start_battle(table)
        await take_turns(table, 4, "shoot")
    for seat in (mara, table.theo):
        await seat.run("help")
        await seat.press("To do")
    await mara.press("Reminders")
    await mara.run("todo")
    await mara.run("recap")
    await mara.press("Further back")
    await mara.run("reminders")
    await mara.press("DM me")


@scenario()
async def answering_from_the_list(table):
    with table.untimed():
        await table.mara.run("battle start", gangs=table.gang(table.theo))
    await table.theo.run("todo")
    await table.theo.press("1 · Answer")
    await table.theo.press("Decline")


@scenario(weight=0.4)
async def first_game(table):
    await table.gm.run("quickstart gang", name="Iron Roses")
    await table.gm.press("Help")
    await table.gm.press("First fight")
    table.home, home = table.discord.add_channel("elsewhere"), table.home
    table.here = table.home
    await table.gm.run("quickstart campaign", name=f"First {table.here['id']}")
    await table.mara.press("Take a ready gang")
    table.home = home
