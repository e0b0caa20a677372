"""Every command, button and autocomplete, on a usual and a large campaign."""

from dataclasses import dataclass
from statistics import median

from benchmarks.harness.campaigns import CROWDED, LARGE, USUAL, generate, rewind
from benchmarks.harness.lab import open_lab
from benchmarks.harness.table import Timings
from benchmarks.report import Findings, Target, ms, progress, table
from benchmarks.scenarios import scenarios

EVERYDAY = (
    "/roll",
    "/test",
    "/say",
    "/narrate",
    "/shoot",
    "/melee",
    "/orders",
    "/orders (given)",
    "/character show",
    "/gang show",
)
# These make three calls: a private reply, the post through a webhook, and deleting the reply.
IN_CHARACTER = ("/say", "/narrate")
EVERYDAY_TITLE = "`/roll`, `/test`, `/say`, `/shoot`, `/melee`, orders, sheets"
# A large campaign has ten times the gangs, fighters and entries.
JOB = LARGE.gangs // USUAL.gangs
# In milliseconds.
LONGEST_STOP = 50


@dataclass
class Step:
    name: str
    small: Timings
    large: Timings

    @property
    def title(self):
        return f"`{self.name.removeprefix('typing ')}`"

    @property
    def growth(self):
        return median(self.large.reply) / median(self.small.reply)


async def measure(options):
    async with open_lab(options) as lab:
        tables = await play_scenarios(lab)
        commands = set(_leaves(lab.discord.every_command))
    steps, crowded = _steps(tables, USUAL, LARGE), _steps(tables, USUAL, CROWDED)
    typing = [each for each in steps if each.name.startswith("typing")]
    everyday = [each for each in steps if each.name in EVERYDAY]
    mapped = [each for each in steps if each.name in (f"{name} (on a map)" for name in EVERYDAY)]
    closing = [each for each in steps if "(closing" in each.name]
    others = [each for each in steps if each not in typing + everyday + mapped + closing]
    untimed = _untimed(tables.values(), commands)
    return Findings(
        [
            _at_most(EVERYDAY_TITLE, 1.6, "the floor", everyday, _times_floor),
            _at_most("`/shoot` on a map, whose reply has a picture", 3, "the floor", mapped, _times_floor),
            _at_most("Autocomplete", 2, "a floor that reads one row", typing, _times_floor),
            _at_most("Those commands on a large campaign", 1.5, "usual", everyday + mapped, _growth),
            _at_most("Autocomplete on a large campaign", 1.5, "usual", typing, _growth),
            _at_most("Closing a phase, with ten times the gangs", JOB, "usual", closing, _growth),
            _at_most("Other commands and buttons, on a large campaign", JOB, "usual", others, _growth),
            _coverage(commands, untimed),
            _in_time(*max(each.slowest for each in tables.values())),
            longest_stop("under each command in turn", *max(each.longest_stop for each in tables.values())),
            _at_most("A command at 40 a side", 4, "one at ten a side", crowded, _growth),
            _calls([each for each in everyday + mapped if each.name not in IN_CHARACTER]),
        ],
        {
            "Everyday commands": _listing(everyday + mapped),
            "Other commands and buttons": _listing(closing + others),
            "Autocomplete": _listing(typing),
            "Battles at 40 a side": _listing(crowded, "40 a side"),
            "Not timed": "\n".join(f"- `{name}` {why}" for name, why in untimed.items()) or "Nothing.",
        },
    )


async def play_scenarios(lab):
    """Return the tables by system and size. The two sizes take turns, after a round that warms them up."""
    options, tables = lab.options, {}
    for each in scenarios():
        if options.only and not any(word in each.name for word in options.only):
            continue
        progress(each.name)
        for size in each.sizes:
            if (each.system, size) not in tables:
                tables[each.system, size] = await generate(lab, each.system, size)
        if not options.quick:
            with tables[each.system, each.sizes[0]].untimed():
                await _round(each, tables[each.system, each.sizes[0]])
        rounds = options.pick(full=4, short=4 if each.everyday else 1, quick=1)
        for _ in range(max(1, round(rounds * each.weight))):
            for size in each.sizes:
                await _round(each, tables[each.system, size])
    return tables


async def _round(scenario, table):
    await scenario.play(table)
    await rewind(table)
    table.lab.forget()


def _steps(tables, small, large):
    steps = {}
    for (system, size), one in tables.items():
        if size == small and (other := tables.get((system, large))):
            for name in one.timings.keys() & other.timings.keys():
                steps.setdefault(name, Step(name, one.timings[name], other.timings[name]))
    return [steps[name] for name in sorted(steps)]


def _leaves(entries, path="/"):
    for entry in entries:
        below = [each for each in entry.get("options", ()) if each["type"] in (1, 2)]
        yield from _leaves(below, f"{path}{entry['name']} ") if below else [path + entry["name"]]


def _untimed(tables, commands):
    timed = {name.partition(" (")[0] for each in tables for name in each.timings}
    refusals = {name: why for each in tables for name, why in each.refusals.items()}
    wanted = commands.union(*(each.offered for each in tables))
    return {name: refusals.get(name, "") for name in sorted(wanted - timed)}


def _times_floor(step):
    return step.small.times_floor


def _growth(step):
    return step.growth


def _at_most(what, limit, of, steps, ratio):
    if not steps:
        return Target(what, f"at most {limit}x {of}", "not run", None)
    worst, over = max(steps, key=ratio), sum(ratio(each) > limit for each in steps)
    figure = f"median {median(map(ratio, steps)):.1f}x, worst {ratio(worst):.1f}x ({worst.title})"
    return Target(
        what, f"at most {limit}x {of}", figure + f"; {over} of {len(steps)} over" * bool(over), not over
    )


def _coverage(commands, untimed):
    figure = f"{len(commands - untimed.keys())} of {len(commands)} commands"
    buttons = f"; {len(untimed.keys() - commands)} kinds of button were seen and not timed"
    return Target(
        "Every command and button", "timed", figure + buttons * bool(untimed.keys() - commands), not untimed
    )


def _in_time(seconds, name):
    return Target(
        "The slowest reply or deferral of all", "under 3 s", f"{seconds:.1f} s (`{name}`)", seconds < 3
    )


def longest_stop(when, milliseconds, name=""):
    return Target(
        f"The longest stop of the event loop, {when}",
        f"at most {LONGEST_STOP} ms",
        f"{milliseconds:.0f} ms" + (f" (`{name}`)" if name else ""),
        milliseconds <= LONGEST_STOP,
    )


def _calls(steps):
    first = [calls for each in steps for calls in each.small.calls_until_seen] or [0]
    total = [calls for each in steps for calls in each.small.calls] or [0]
    worst = max((median(each.small.calls) for each in steps), default=0)
    more = sum(calls > 2 for calls in total)
    figure = f"{max(first)} before, and {worst:.0f} in all; {more} of {len(total)} took more"
    what = "API calls for an everyday command, other than a post in character"
    target = "one before the result is seen, two in all"
    return Target(what, target, figure, max(first) == 1 and worst <= 2)


def _listing(steps, large="Large"):
    rows = (
        (
            each.title,
            ms(median(each.small.reply)),
            f"{each.small.times_floor:.1f}",
            ms(median(each.large.reply)),
            f"{each.growth:.1f}",
            ms(median(each.large.settled)) if each.large.settled else "",
        )
        for each in steps
    )
    return table(("Step", "Usual, ms", "x floor", f"{large}, ms", "x usual", "Its last call, ms"), rows)
