"""A bystander's rolls, while one user in another server sends the heaviest commands at her full rate."""

import asyncio
import time
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import cycle
from statistics import median, quantiles

from benchmarks.harness.campaigns import LARGE, USUAL, Size, generate
from benchmarks.harness.crowd import at_a_rate
from benchmarks.harness.lab import open_lab
from benchmarks.parts.commands import longest_stop
from benchmarks.report import Findings, Target, ms, table
from bot.host.settings import Settings

FULL_RATE = Settings.model_fields["hivepost_commands_per_minute"].default / 60
# Between them, so that none waits behind a roll of her own.
BYSTANDERS, ROLLS_A_SECOND = 5, 10
# Two of these gangs make the largest battle that is allowed.
WARRING = Size(2, 60, 0)
SLOWEST = 0.1


async def measure(options):
    async with open_lab(options) as lab:
        elsewhere = lab.discord.add_guild()
        await lab.bot.stop()
        await lab.start_bot()
        small = replace(USUAL, entries=0)
        bystanders = cycle([await generate(lab, "underhive", small, elsewhere) for _ in range(BYSTANDERS)])
        user, heaviest = await _heaviest(lab, options.pick(full=LARGE, quick=USUAL))
        commands, sent = cycle(heaviest), []

        async def hog():
            channel, command, values = next(commands)
            with suppress(TimeoutError):
                sent.append((command, await lab.discord.slash(user, channel, command, **values)))

        def roll():
            bystander = next(bystanders)
            return lab.discord.slash(bystander.mara.user, bystander.home, "roll", dice="2d6", reason="by")

        ends = time.monotonic() + 3
        alone = await at_a_rate(roll, ROLLS_A_SECOND, lambda: time.monotonic() > ends)
        await lab.metrics()
        ends = time.monotonic() + options.pick(full=30, short=15, quick=10)
        _, rolls = await asyncio.gather(
            at_a_rate(hog, FULL_RATE, lambda: time.monotonic() > ends),
            at_a_rate(roll, ROLLS_A_SECOND, lambda: time.monotonic() > ends),
        )
        stop = longest_stop("under those commands", (await lab.metrics())["longest_stop_milliseconds"])
        return Findings(
            [_verdict(rolls, alone), stop], {"The heaviest commands, beside a bystander": _outcomes(sent)}
        )


async def _heaviest(lab, size):
    """Set up a long campaign on a map and one with a full battle, and return their GM and her commands."""
    long, war = await generate(lab, "sector", size), await generate(lab, "underhive", WARRING)
    discord, user = lab.discord, long.gm.user
    sides = f"{war.gang(war.mara)}, {war.gang(war.theo)}"
    with long.untimed(), war.untimed():
        await war.gm.run("campaign gm", player=long.gm)
        await war.gm.run("battle start", gangs=sides)
        await war.gm.run("battle settle")
        await discord.slash(user, long.home, "campaign export")
        await discord.until(lambda: discord.last_upload and ".json" in discord.last_upload[0], 120)
    export = discord.attach(*discord.last_upload)
    return user, [
        (war.home, "recap", {}),
        (war.home, "log", {}),
        (war.home, "gm undo", {}),
        (long.home, "odds dice", {"dice": "100d100kh50"}),
        (war.home, "chronicle", {}),
        (discord.add_channel("sequel"), "campaign import", {"file": export, "name": "Sequel"}),
        (long.home, "campaign export", {}),
        (long.home, "chronicle", {}),
        (long.home, "campaign export", {"only_log": True}),
        (long.home, "roll", {"dice": "1000d1000000"}),
        (long.home, "gm advance", {"now": True}),
        (long.home, "map", {}),
        (long.home, "todo", {}),
        (long.home, "privacy show", {}),
        (war.home, "battle start", {"gangs": sides, "field": "random"}),
        (war.home, "battle settle", {}),
    ]


def _verdict(rolls, alone):
    waits = [each.seconds for each in rolls if each]
    unserved = sum(not each or "2d6" not in each.text for each in rolls)
    slow = quantiles(waits, n=100)[-1]
    return Target(
        "`/roll`, while one user sends the heaviest commands at her full rate",
        f"never refused, and 99% within {SLOWEST * 1000:.0f} ms",
        f"{unserved} of {len(rolls):,} refused, deferred or late; median {ms(median(waits))} ms, "
        f"99th percentile {ms(slow)} ms, longest {ms(max(waits))} ms; "
        f"median {ms(median(each.seconds for each in alone if each))} ms without her",
        not unserved and slow < SLOWEST,
    )


def _outcomes(sent):
    """She sends far more than can be done, so most of her own commands are still waiting at the end."""
    counts = Counter(command for command, _ in sent)
    busy = Counter(command for command, reply in sent if "is busy" in reply.text)
    answered = Counter(command for command, reply in sent if reply.text) - busy
    rows = ((f"`/{each}`", counts[each], answered[each], busy[each]) for each in counts)
    return table(("Command", "Sent", "Answered", "Told that the bot is busy"), rows)
