"""The life of the `hivepost` process: database, login, gateway and loops, then the same in reverse."""

import asyncio
import logging
import os
import signal
import sys
import threading
from contextlib import suppress

import discord

from bot.app import create_bot
from bot.core.systems import SYSTEMS
from bot.delivery.endpoints import point_at
from bot.delivery.loops import forever
from bot.features.maintenance import Maintenance
from bot.features.rulebook.book import book
from bot.host import interpreter, login, logs, monitoring
from bot.host.client import Hivepost
from bot.host.settings import Settings
from bot.runtime import tasks
from bot.runtime.errors import StartupError
from bot.store import disk, leadership, reports
from bot.store.database import connect
from bot.store.restoring import count_campaigns
from rules.state import State

log = logging.getLogger(__name__)

AVATAR_SWEEP_SECONDS = 1800

_AUTHENTICATION_FAILED = 4004
_DRAIN_SECONDS = 15
_LAST_STEP_SECONDS = 3
# Just under the 30 that Compose allows.
STOP_SECONDS = 28


def main() -> int:
    """Run the bot until it is told to stop, and return the exit status."""
    try:
        settings = Settings.load()
        token = login.token_in(settings)
        logs.set_up(token)
        point_at(settings.discord_api_url, settings.discord_gateway_url)
        asyncio.run(_run(settings, token))
    except StartupError as error:
        print(error, file=sys.stderr)
        return 1
    except (asyncio.CancelledError, KeyboardInterrupt):
        log.info("Stopped.")
    except Exception:
        log.exception("Stopped by an unexpected error.")
        return 1
    return 0


async def _run(settings: Settings, token: str) -> None:
    _cancel_on_signals()
    layout = settings.layout
    async with (
        settings.database() as url,
        connect(url, settings.backups) as engine,
        create_bot(engine, layout) as bot,
        monitoring.serve(bot, settings.hivepost_metrics_host, settings.hivepost_metrics_port),
    ):
        maintenance = Maintenance(bot.store, settings.backups)
        erased = await maintenance.catch_up()
        bot.handler.allowance.per_minute = settings.hivepost_commands_per_minute
        bot.sender.leading = False
        bot.health.folder = None if settings.database_url else settings.hivepost_data_dir
        _preload_games()
        interpreter.tune()
        await login.log_in(bot, token)
        print(f"Add the bot to a server: {login.invite(bot)}", flush=True)
        await _log_what_was_found(bot, settings, erased)
        await login.wait_for_session_quota(bot)
        await _serve(bot, maintenance)


def _preload_games() -> None:
    """Load each game's data and rulebook now, so that the first commands don't hold up all the others."""
    for key, system in SYSTEMS.items():
        book(key, system.catalogue(State()))


async def _log_what_was_found(bot: Hivepost, settings: Settings, erased: str | None) -> None:
    """Log erasures, a full disk and an empty database, which may mean a mistyped or unmounted folder."""
    async with bot.store.direct.connect() as connection:
        empty = not await count_campaigns(connection)
    if empty:
        log.info(
            "The database %s has no campaigns. If it should, check HIVEPOST_DATA_DIR and DATABASE_URL.",
            "at DATABASE_URL" if settings.database_url else f"in {settings.hivepost_data_dir.absolute()}",
        )
    if erased:
        log.info("%s", erased)
    if disk.is_full(settings.hivepost_data_dir):
        log.warning("%s", disk.warning(settings.hivepost_data_dir))


def _cancel_on_signals() -> None:
    task = asyncio.current_task()

    def stop() -> None:
        # A second signal must not cut the clean-up short.
        if task is not None and not task.cancelling():
            _limit_stopping()
            task.cancel()

    # Windows has no such handlers, and there asyncio itself cancels the task on Ctrl-C.
    with suppress(NotImplementedError):
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop)


def _limit_stopping() -> None:
    """End the process if its clean-up hangs. That loses no more than a crash, which loses nothing saved."""

    def give_up() -> None:
        log.error("Still not stopped after %d seconds, so ending at once.", STOP_SECONDS)
        os._exit(1)

    timer = threading.Timer(STOP_SECONDS, give_up)
    timer.daemon = True
    timer.start()


async def _serve(bot: Hivepost, maintenance: Maintenance) -> None:
    gateway = asyncio.create_task(_listen(bot))
    loops = asyncio.create_task(_run_loops(bot, maintenance))
    try:
        done, _ = await asyncio.wait([gateway, loops], return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        _limit_stopping()
        # Take nothing new, finish what was taken, and only then stop sending.
        gateway.cancel()
        try:
            await asyncio.wait_for(bot.drain(), _DRAIN_SECONDS)
        except TimeoutError:
            log.warning("Some commands were still running after %d seconds.", _DRAIN_SECONDS)
        await asyncio.gather(tasks.stop(gateway), tasks.stop(loops))
        with suppress(Exception):
            async with asyncio.timeout(_LAST_STEP_SECONDS):
                await maintenance.list_erasures()
        with suppress(Exception):
            async with asyncio.timeout(_LAST_STEP_SECONDS):
                await reports.withdraw(bot.store.direct, bot.layout.ids)


async def _listen(bot: Hivepost) -> None:
    try:
        await bot.connect()
    except discord.ConnectionClosed as error:
        if error.code == _AUTHENTICATION_FAILED:
            raise StartupError(login.BAD_TOKEN) from None
        raise StartupError(f"Discord's gateway turned the bot away, with code {error.code}.") from None
    except AttributeError as error:
        # discord.py fails this way when it tries to resume a first connection that never opened.
        if bot.ws is None:
            raise StartupError(f"Can't reach Discord's gateway: {error.__context__}") from None
        raise


async def _run_loops(bot: Hivepost, maintenance: Maintenance) -> None:
    await bot.wait_until_ready()
    log.info("Ready as %s.", bot.user)

    async def send_outbox() -> None:
        log.info("This process sends the outbox.")
        await bot.sender.run()

    async def drop_old_avatars() -> None:
        await asyncio.sleep(AVATAR_SWEEP_SECONDS)
        if bot.sender.leading:
            await bot.sender.personas.drop_old_avatars()

    async def lead() -> None:
        await leadership.lead(bot.store.direct, send_outbox)

    async def maintain() -> None:
        await maintenance.run_once(bot.is_in)

    async with asyncio.TaskGroup() as loops:
        loops.create_task(forever(maintain, every=5))
        loops.create_task(forever(interpreter.GarbageCollector(bot.handler.outcomes.total).run_once, every=5))
        loops.create_task(forever(lead, every=1, progress=bot.sender.progress))
        loops.create_task(forever(drop_old_avatars, every=1))
        loops.create_task(bot.clock.run())
        loops.create_task(bot.health.run())
