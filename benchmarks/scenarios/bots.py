"""Gangs that play themselves."""

from benchmarks.scenarios import scenario


@scenario(weight=0.2)
async def handing_to_bots(table):
    await table.gm.run("gang bot")
    await table.gm.run("gang bot", gang=table.gang(table.theo))


@scenario(weight=0.1)
async def solo_game(table):
    table.home, home = table.discord.add_channel("solo"), table.home
    table.here = table.home
    await table.gm.run("quickstart campaign", name=f"Solo {table.here['id']}", bots=8)
    for _ in range(2):
        with table.untimed():
            await table.gm.run("orders", task="stay")
        with table.noting("eight bots"):
            await table.gm.run("orders", done=True)
    table.home = home
