"""One process under load: deadlines that all fall at once, mixed play, and then twice as much."""

import asyncio
import math
import time
from contextlib import suppress
from statistics import median

from sqlalchemy import text

from benchmarks.harness.crowd import at_a_rate, gather, keep_busy
from benchmarks.harness.lab import open_lab
from benchmarks.report import Findings, Target, ms
from tests.loopback import text_of

# Commands a second on 100,000 servers, as docs/performance.md reckons.
PEAK = 290
SHARE_OF_FLOOR = 0.6
# For each command. At the peak, this many fit in Discord's 50 a second.
LIMITED_CALLS = 0.15

_EXEMPT = ("/interactions/", "/webhooks/")
_MAKE_DUE = text("""WITH firsts AS (
        SELECT DISTINCT ON (campaign_id) campaign_id, id FROM deadlines
        WHERE state ->> 'scene' LIKE 'battle:%' ORDER BY campaign_id, at DESC
    ) UPDATE deadlines SET at = :at, state = state || jsonb_build_object('at', CAST(:at AS bigint))
    WHERE (campaign_id, id) IN (SELECT * FROM firsts)""")
_STALE = text("SELECT count(*) FROM places WHERE board_wanted > board_shown AND board_message IS NOT NULL")
_CLOCK_BEHIND = text(
    "SELECT count(*) FROM memos WHERE key LIKE 'heartbeat:%' AND (value < :now OR value ~ ' ')"
)
_SETTLED = text("SELECT count(*), count(DISTINCT campaign_id) FROM journal WHERE cause LIKE 'clock:%'")


async def measure(options):
    async with open_lab(options) as lab:
        groups = await gather(lab, options.pick(full=1000, quick=100))
        deadlines = await _deadlines(lab, groups)
        mixed, capacity = await _mixed(lab, groups)
        processes = (
            f"**Processes.** One serves {capacity:.0f} commands a second here, so "
            f"{math.ceil(2 * PEAK / capacity)} of them, each with a core, would be half busy at the peak."
        )
        calls = await _limited_calls(lab, groups)
        return Findings([mixed, calls, await _burst(lab, groups, capacity), deadlines], scale=[processes])


async def _deadlines(lab, groups):
    discord, table = lab.discord, groups[0].model
    before = [len(discord.history(each.battle)) for each in groups]
    # Or else the clock, as it gives back the time for which the bot was stopped, might move these deadlines.
    await _until_none(lab, _CLOCK_BEHIND, now=str(int(time.time())))
    discord.rates.kept = True
    async with lab.store.engine.begin() as connection:
        await connection.execute(_MAKE_DUE, {"at": int(time.time())})
    began, posted = time.monotonic(), asyncio.create_task(_all_posted(lab))

    def roll():
        return discord.slash(table.mara.user, lab.chance.choice(groups).home, "roll", dice="d6")

    replies = await at_a_rate(roll, 10, posted.done)
    seconds, discord.rates.kept = posted.result() - began, False
    async with lab.store.direct.connect() as connection:
        entries, campaigns = (await connection.execute(_SETTLED)).one()
    posts = [discord.history(each.battle)[old:] for each, old in zip(groups, before, strict=True)]
    told_once = all(new and len(set(map(text_of, new))) == len(new) for new in posts)
    return Target(
        f"{len(groups):,} deadlines in one second",
        "each settled once, within rate limits, while commands answer",
        f"{entries:,} settled and posted in {seconds:.0f} s, {discord.rates.throttled} calls throttled; "
        f"`/roll` meanwhile: {_waits(replies)}",
        entries == campaigns == len(groups) and told_once and not discord.rates.throttled and all(replies),
    )


async def _all_posted(lab):
    while (figures := await lab.metrics())["deadlines_due"] or figures["outbox_posts"]:  # noqa: ASYNC110
        await asyncio.sleep(0.25)
    return time.monotonic()


async def _all_shown(lab):
    """Wait until every post is sent and every status post is up to date."""
    await _all_posted(lab)
    await _until_none(lab, _STALE)


async def _until_none(lab, count, **values):
    async with lab.store.direct.connect() as connection:
        while await connection.scalar(count, values):  # noqa: ASYNC110 - another process can only be asked
            await asyncio.sleep(0.02)


async def _mixed(lab, groups):
    """A refused command takes time, and doesn't count.

    Edits that are left after the last reply count by the bot's CPU time, since it pauses between them.
    """
    await _all_shown(lab)
    times, ours, floors, cpu = lab.options.pick(full=1500, quick=200), [], [], []
    for _ in range(lab.options.pick(full=3, quick=1)):
        served, used = (await lab.metrics())["served"], lab.bot.cpu_seconds
        seconds = await keep_busy(lambda: lab.chance.choice(groups).play(), times)
        answered = lab.bot.cpu_seconds
        await _all_shown(lab)
        seconds += lab.bot.cpu_seconds - answered
        cpu.append((lab.bot.cpu_seconds - used) / times)
        ours.append(((await lab.metrics())["served"] - served) / seconds)
        floors.append(times / await keep_busy(lab.floor_command, times))
        lab.forget()
    share = median(ours) / median(floors)
    return Target(
        f"Mixed play over {len(groups):,} campaigns, with its status edits",
        f"at least {SHARE_OF_FLOOR}x the floor's throughput",
        f"{share:.2f}x ({median(ours):.0f} commands a second against {median(floors):.0f}; "
        f"{ms(median(cpu))} ms of the bot's CPU each)",
        share >= SHARE_OF_FLOOR,
    ), median(ours)


async def _limited_calls(lab, groups):
    """Each command waits for the last one's edits, so none merge, as when commands are minutes apart."""
    groups = groups[-20:]
    served = (await lab.metrics())["served"]
    lab.forget()
    for _ in range(lab.options.pick(full=700, quick=70)):
        with suppress(TimeoutError):
            await lab.chance.choice(groups).play()
        await _all_shown(lab)
    served = (await lab.metrics())["served"] - served
    calls = [verb for verb, path, _ in lab.discord.api.requests if not path.startswith(_EXEMPT)]
    return Target(
        "Calls under Discord's global limit, with commands minutes apart",
        f"at most {LIMITED_CALLS} a command",
        f"{len(calls) / served:.2f}, of which {calls.count('PATCH') / served:.2f} are status edits",
        len(calls) / served <= LIMITED_CALLS,
    )


async def _burst(lab, groups, capacity):
    seconds = lab.options.pick(full=10, short=5, quick=3)
    busy, ends = (await lab.metrics())["busy"], time.monotonic() + seconds
    replies = await at_a_rate(
        lambda: lab.chance.choice(groups).play(), 2 * capacity, lambda: time.monotonic() > ends
    )
    busy = (await lab.metrics())["busy"] - busy
    return Target(
        f"A burst of twice that, for {seconds} s",
        "no interaction misses Discord's 3 s",
        f"{len(replies):,} sent, {busy:,.0f} told that the bot is busy; {_waits(replies)}",
        all(replies),
    )


def _waits(replies):
    waits = [each.seconds for each in replies if each] or [0]
    return f"median {ms(median(waits))} ms, longest {ms(max(waits))} ms, {replies.count(None)} late"
