"""Exporting on the record, and founding a campaign from an export."""

from dataclasses import replace

from sqlalchemy import Table, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import erasures, models, saving, seals
from bot.store.history import History
from bot.store.store import Draft, Store
from bot.store.visit import Caller, Campaign, Place, Visit
from bot.table.campaigns.actions import claim_places
from bot.table.exports import vetting
from bot.table.exports.reading import Export, Row
from bot.table.privacy import erasing
from bot.table.upkeep import open_scenes
from bot.threads import in_thread
from bot.ui import drafting
from rules.audience import Member
from rules.deadlines import Deadline, is_paused
from rules.errors import Refusal
from rules.play import Event

_BATCH = 500
# Postgres's classes of error for repeated rows, bad values, broken keys and things too large.
_BAD_DATA = ("21", "22", "23", "54")
_MISFIT = "That export is damaged: its parts don't fit together. Nothing was imported."


class CampaignExported(Event):
    pass


class CampaignImported(Event):
    exported: int


def announce_export(visit: Visit) -> None:
    """The public dice get a new secret, so that every one in the file can be verified."""
    visit.require_gm()
    visit.tell(CampaignExported())
    if not visit.campaign.ended:
        visit.renew_dice()


async def found(store: Store, caller: Caller, row: Campaign, export: Export, home: int | None) -> int:
    """Give the new campaign's id. Parts that each read well can still contradict each other."""

    async def work(visit: Visit, history: History) -> Draft:
        try:
            await _move_in(visit, history, export, home)
            return replace(await in_thread(drafting.draft, visit), reply=None)
        except vetting.MISFITS as error:
            raise Refusal(_MISFIT) from error

    try:
        return (await store.write(caller, work, founding=row)).visit.campaign.id
    except DBAPIError as error:
        if str(getattr(error.orig, "sqlstate", "")).startswith(_BAD_DATA):
            raise Refusal(_MISFIT) from None
        raise


async def _move_in(visit: Visit, history: History, export: Export, home: int | None) -> None:
    """Fill a campaign that has just been founded. Its importer becomes one of its GMs."""
    preface, heading = export.preface, export.preface.campaign
    counters = {name: getattr(heading, name) for name in ("ended", "public_entries", "draws", "hidden_draws")}
    visit.campaign = replace(visit.campaign, entries=len(export.journal), **counters)
    visit.next_id, visit.undoable = heading.next_id, False
    await in_thread(_take_records, visit, export)
    await _store_the_past(history.connection, visit, export)

    erased = {key for key, at in await erasures.in_database(history.connection) if at >= preface.exported}
    for member in list(visit.all(Member)):
        if erasures.user_key(member.user) in erased:
            await erasing.forget(visit, history, member)
    visit.put(replace(visit.me, gm=True))

    claim_places(visit, home)
    visit.tell(CampaignImported(preface.exported))
    if not heading.ended:
        seals.start_afresh(visit)
        visit.opened += open_scenes(visit)
        for deadline in visit.all(Deadline):
            deadline.resume(visit)
    scenes = {key: title for key, title in preface.scenes.items() if key not in visit.opened}
    visit.places += [Place(key, title=title) for key, title in scenes.items()]


def _take_records(visit: Visit, export: Export) -> None:
    """Deadlines get back the time since the export, unless they are paused and so have lost none."""
    for record in export.records:
        visit.put(record)
    away = 0 if is_paused(visit) else max(0, visit.now - export.preface.exported)
    for deadline in list(visit.all(Deadline)):
        visit.put(replace(deadline, at=deadline.at + away))
    vetting.vet(visit, export.patches)
    vetting.vet_journal(visit.fork(), export.journal)


async def _store_the_past(connection: AsyncConnection, visit: Visit, export: Export) -> None:
    """Members go first, since entries point at them. The write path then saves every record."""
    members = [
        {"id": each.id, "kind": Member.__name__, "state": each, "user": each.user}
        for each in visit.all(Member)
    ]
    for table, rows in (
        (models.members, members),
        (models.journal, export.journal),
        (models.words, export.words),
        (models.patches, [vars(each) for each in export.patches]),
    ):
        await _insert(connection, table, visit.campaign.id, rows)


async def _insert(connection: AsyncConnection, table: Table, campaign: int, rows: list[Row]) -> None:
    source = f"jsonb_populate_recordset(NULL::{table.name}, CAST(:rows AS text)::jsonb)"
    for start in range(0, len(rows), _BATCH):
        owned = [row | {"campaign_id": campaign} for row in rows[start : start + _BATCH]]
        batch = await in_thread(saving.as_json, owned)
        await connection.execute(text(f"INSERT INTO {table.name} SELECT * FROM {source}"), {"rows": batch})
