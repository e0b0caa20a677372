"""A campaign's players, whose every command, tap and keystroke is timed beside one of the floor's."""

import asyncio
import json
from collections import defaultdict
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from statistics import median

from benchmarks.harness.server import FORM
from bot.delivery.payloads import request_id
from rules.audience import Member
from rules.underhive.records import Gang, roster
from tests.loopback import DEFERRED, parts_of

OUTCOMES = ("served", "refused", "busy", "repeated", "failed")
KEYSTROKES = 6


@dataclass
class Timings:
    """Seconds until the reply, until the last call that followed it, and for the floor just after."""

    reply: list = field(default_factory=list)
    settled: list = field(default_factory=list)
    floor: list = field(default_factory=list)
    calls: list = field(default_factory=list)
    calls_until_seen: list = field(default_factory=list)

    @property
    def times_floor(self):
        return median(self.reply) / median(self.floor)


class Table:
    """Commands are typed in `here`. A step that the bot refuses is noted, and not timed."""

    def __init__(self, lab, gangs, guild):
        self.lab, self.discord = lab, lab.discord
        self.home = self.here = self.discord.add_channel("table", guild_id=guild)
        self.seats = [Seat(self, self.discord.add_user(f"Player {number}")) for number in range(gangs)]
        self.gm, self.mara, self.theo = Seat(self, self.discord.add_user("GM")), *self.seats[:2]
        self.campaign = self.opening = None
        self.timings, self.refusals, self.offered = defaultdict(Timings), {}, set()
        self.slowest = self.longest_stop = 0, ""
        self._timing, self._note = True, ""

    @contextmanager
    def untimed(self):
        outside, self._timing = self._timing, False
        try:
            yield
        finally:
            self._timing = outside

    @contextmanager
    def noting(self, note):
        """Keep some steps apart from others of their name, as in "/shoot (on a map)"."""
        outside, self._note = self._note, f" ({note})"
        try:
            yield
        finally:
            self._note = outside

    async def look(self):
        """Return the campaign's state, to find out whose turn it is or what something is called."""
        return await self.lab.store.look(self.campaign)

    def seat_of(self, state, member):
        user = str(state.get(Member, member).user) if member else self.gm.user["id"]
        return next(seat for seat in (self.gm, *self.seats) if seat.user["id"] == user)

    def enter_thread(self):
        """Go to the campaign's newest thread."""
        self.here = [self.home, *self.discord.threads(self.home)][-1]

    def gang(self, seat):
        """Return the name of a seat's gang, as it was generated."""
        return self._gang(seat).name

    def fighters(self, seat):
        """Return the names of its fighters: the Leader, then a Ganger with a lasgun, then the rest."""
        return [each.name for each in roster(self.opening, self._gang(seat).id)]

    def _gang(self, seat):
        return list(self.opening.all(Gang))[self.seats.index(seat)]

    def controls(self):
        """Return every button and select, with its message, the newest first."""
        channels = (self.home, *self.discord.threads(self.home))
        messages = (each for channel in channels for each in self.discord.messages[channel["id"]].values())
        for message in sorted(messages, key=lambda each: int(each["id"]), reverse=True):
            yield from ((message, part) for part in parts_of(message) if "custom_id" in part)

    def clear(self):
        self.offered |= {name_of(part) for _, part in self.controls()}
        for thread in self.discord.threads(self.home):
            del self.discord.channels[thread["id"]]
        self.discord.messages[self.home["id"]].clear()
        self.here = self.home

    async def step(self, name, interacting):
        """Return the reply once the bot has finished, or None if it refused."""
        lab, requests = self.lab, self.discord.api.requests
        before, made = await lab.metrics(), len(requests)
        with suppress(TimeoutError):
            await interacting
        reply = self.discord.last_reply
        self.slowest = max(self.slowest, (reply.seconds or reply.age, name))
        for pause in range(1, 500):
            await asyncio.sleep(pause / 500)
            after = await lab.metrics()
            self.longest_stop = max(self.longest_stop, (after["longest_stop_milliseconds"], name))
            if any(after[each] > before[each] for each in OUTCOMES) and not after["outbox_posts"]:
                break
        if after["served"] == before["served"] or reply.seconds is None:
            self.refusals[name + self._note] = reply.text if reply.seconds else "No reply came in time."
            return None
        if self._timing:
            timings, settled = self.timings[name + self._note], self.discord.last_call - reply.began
            timings.reply.append(settled if reply.type == DEFERRED else reply.seconds)
            timings.settled.append(settled)
            timings.calls.append(len(requests) - made)
            is_reply = [path.endswith("/callback") for _, path, _ in requests[made:]]
            timings.calls_until_seen.append(is_reply.index(True) + 1)
            timings.floor.append((await lab.floor_command()).seconds)
        return reply

    async def complete(self, user, command, option, typed, filled):
        choices = await self.discord.autocomplete(user, self.here, command, **filled, **{option: typed})
        if self._timing:
            timings = self.timings[f"typing /{command} {option}"]
            timings.reply.append(self.discord.last_reply.seconds)
            timings.floor.append((await self.lab.floor_autocomplete()).seconds)
        return [choice["value"] for choice in choices]


class Seat:
    def __init__(self, table, user):
        self.table, self.discord, self.user = table, table.discord, user
        self._last = None

    async def run(self, command, /, **options):
        """Type a slash command, with the first letters of its first name completed on the way."""
        values = {name: value.user if isinstance(value, Seat) else value for name, value in options.items()}
        completed = [each["name"] for each in options_of(self.discord, command) if each.get("autocomplete")]
        if option := next((name for name in values if name in completed), None):
            filled = {name: value for name, value in values.items() if name in completed and name != option}
            for letters in range(1, KEYSTROKES + 1):
                await self.suggestions(command, option, values[option][:letters], **filled)
        return await self._step(
            f"/{command}", self.discord.slash(self.user, self.table.here, command, **values)
        )

    async def suggestions(self, command, option, typed="", /, **filled):
        return await self.table.complete(self.user, command, option, typed, filled)

    async def press(self, label):
        """Press the newest button whose label starts like this. The dice may have left none."""
        for message, part in self.table.controls():
            if part.get("label", "").startswith(label) and "options" not in part:
                return await self._tap(message, part)
        return None

    async def pick(self, prompt, label=""):
        """Choose in the newest select, by how its prompt and the option start."""
        for message, part in self.table.controls():
            values = [each["value"] for each in part.get("options", ()) if each["label"].startswith(label)]
            if values and part["placeholder"].startswith(prompt):
                return await self._tap(message, part, values[0])
        return None

    async def menu(self, name, message):
        """Choose a command from a message's menu."""
        return await self._step(f"/{name}", self.discord.menu(self.user, message, name))

    async def fill(self, **values):
        """Send the form that the last step opened, if it did."""
        if not self._last or self._last.type != FORM:
            return None
        return await self._step(
            name_of(self._last.data), self.discord.submit(self.user, self._last, **values)
        )

    async def _tap(self, message, part, *values):
        tapping = self.discord.click(self.user, message, part["custom_id"], *values)
        return await self._step(name_of(part), tapping)

    async def _step(self, name, interacting):
        self._last = await self.table.step(name, interacting)
        return self._last


def name_of(part):
    """Call a control by the request that it makes."""
    return f"[{json.loads(request_id(part))[1]}]"


def options_of(discord, command):
    level = discord.every_command
    for word in command.split():
        level = next(entry for entry in level if entry["name"] == word).get("options", [])
    return level
