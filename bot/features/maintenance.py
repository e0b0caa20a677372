"""Looking after the stored data: daily backups, what follows a restore, and servers that the bot has left."""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

from bot.core.dispatch import case_of
from bot.features.privacy import erasing
from bot.store import erasures, overview, seals, system_state
from bot.store.backups import Backups
from bot.store.context import Caller, CampaignContext
from bot.store.history import History
from bot.store.outages import is_outage
from bot.store.restoring import UNANNOUNCED
from bot.store.store import Draft, DuplicateRequest, NoCampaign, Store
from bot.ui import finishing, rendering
from bot.ui.text import count, listing, when
from rules.choices import Choice
from rules.deadlines import Deadline
from rules.play import HOUR, Event
from rules.state import State

log = logging.getLogger(__name__)

# Buttons from the days that a restore lost name ids, which must not pass to other things.
IDS_SKIPPED = 10_000


class BackupRestored(Event, tag="BackupRestored"):
    made: int


@case_of(rendering.render_event)
def show_backup_restored(event: BackupRestored, view: rendering.RenderContext) -> str:
    return (
        f"The host has restored a backup from {when(event.made)}. "
        "Whatever was played after that no longer counts, and the dice have new secrets."
    )


class Maintenance:
    def __init__(self, store: Store, backups: Backups) -> None:
        self._store = store
        self._backups = backups
        self._last_hourly = 0
        self._last_run = store.now()

    async def catch_up(self) -> str | None:
        """Finish a restore before anyone plays. Each step is safe to repeat after a crash.

        Return a sentence for the host if anything in the backup was left out.
        """
        async with self._store.direct.connect() as connection:
            missed = erasures.in_folder(self._backups.folder) - await erasures.in_database(connection)
        campaigns, players = await erasing.erase_again(self._store, missed)
        if stamp := await system_state.get(self._store.direct, UNANNOUNCED):
            await self._announce(stamp)
        left_out = [
            count(many, noun) for many, noun in ((campaigns, "campaign"), (players, "player")) if many
        ]
        return f"Left out, as erased since the backup: {listing(left_out)}." if left_out else None

    async def list_erasures(self) -> None:
        """Copy the list of erasures to where it will outlive the database."""
        async with self._store.direct.connect() as connection:
            erasures.add_to_folder(self._backups.folder, await erasures.in_database(connection))

    async def back_up(self) -> None:
        now = datetime.fromtimestamp(self._store.now(), UTC)
        if path := await self._backups.take_daily(self._store.engine, now):
            log.info("Saved a backup as %s", path)

    async def run_once(self, is_in: Callable[[int], bool | None]) -> None:
        """List erasures and, hourly, purge departed servers and back up. `is_in` gives None if unsure."""
        now = self._store.now()
        # If the host's clock has just jumped, it may be wrong, so delete nothing this time.
        steady, self._last_run = abs(now - self._last_run) < HOUR, now
        hourly = steady and abs(now - self._last_hourly) >= HOUR
        if hourly:
            self._last_hourly = now
            await erasing.purge_departed(self._store, is_in)
        try:
            await self.list_erasures()
            if hourly:
                await self.back_up()
        except OSError as error:
            if is_outage(error):
                raise
            log.error("Can't write to %s, so nothing is being backed up: %s", self._backups.folder, error)

    async def _announce(self, stamp: str) -> None:
        work = partial(_restored, int(stamp.partition(":")[0]))
        for campaign in await overview.live_ids(self._store.direct):
            with suppress(DuplicateRequest, NoCampaign):
                await self._store.write(Caller(f"restore:{stamp}", campaign=campaign), work)
        await system_state.remove(self._store.direct, UNANNOUNCED)


async def _restored(made: int, ctx: CampaignContext, history: History) -> Draft:
    ctx.emit(BackupRestored(made))
    ctx.skip_ids_to(ctx.next_id + IDS_SKIPPED)
    seals.start_afresh(ctx)
    ctx.mark_changed(*open_scenes(ctx))
    return finishing.finish(ctx)


def open_scenes(state: State) -> list[str]:
    """Return the battles, turns and other scenes that are still being played, or in which something waits."""
    waiting = [each.scene for each in state.all(Choice)] + [each.scene for each in state.all(Deadline)]
    return list(dict.fromkeys(filter(None, [*(each.live_scene for each in state.everything()), *waiting])))
