"""Whether this process's commands, clock and sender are working, and if not, why."""

import asyncio
import time
from collections.abc import Collection
from pathlib import Path

from bot.delivery.clock import Clock
from bot.delivery.loops import Progress, forever
from bot.delivery.sender import Sender
from bot.delivery.shards import Shards
from bot.store import disk, leadership, outages, reports
from bot.store.concurrency import Busy
from bot.store.context import Caller
from bot.store.store import NoCampaign, Store

# Work has stopped when it has got nowhere for this long, or for the shorter time if it is failing.
STALLED_SECONDS, FAILING_SECONDS = 45, 10
_REPORT_SECONDS, _WRITE_SECONDS = 5, 30

_NOBODY = Caller("health", user=0, channel=0)


class Health:
    def __init__(
        self, store: Store, layout: Shards, online: Collection[int], clock: Clock, sender: Sender
    ) -> None:
        self._store = store
        self._layout = layout
        self._online = online
        self._sender = sender
        self._commands, self._writes = Progress(), Progress()
        self._watched = {"Commands": self._commands, "Deadlines": clock.progress, "Posts": sender.progress}
        self._running = False
        # Where the built-in Postgres keeps its data, if it is in use.
        self.folder: Path | None = None

    async def run(self) -> None:
        """Try the paths that commands take, and keep this process's report fresh."""
        for progress in self._watched.values():
            progress.note()
        self._running = True
        try:
            async with asyncio.TaskGroup() as loops:
                loops.create_task(forever(self._try_command, every=_REPORT_SECONDS, progress=self._commands))
                loops.create_task(forever(self._try_writing, every=_WRITE_SECONDS, progress=self._writes))
                loops.create_task(forever(self._report, every=_REPORT_SECONDS))
        finally:
            self._running = False

    def faults(self) -> list[str]:
        """Return this process's faults, as sentences that name no user, campaign or path."""
        faults = [
            f"Shard {shard} is not connected to Discord, so its commands and clock have stopped."
            for shard in self._layout.ids
            if shard not in self._online
        ]
        if trouble := self._full_disk() or self._writes.trouble:
            faults.append(f"Nothing can be saved. {trouble}")
        for work, progress in self._watched.items():
            idle = time.monotonic() - progress.at
            if self._running and idle > (FAILING_SECONDS if progress.trouble else STALLED_SECONDS):
                cause = progress.trouble or "The work is stuck, with no error. Restart Hivepost if it lasts."
                faults.append(f"{work} have stopped for {idle:.0f} seconds. {cause}")
        return faults

    async def faults_everywhere(self) -> list[str]:
        """Return this process's faults and those of other shards, since one of them may be the sender."""
        others = [
            each for each in await reports.latest(self._store.direct) if each.shard not in self._layout.ids
        ]
        return [*(self.faults() if self._running else ()), *reports.faults_in(others)]

    def cause_of(self, outage: BaseException) -> str:
        """Describe an outage. A Postgres with no room left may just stop answering."""
        return self._full_disk() or outages.describe(outage)

    def _full_disk(self) -> str | None:
        return outages.DISK_FULL if self.folder and disk.is_full(self.folder) else None

    async def _try_command(self) -> None:
        """Wait for a place and look for a campaign, as every command does."""
        while True:
            try:
                async with self._store.read(_NOBODY):
                    return
            except NoCampaign:
                return
            except Busy:
                self._commands.trouble = "Every place for a command is taken."
                await asyncio.sleep(1)

    async def _try_writing(self) -> None:
        await disk.try_writing(self._store.engine)

    async def _report(self) -> None:
        if not self._sender.leading and await leadership.has_leader(self._store.direct):
            self._sender.progress.note()
        await reports.publish(self._store.direct, self._layout.ids, self._layout.count, self.faults())
