"""Examining an installation, running or not. It changes no data, and never takes a gateway session."""

import asyncio
import re
import time
from contextlib import AsyncExitStack
from pathlib import Path

import discord
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.app import load_features
from bot.delivery import diagnostics, traffic
from bot.delivery.command_sync import CommandSync
from bot.delivery.endpoints import point_at
from bot.host import login
from bot.host.settings import Settings
from bot.runtime.errors import StartupError
from bot.store import backups, disk, heartbeat, overview, reports
from bot.store.database import open_engine
from bot.store.outages import describe, is_outage
from bot.store.outbox import Outbox
from bot.store.schema import revisions
from bot.ui.errors import UNREACHABLE
from bot.ui.text import count
from rules.names import tidy

# Each costs a few of the calls that Discord allows the running bot too.
MOST_CAMPAIGNS = 50


class Report:
    def __init__(self) -> None:
        self.faults: set[str] = set()
        self.warnings = 0

    def note(self, text: str) -> None:
        print(f"ok     {text}", flush=True)

    def warn(self, text: str) -> None:
        self.warnings += 1
        print(f"WARN   {text}", flush=True)

    def fault(self, text: object) -> None:
        """Print and count a fault, only once even if the running bot has reported it too."""
        if (line := tidy(str(text))) not in self.faults:
            self.faults.add(line)
            print(f"FAULT  {line}", flush=True)


def main() -> int:
    report = Report()
    try:
        asyncio.run(_examine(Settings.load(), report))
    except StartupError as error:
        report.fault(error)
    except Exception as error:
        if not is_outage(error) and not isinstance(error, UNREACHABLE):
            raise
        cause = describe(error) if is_outage(error) else f"Discord failed with {type(error).__name__}."
        report.fault(f"The check was cut short. {cause} Run it again.")
    found = count(len(report.faults), "fault") if report.faults else "No fault"
    warnings = f", and {count(report.warnings, 'warning')}" if report.warnings else ""
    print(f"{found} found{warnings}.")
    return 1 if report.faults else 0


async def _examine(settings: Settings, report: Report) -> None:
    """Run every check. A fault in the database or the token doesn't keep the other from being checked."""
    load_features()
    if (layout := settings.layout).count > 1:
        report.note(f"Shards: {len(layout.ids)} of {layout.count} are set to run here.")
    _check_disk(settings.hivepost_data_dir, report)
    engine = client = None
    async with AsyncExitStack() as stack:
        try:
            engine = await _check_database(settings, stack, report)
        except StartupError as error:
            report.fault(error)
        try:
            client = await _check_discord(settings, stack, report)
        except StartupError as error:
            report.fault(error)
        if engine:
            await _check_saving(engine, report)
            await _check_processes(engine, report)
            await _check_outbox(engine, report)
        if engine and client:
            if unsent := await CommandSync(client, engine).trouble():
                report.fault(unsent)
            await _check_campaigns(client, engine, report)


def _check_disk(folder: Path, report: Report) -> None:
    if not (warning := disk.warning(folder)):
        report.note(f"Disk: {disk.free_bytes(folder) // 10**6:,} MB free for {folder}.")
    elif disk.is_full(folder):
        report.fault(warning)
    else:
        report.warn(warning)


async def _check_database(settings: Settings, stack: AsyncExitStack, report: Report) -> AsyncEngine | None:
    if not settings.has_database:
        report.note(f"Database: none yet. The first start makes one in {settings.hivepost_data_dir}.")
        return None
    url = await stack.enter_async_context(settings.database(share=True))
    engine = await stack.enter_async_context(open_engine(url))
    async with engine.connect() as connection:
        version, *durable = [
            await overview.setting(connection, name)
            for name in ("server_version", "fsync", "synchronous_commit")
        ]
        schema = await backups.schema_of(connection)
    report.note(f"Database: Postgres {version} answers.")
    if "off" in durable:
        report.fault("Postgres could lose saved actions in a crash. Turn fsync and synchronous_commit on.")
    if schema and schema not in revisions():
        raise StartupError(f"The database was last used by a newer Hivepost (schema {schema}). Upgrade.")
    if schema != revisions()[-1]:
        report.note("Tables: the next start makes or migrates them.")
        return None
    newest = settings.backups.newest()
    report.note(f"Newest backup: {newest.path if newest else 'none yet'}")
    return engine


async def _check_discord(settings: Settings, stack: AsyncExitStack, report: Report) -> discord.Client:
    token = login.token_in(settings)
    point_at(settings.discord_api_url, settings.discord_gateway_url)
    client = discord.Client(intents=discord.Intents(guilds=True), http_trace=traffic.tracing())
    await login.log_in(await stack.enter_async_context(client), token)
    report.note(f"Token: Discord knows it as {client.user}.")
    report.note(f"Invite link: {login.invite(client)}")
    if client.application and client.application.interactions_endpoint_url:
        report.fault("Commands go to the application's Interactions Endpoint URL, not here. Clear it.")
    return client


async def _check_saving(engine: AsyncEngine, report: Report) -> None:
    try:
        await disk.try_writing(engine)
    except DBAPIError as error:
        report.fault(f"Nothing can be saved. {describe(error)}")


async def _check_processes(engine: AsyncEngine, report: Report) -> None:
    running = await reports.latest(engine)
    if faults := reports.faults_in(running):
        for fault in faults:
            report.fault(fault)
    elif running:
        report.note(
            f"Bot: commands, the clock and the sender are working, on {count(len(running), 'shard')}."
        )
    else:
        report.warn("Hivepost isn't running, so commands, the clock and the sender are stopped.")


async def _check_outbox(engine: AsyncEngine, report: Report) -> None:
    if lanes := await Outbox(engine).backlog():
        posts, campaigns = sum(lane.posts for lane in lanes), len({lane.campaign_id for lane in lanes})
        report.fault(f"Outbox: {count(posts, 'post')} held up, in {count(campaigns, 'campaign')}.")
    else:
        report.note("Outbox: no post is stuck.")


async def _check_campaigns(client: discord.Client, engine: AsyncEngine, report: Report) -> None:
    live = len(await overview.live_ids(engine))
    chosen = await overview.live_campaigns(engine, MOST_CAMPAIGNS)
    beats = await heartbeat.last_beats(engine)
    for campaign in chosen:
        faults = await diagnostics.faults_of(client, engine, campaign)
        if await diagnostics.has_failed_deadline(engine, campaign.id, min(beats, default=0)):
            faults.append("A deadline failed. The bot's log has the cause.")
        for fault in faults:
            report.fault(f"{campaign.name} (server {campaign.guild}): " + re.sub(r"\\(.)", r"\1", fault))
    report.note(f"Permissions: looked at {len(chosen)} of {count(live, 'live campaign')}.")
    if beats:
        report.note(f"Clock: it last ran {count(max(int(time.time()) - min(beats), 0), 'second')} ago.")
