"""Backing up and restoring by hand, on whichever database the settings name."""

import asyncio
from collections.abc import Coroutine
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from sqlalchemy.exc import DBAPIError

from bot.app import load_features
from bot.features.maintenance import Maintenance
from bot.host.settings import Settings
from bot.runtime.errors import StartupError
from bot.store import backups, restoring
from bot.store.backups import Backups
from bot.store.database import connect, open_engine
from bot.store.outages import describe, is_outage
from bot.store.store import Store
from rules.errors import Refusal

# ruff: noqa: ASYNC240 - the event loop has nothing else to do


def run(work: Coroutine[Any, Any, str]) -> str:
    """Return what to print, or refuse in one line."""
    try:
        return asyncio.run(work)
    except (StartupError, OSError) as error:
        raise Refusal(describe(error) if is_outage(error) else str(error)) from None
    except DBAPIError as error:
        raise Refusal(f"The database refused: {str(error.orig).splitlines()[0]}") from None


async def back_up(target: Path | None) -> str:
    settings = Settings.load()
    nothing = Refusal("There is no data to back up. Check HIVEPOST_DATA_DIR and DATABASE_URL.")
    if not settings.has_database:
        raise nothing
    if target and target.exists() and not target.is_dir():
        raise Refusal(f"{target} is there already. Choose another name.")
    if target and not target.parent.is_dir():
        raise Refusal(f"There is no folder {target.parent}.")
    async with settings.database(share=True) as url, open_engine(url) as engine:
        async with engine.connect() as connection:
            if await backups.schema_of(connection) is None:
                raise nothing
        if target is None or target.is_dir():
            target = await (Backups(target) if target else settings.backups).take(engine, "manual")
        else:
            await backups.write(engine, target)
    return f"Saved {target}. It holds every secret, so keep it from the players."


async def restore(path: Path | None, *, replace: bool) -> str:
    settings = Settings.load()
    kept = settings.backups
    if path is None:
        found = "\n".join(f"  {each.path}" for each in kept.all())
        raise Refusal(f"Name a backup:\n{found}" if found else f"Name a backup. {kept.folder} has none.")
    if not path.exists() and (kept.folder / path).exists():
        path = kept.folder / path
    restoring.manifest_of(path)
    async with settings.database(share=True) as url:
        async with open_engine(url, patient=True) as engine:
            done = await restoring.restore(engine, path, kept, replace=replace)
        load_features()
        async with connect(url) as engine:
            erased = await Maintenance(Store(engine), kept).catch_up()
    restored = f"Restored the backup of {datetime.fromtimestamp(done.made, UTC):%Y-%m-%d %H:%M} UTC."
    former = f"What was there is saved as {done.former}." if done.former else None
    return " ".join(filter(None, (restored, erased, former)))
