"""The map campaign at its usual size and ten times that: `python -m benchmarks.sector`.

Everything goes through the real bot, on simcord and the embedded Postgres.
"""

import asyncio
import random
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

from bot.demo.stage import open_stage
from bot.store.database import connect
from bot.store.embedded import postgres
from bot.store.store import Draft
from bot.store.visit import Caller
from bot.underhive.sector.maps.pages import picture
from rules.underhive.sector import orders, simulation
from rules.underhive.sector.records import PHASES

USUAL, LARGE, TURNS = 8, 80, 5
STEPS = (*(f"close {phase}" for phase in PHASES), "/orders", "/map", "/map close-up")


class Table:
    """A campaign of simulated gangs, with a GM who types real commands."""

    def __init__(self, stage, gangs):
        self.stage, self.gangs, self.gm = stage, gangs, stage.seat("GM", moderator=True)
        self.causes, self.chance = iter(range(10**6)), random.Random(gangs)

    async def change(self, rule):
        async def work(visit, history):
            rule(visit)
            return Draft([])

        caller = Caller(f"bench:{next(self.causes)}", channel=self.stage.channel.id)
        return (await self.stage.bot.store.write(caller, work)).visit

    def give_orders(self, visit):
        for gang in orders.players_gangs(visit):
            if self.chance.random() > 0.2:
                simulation.give_orders(visit, gang, self.chance)

    async def timed(self, command, **options):
        start = time.perf_counter()
        await self.gm.actor.slash(self.stage.channel, command, **options)
        self.stage.env.raise_errors()
        return time.perf_counter() - start

    async def play(self):
        await self.gm.run("campaign create", name=f"Sector of {self.gangs}")
        await self.change(lambda visit: simulation.populate(visit, self.gangs, seed=7))
        await self.timed("gm advance")
        times = {step: [] for step in STEPS}
        for _ in range(TURNS):
            await self.change(self.give_orders)
            times["/orders"].append(await self.timed("orders", gang="Gang 1", task="stay"))
            for phase in PHASES:
                times[f"close {phase}"].append(await self.timed("gm advance", now=True))
            times["/map"].append(await self.timed("map"))
            times["/map close-up"].append(await self.timed("map", hex="Gang 1"))
        return {step: median(spans) for step, spans in times.items()} | await self.stalls()

    async def stalls(self):
        """Compare the longest that /map keeps the event loop waiting with drawing the map on the loop."""
        visit = await self.change(lambda visit: None)
        start = time.perf_counter()
        replace(picture(visit, visit.viewer), title="Not drawn before").render()
        inline, waits = time.perf_counter() - start, []
        for number in range(5):
            await self.timed("campaign rename", name=f"A map that is not cached, {number}")
            drawing, longest = asyncio.create_task(self.timed("map")), 0
            while not drawing.done():
                start = time.perf_counter()
                await asyncio.sleep(0.001)
                longest = max(longest, time.perf_counter() - start)
            waits.append(longest)
        return {"drawing on the loop": inline, "longest stall in /map": median(waits)}


async def measure(gangs):
    with tempfile.TemporaryDirectory() as folder:
        async with postgres(Path(folder)) as url, connect(url) as engine, open_stage(engine) as stage:
            return await Table(stage, gangs).play()


async def main():
    results = [await measure(gangs) for gangs in (USUAL, LARGE)]
    print(f"{'median ms':<24}{USUAL:>5} gangs{LARGE:>5} gangs   ratio")
    for step, usual in results[0].items():
        large = results[1][step]
        print(f"{step:<24}{1000 * usual:>11.1f}{1000 * large:>11.1f}{large / usual:>8.1f}")


if __name__ == "__main__":
    asyncio.run(main())
