"""The commands that make up most of play, which have a target of their own."""

from benchmarks.harness.campaigns import CROWDED, LARGE, USUAL
from benchmarks.scenarios import scenario
from benchmarks.scenarios.battles import start_battle, take_turns


@scenario(everyday=True)
async def rolls(table):
    for dice in ("2d6", "d20+5", "4d6kh3", "d66", "8d6cs>=5") * 2:
        await table.mara.run("roll", dice=dice)


@scenario(everyday=True)
async def sheets(table):
    for fighter in table.fighters(table.mara)[:6]:
        await table.mara.run("character show", fighter=fighter)
        await table.mara.run("gang show")


@scenario("sector", everyday=True)
async def orders(table):
    with table.untimed():
        await table.gm.run("gm advance")
    table.enter_thread()
    for seat in table.seats[:5]:
        await seat.run("orders")
        with table.noting("given"):
            await seat.run("orders", task="work", fighters=table.fighters(seat)[1])


@scenario(sizes=(USUAL, LARGE, CROWDED), everyday=True)
async def attacks(table):
    await start_battle(table)
    await take_turns(table, 7, "shoot", range=6, cover="partial")
    await take_turns(table, 6, "melee")
