"""The bot's resident memory: idle, with many campaigns stored, and over a long run of commands."""

from sqlalchemy import text

from benchmarks.harness.crowd import MIX, gather, keep_busy
from benchmarks.harness.lab import open_lab
from benchmarks.report import Findings, Target, progress

# More sheets than in mixed play, so that the run takes minutes less.
LIGHT_MIX = (*MIX, *["sheet"] * 7)
STRETCHES = 10
# More campaigns than the cache holds.
ACTIVE = 1000
# On 100,000 servers, as docs/performance.md reckons.
COMMANDS_A_DAY = 5_000_000
# Python's allocator wanders by a few per cent with no leak.
FLAT = 1.05
MOST_MEGABYTES = 250
ENTRY_BYTES = 600
KEPT = ("journal", "words", "links")


async def measure(options):
    stored, commands = options.pick(full=(10_000, 100_000), short=(1_200, 12_000), quick=(200, 1_000))
    async with open_lab(options) as lab:
        idle, groups = lab.bot.megabytes, await gather(lab, stored)
        with_campaigns, active, readings = lab.bot.megabytes, groups[:ACTIVE], []

        def play():
            """One command in fifty is in any campaign at all, so the cache fills and keeps turning over."""
            return lab.chance.choice(groups if lab.chance.random() < 0.02 else active).play(LIGHT_MIX)

        bytes_before, _, entries_before = await _journal_size(lab)
        for _ in range(STRETCHES):
            await keep_busy(play, commands // STRETCHES)
            readings.append(lab.bot.megabytes)
            progress(f"{readings[-1]:.0f} MB")
            lab.forget()
        size, indexes, entries = await _journal_size(lab)
    each_entry = (size - bytes_before) / (entries - entries_before) + indexes / entries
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
                "Memory with a full cache",
                f"at most {MOST_MEGABYTES} MB",
                f"{readings[-1]:.0f} MB" + options.pick(full="", quick=", but a quick run doesn't fill it"),
                options.pick(full=readings[-1] <= MOST_MEGABYTES, quick=None),
            ),
            Target(
                "Stored for each journal entry, once its undo is pruned",
                f"at most {ENTRY_BYTES / 1000} kB",
                f"{each_entry / 1000:.2f} kB, of which {indexes / entries / 1000:.2f} is indexes",
                each_entry <= ENTRY_BYTES,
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
            f"**Postgres.** A journal entry adds about {each_entry / 1000:.1f} kB for good, "
            f"so allow up to {each_entry * COMMANDS_A_DAY / 1e9:.0f} GB a day.",
        ],
    )


async def _journal_size(lab):
    """Return the bytes of the rows that entries keep for good, of those tables' indexes, and the entries.

    A table's own size would count the half-empty pages that a short run leaves.
    """
    rows = " + ".join(f"(SELECT coalesce(sum(pg_column_size(t.*) + 4), 0) FROM {name} t)" for name in KEPT)
    indexes = " + ".join(f"pg_indexes_size('{name}')" for name in KEPT)
    async with lab.store.direct.connect() as connection:
        return (await connection.execute(text(f"SELECT {rows}, {indexes}, count(*) FROM journal"))).one()
