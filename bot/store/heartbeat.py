"""When each shard's clock last ran, and so for how long its players could not play."""

import time
from collections.abc import AsyncIterator, Callable

from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store import system_state
from rules.value import Value

# While a clock is running, a longer silence than this is down time.
LONGEST_GAP = 60
_PREFIX = "heartbeat:"


class Outage(Value):
    """A stretch of down time. `seconds` is below zero when the host's clock has been set back."""

    began: int
    seconds: int


async def last_beats(engine: AsyncEngine) -> list[int]:
    """Return the time of each shard's last beat, under the newest number of shards."""
    found = await system_state.starting_with(engine, _PREFIX)
    beats = sorted((int(value.split()[0]), key.partition("/")[2]) for key, value in found.items())
    return [at for at, count in beats if count == beats[-1][1]]


class Heartbeat:
    """One shard's stored record of its last beat, and then of any outage that has yet to be credited."""

    def __init__(self, engine: AsyncEngine, shard: int, count: int) -> None:
        self._engine = engine
        self._layout = f"/{count}"
        self._name = f"{shard}{self._layout}"
        self._key = _PREFIX + self._name

    async def outages(self, now: Callable[[], int], *, interrupted: bool) -> AsyncIterator[Outage]:
        """Record a beat, and yield the down time before it. An outage is stored until the caller resumes.

        When the clock is known to have been `interrupted`, any time since its last beat is down time.
        """
        last, *owed = await self._last(now()) or [now()]
        if owed:
            yield Outage(*owed)
        back, began = now(), time.monotonic()
        if not -LONGEST_GAP <= back - last <= (0 if interrupted else LONGEST_GAP):
            await system_state.put(self._engine, self._key, f"{back} {last} {back - last}")
            yield Outage(last, back - last)
        # If the host's clock has jumped meanwhile, the next beat must still find that out.
        beat = now()
        steady = abs(beat - back - (time.monotonic() - began)) <= LONGEST_GAP
        await system_state.put(self._engine, self._key, str(beat if steady else back))

    async def _last(self, now: int) -> list[int]:
        """Return the newest stored beat: this shard's, or one from before the number of shards changed.

        One of theirs from the future is from before the host's clock was set back, and doesn't count.
        """
        found = await system_state.starting_with(self._engine, _PREFIX)
        beats = {name: [*map(int, value.split())] for name, value in found.items()}
        others = (beat for name, beat in beats.items() if not name.endswith(self._layout) and beat[0] <= now)
        return max([beats.get(self._name, []), *others])
