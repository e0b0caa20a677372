"""Whether drawing the largest map holds up everyone else."""

import asyncio
from dataclasses import replace
from statistics import median

from benchmarks.harness.campaigns import LARGE, USUAL, generate
from benchmarks.harness.lab import open_lab
from benchmarks.report import Findings, Target, ms


async def measure(options):
    async with open_lab(options) as lab:
        mapped = await generate(lab, "sector", replace(LARGE, entries=0))
        other = await generate(lab, "underhive", replace(USUAL, entries=0))

        async def roll():
            return (await lab.discord.slash(other.mara.user, other.home, "roll", dice="2d6")).seconds

        maps, beside, alone = [], [], []
        for seat in mapped.seats[: options.pick(full=10, short=4, quick=2)]:
            drawing = asyncio.create_task(lab.discord.slash(seat.user, mapped.home, "map"))
            while not drawing.done():
                beside.append(await roll())
            maps.append(drawing.result().seconds)
            alone += [await roll() for _ in range(10)]
    figure = (
        f"`/roll` takes {ms(median(beside))} ms (longest {ms(max(beside))}) while a {ms(median(maps))} ms "
        f"`/map` of {LARGE.gangs} gangs is drawn, and {ms(median(alone))} ms alone"
    )
    target = "a command beside it waits for under a quarter of the drawing"
    return Findings(
        [Target("A map blocks no other command", target, figure, median(beside) < median(maps) / 4)]
    )
