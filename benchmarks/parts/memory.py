"""The bot's resident memory: idle, with many campaigns stored, and over a long run of commands."""

from benchmarks.harness.crowd import gather, keep_busy
from benchmarks.harness.lab import open_lab
from benchmarks.report import Findings, Target

STRETCHES = 10
# Python's allocator wanders by a few per cent with no leak.
FLAT = 1.05


async def measure(options):
    stored, commands = options.pick(full=(10_000, 100_000), quick=(200, 1_000))
    async with open_lab(options) as lab:
        idle, groups = lab.bot.megabytes, await gather(lab, stored)
        with_campaigns, active, readings = lab.bot.megabytes, groups[: stored // 10], []

        def play():
            """One command in fifty is in any campaign at all, so the cache fills and keeps turning over."""
            return lab.chance.choice(groups if lab.chance.random() < 0.02 else active).play()

        for _ in range(STRETCHES):
            await keep_busy(play, commands // STRETCHES)
            readings.append(lab.bot.megabytes)
            lab.forget()
    halfway = readings[STRETCHES // 2 - 1]
    return Findings(
        [
            Target(
                f"Memory over {commands:,} commands",
                "flat",
                f"{', '.join(f'{each:.0f}' for each in readings)} MB, after each tenth",
                readings[-1] <= FLAT * halfway,
            ),
            Target(
                "Memory at rest",
                "",
                f"{idle:.0f} MB; {with_campaigns:.0f} MB with {stored:,} campaigns stored",
                None,
            ),
        ]
    )
