"""Examining an installation, running or not. It changes no data, and never takes a gateway session."""

import asyncio
import re
import time
from contextlib import AsyncExitStack

import discord
from sqlalchemy import exists, func, select
from sqlalchemy.ext.asyncio import AsyncEngine

from bot import login
from bot.app import load_features
from bot.delivery import inspection, traffic
from bot.delivery.answer import UNREACHABLE
from bot.delivery.endpoints import point_at
from bot.errors import StartupError
from bot.settings import Settings
from bot.store import backups, models, pulse
from bot.store.database import reach
from bot.store.outbox import Outbox
from bot.store.schema import revisions
from bot.store.visit import Campaign
from bot.ui.text import count
from rules.names import tidy

# Each costs a few of the calls that Discord allows the running bot too.
MOST_CAMPAIGNS = 50


class Report:
    def __init__(self) -> None:
        self.faults = 0

    def note(self, text: str) -> None:
        print(f"ok     {text}", flush=True)

    def fault(self, text: object) -> None:
        self.faults += 1
        print(f"FAULT  {tidy(str(text))}", flush=True)


def main() -> int:
    report = Report()
    try:
        asyncio.run(_examine(Settings.load(), report))
    except StartupError as error:
        report.fault(error)
    except UNREACHABLE as error:
        report.fault(f"The check was cut short: {type(error).__name__}. Run it again.")
    print(f"{count(report.faults, 'fault')} found." if report.faults else "No fault found.")
    return int(report.faults > 0)


async def _examine(settings: Settings, report: Report) -> None:
    """A fault in the database or the token doesn't keep the other from being checked."""
    load_features()
    if (layout := settings.layout).count > 1:
        report.note(f"Shards: {len(layout.ids)} of {layout.count} are set to run here.")
    engine = client = None
    async with AsyncExitStack() as stack:
        try:
            engine = await _database(settings, stack, report)
        except StartupError as error:
            report.fault(error)
        try:
            client = await _discord(settings, stack, report)
        except StartupError as error:
            report.fault(error)
        if engine:
            await _outbox(engine, report)
        if engine and client:
            await _campaigns(client, engine, report)


async def _database(settings: Settings, stack: AsyncExitStack, report: Report) -> AsyncEngine | None:
    if not settings.has_database:
        report.note(f"Database: none yet. The first start makes one in {settings.hivepost_data_dir}.")
        return None
    url = await stack.enter_async_context(settings.database(share=True))
    engine = await stack.enter_async_context(reach(url))
    async with engine.connect() as connection:
        version, *durable = [
            await connection.scalar(select(func.current_setting(name)))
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


async def _discord(settings: Settings, stack: AsyncExitStack, report: Report) -> discord.Client:
    token = login.token_in(settings)
    point_at(settings.discord_api_url, settings.discord_gateway_url)
    client = discord.Client(intents=discord.Intents(guilds=True), http_trace=traffic.tracing())
    await login.log_in(await stack.enter_async_context(client), token)
    report.note(f"Token: Discord knows it as {client.user}.")
    report.note(f"Invite link: {login.invite(client)}")
    if client.application and client.application.interactions_endpoint_url:
        report.fault("Commands go to the application's Interactions Endpoint URL, not here. Clear it.")
    return client


async def _outbox(engine: AsyncEngine, report: Report) -> None:
    if lanes := await Outbox(engine).backlog():
        posts, campaigns = sum(lane.posts for lane in lanes), len({lane.campaign_id for lane in lanes})
        report.fault(f"Outbox: {count(posts, 'post')} held up, in {count(campaigns, 'campaign')}.")
    else:
        report.note("Outbox: no post is stuck.")


async def _campaigns(client: discord.Client, engine: AsyncEngine, report: Report) -> None:
    rows = models.campaigns.c
    owed = exists().where(models.outbox.c.campaign_id == rows.id)
    query = select(models.campaigns).where(~rows.ended).order_by(owed.desc(), rows.id.desc())
    async with engine.connect() as connection:
        live = await connection.scalar(select(func.count()).where(~rows.ended))
        chosen = [Campaign(**row._asdict()) for row in await connection.execute(query.limit(MOST_CAMPAIGNS))]
    beats = await pulse.last_beats(engine)
    for campaign in chosen:
        faults = await inspection.faults_of(client, engine, campaign)
        if await inspection.has_failed_deadline(engine, campaign.id, min(beats, default=0)):
            faults.append("A deadline failed. The bot's log has the cause.")
        for fault in faults:
            report.fault(f"{campaign.name} (server {campaign.guild}): " + re.sub(r"\\(.)", r"\1", fault))
    report.note(f"Permissions: looked at {len(chosen)} of {count(live or 0, 'live campaign')}.")
    if beats:
        report.note(f"Clock: it last ran {count(max(int(time.time()) - min(beats), 0), 'second')} ago.")
