"""The bot's resident memory: idle, with many campaigns stored, and over a long run of commands."""

from sqlalchemy import func, select

from benchmarks.harness.crowd import MIX, gather, keep_busy
from benchmarks.harness.lab import open_lab
from benchmarks.report import Findings, Target, progress
from bot.store.models import journal

# More sheets than in mixed play, so that the run takes minutes less.
LIGHT_MIX = (*MIX, *["sheet"] * 7)
STRETCHES = 10
# On 100,000 servers, as docs/performance.md reckons.
COMMANDS_A_DAY = 5_000_000
# Python's allocator wanders by a few per cent with no leak.
FLAT = 1.05


async def measure(options):
    stored, commands = options.pick(full=(10_000, 100_000), quick=(200, 1_000))
    async with open_lab(options) as lab:
        idle, groups = lab.bot.megabytes, await gather(lab, stored)
        with_campaigns, active, readings = lab.bot.megabytes, groups[: stored // 10], []

        def play():
            """One command in fifty is in any campaign at all, so the cache fills and keeps turning over."""
            return lab.chance.choice(groups if lab.chance.random() < 0.02 else active).play(LIGHT_MIX)

        bytes_before, entries_before = await _database_size(lab)
        for _ in range(STRETCHES):
            await keep_busy(play, commands // STRETCHES)
            readings.append(lab.bot.megabytes)
            progress(f"{readings[-1]:.0f} MB")
            lab.forget()
        size, entries = await _database_size(lab)
    each_command = (size - bytes_before) / (entries - entries_before)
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
        ],
        scale=[
            f"**Memory.** A process takes {readings[-1]:.0f} MB, with a full cache and 1,000 servers.",
            f"**Postgres.** A journal entry adds about {each_command / 1000:.1f} kB with its undo record, "
            f"so allow up to {each_command * COMMANDS_A_DAY / 1e9:.0f} GB a day.",
        ],
    )


async def _database_size(lab):
    """Return its bytes and its journal entries."""
    query = select(func.pg_database_size(func.current_database()), func.count()).select_from(journal)
    async with lab.store.direct.connect() as connection:
        return (await connection.execute(query)).one()
