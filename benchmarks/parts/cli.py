"""Each verb of `hivepost` as a whole process, beside a process that only imports discord.py."""

import asyncio
import os
import sys
import time
from statistics import median

import typer

from benchmarks.harness.campaigns import LARGE, USUAL, generate
from benchmarks.harness.lab import HIVEPOST, open_lab
from benchmarks.report import Findings, Target, ms, table
from bot.cli import app

QUICK_VERBS = (
    "roll 4d6kh3",
    "odds dice 4d6kh3",
    "odds shoot --bs 3 --strength 3 --toughness 3",
    "odds melee --dice 2 --ws 4 --initiative 4 --foe-dice 1 --foe-ws 3 --foe-initiative 3",
    "odds power --leadership 7",
    "odds river --kind sewage --toughness 3",
    "odds hero --ocv 5 --dcv 4",
    "odds warphammer --die 6 --hp 3 --war 10",
    "odds hellspace --dice 2",
    "odds arkbound --precision 2 --toughness 2.5",
)


async def measure(options):
    ratios = {
        _verb(line): await _beside_importing(line, options.pick(full=3, short=1, quick=1))
        for line in QUICK_VERBS
    }
    usual, large = await _by_size(options, USUAL), await _by_size(options, LARGE)
    demo = await _time(HIVEPOST, "demo", "--no-browser")
    worst, fastest = max(ratios, key=ratios.get), max(usual, key=lambda verb: large[verb] / usual[verb])
    growth = large[fastest] / usual[fastest]
    untimed = set(_leaves(typer.main.get_command(app))) - {*ratios, *usual, "demo"}
    rows = [(f"`{verb}`", ms(usual[verb]), ms(large[verb])) for verb in usual] + [("`demo`", ms(demo), "")]
    return Findings(
        [
            Target(
                "`hivepost roll` and `odds`, whole process",
                "less than importing discord.py",
                f"`roll` {ratios['roll']:.2f}x, worst {ratios[worst]:.2f}x (`{worst}`)",
                ratios[worst] < 1,
            ),
            Target(
                "Other verbs, on a large input",
                "all timed; at most 10x usual",
                f"worst {growth:.1f}x (`{fastest}`)"
                + "".join(f"; `{verb}` is not timed" for verb in untimed),
                growth <= 10 and not untimed,
            ),
        ],
        {
            "Quick verbs": table(
                ("Verb", "x importing discord.py"), ((f"`{k}`", f"{v:.2f}") for k, v in ratios.items())
            ),
            "Other verbs": table(("Verb", "Usual, ms", "Large, ms"), rows),
        },
    )


async def _beside_importing(line, rounds):
    pairs = [
        (await _time(HIVEPOST, *line.split()), await _time(sys.executable, "-c", "import discord"))
        for _ in range(rounds)
    ]
    return median(ours / theirs for ours, theirs in pairs)


async def _by_size(options, size):
    """A large battle has 40 a side."""
    lines = [
        f"simulate battle --seed {options.seed} --fighters {10 if size == USUAL else 40}",
        f"simulate campaign --seed {options.seed} --gangs {size.gangs} --turns 2 --tabletop",
    ]
    times = {_verb(line): await _time(HIVEPOST, *line.split()) for line in lines}
    async with open_lab(options) as lab:
        gm = (await generate(lab, "underhive", size)).gm
        await gm.run("gm dice")
        await gm.run("campaign export")
        export, backup = lab.folder / lab.discord.last_upload[0], lab.folder / "backup"
        export.write_bytes(lab.discord.last_upload[1])
        await lab.bot.stop()
        times["(start the bot)"], times["(start the floor)"] = await lab.start_bot(), lab.floor_start
        await lab.bot.stop()
        await lab.store.engine.dispose()
        settings = lab.discord.environment | lab.settings
        for verb, *rest in (
            ["doctor"],
            ["verify", export],
            ["backup", backup],
            ["restore", backup, "--replace"],
        ):
            times[verb] = await _time(HIVEPOST, verb, *rest, cwd=lab.folder, env=os.environ | settings)
    return times


async def _time(*command, **options):
    began, pipe = time.monotonic(), asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(*command, stdout=pipe, stderr=pipe, **options)
    output = b"".join(await process.communicate()).decode()
    assert process.returncode == 0, output
    return time.monotonic() - began


def _verb(line):
    return " ".join(line.split()[: 1 if line.startswith("roll") else 2])


def _leaves(command, path=()):
    for name, each in command.commands.items():
        yield from _leaves(each, (*path, name)) if hasattr(each, "commands") else [" ".join((*path, name))]
