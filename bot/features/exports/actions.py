"""Exporting on the record, and founding a campaign from an export."""

from dataclasses import replace

from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.features.campaigns.actions import claim_places
from bot.features.exports import import_validation
from bot.features.exports.reading import Export
from bot.features.maintenance import open_scenes
from bot.features.privacy import erasing
from bot.runtime import paced_json
from bot.runtime.threads import in_thread
from bot.store import erasures, saving, seals
from bot.store.context import HOME, Caller, Campaign, CampaignContext, Place
from bot.store.history import History
from bot.store.store import Draft, Store
from bot.ui import finishing
from rules.audience import Member
from rules.deadlines import Deadline, is_paused
from rules.errors import Refusal
from rules.play import Event
from rules.scenes import StoryScene

# Postgres's classes of error for repeated rows, bad values, broken keys and things too large.
_BAD_DATA = ("21", "22", "23", "54")
_DAMAGED = "That export is damaged: its parts don't fit together. Nothing was imported."


class CampaignExported(Event, tag="CampaignExported"):
    pass


class CampaignImported(Event, tag="CampaignImported"):
    exported: int


def announce_export(ctx: CampaignContext) -> None:
    """Record a GM's export, and renew the public dice's secret so that all in the file can be verified."""
    ctx.require_gm()
    ctx.emit(CampaignExported())
    if not ctx.campaign.ended:
        ctx.renew_dice()


async def import_campaign(
    store: Store, caller: Caller, row: Campaign, export: Export, home: int | None
) -> int:
    """Found a campaign from an export, and return its id. Refuse one whose parts contradict each other."""

    async def work(ctx: CampaignContext, history: History) -> Draft:
        try:
            await _fill_campaign(ctx, history, export, home)
            return replace(await in_thread(finishing.finish, ctx), reply=None)
        except import_validation.CONTRADICTION_ERRORS as error:
            raise Refusal(_DAMAGED) from error

    try:
        return (await store.write(caller, work, founding=row)).ctx.campaign.id
    except DBAPIError as error:
        if str(getattr(error.orig, "sqlstate", "")).startswith(_BAD_DATA):
            raise Refusal(_DAMAGED) from None
        raise


async def _fill_campaign(ctx: CampaignContext, history: History, export: Export, home: int | None) -> None:
    """Fill a campaign that has just been founded. Its importer becomes one of its GMs."""
    header, summary = export.header, export.header.campaign
    counters = {name: getattr(summary, name) for name in ("ended", "public_entries", "draws", "hidden_draws")}
    ctx.change_campaign(entries=len(export.journal), **counters)
    ctx.skip_ids_to(summary.next_id)
    ctx.make_irreversible()
    await in_thread(_put_records, ctx, export)
    await _insert_history(history.connection, ctx, export)

    erased = {key for key, at in await erasures.in_database(history.connection) if at >= header.exported}
    for member in list(ctx.all(Member)):
        if erasures.user_key(member.user) in erased:
            await erasing.forget(ctx, history, member)
    ctx.put(replace(ctx.me, gm=True))

    claim_places(ctx, home)
    ctx.emit(CampaignImported(header.exported))
    if not summary.ended:
        seals.start_afresh(ctx)
        _move_story_scenes(ctx)
        ctx.open_scenes(*open_scenes(ctx))
        for deadline in ctx.all(Deadline):
            deadline.resume(ctx)
    scenes = {key: title for key, title in header.scenes.items() if key not in ctx.new_scenes}
    ctx.claim_places(*(Place(key, title=title) for key, title in scenes.items()))


def _move_story_scenes(ctx: CampaignContext) -> None:
    """Move each scene to a new thread or, where the bot opens none, to the home."""
    for scene in list(ctx.all(StoryScene)):
        ctx.put(replace(scene, lane=scene.key if ctx.campaign.channel else HOME))


def _put_records(ctx: CampaignContext, export: Export) -> None:
    """Put an export's records in and validate them. Running deadlines get back the time since the export."""
    for record in export.records:
        ctx.put(record)
    away = 0 if is_paused(ctx) else max(0, ctx.now - export.header.exported)
    for deadline in list(ctx.all(Deadline)):
        ctx.put(replace(deadline, at=deadline.at + away))
    import_validation.validate_records(ctx, export.patches)
    import_validation.validate_journal(ctx.fork(), (paced_json.loads(row.decode()) for row in export.journal))


async def _insert_history(connection: AsyncConnection, ctx: CampaignContext, export: Export) -> None:
    """Insert the journal, its words and its undo patches, after the members that entries point at."""
    members = [
        {"id": each.id, "kind": Member.stored_tag, "state": each, "user": each.user}
        for each in ctx.all(Member)
    ]
    for table, rows in (
        ("members", members),
        ("journal", export.journal),
        ("words", export.words),
        ("patches", [vars(each) for each in export.patches]),
    ):
        await saving.insert_rows(connection, table, ctx.campaign.id, rows)
