"""Writing exports: the whole campaign for a GM, and for anyone the log as she may see it."""

from dataclasses import replace

from pydantic_core import from_json, to_jsonable_python
from sqlalchemy import Text, cast, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.features.exports import files
from bot.features.exports.reading import Row
from bot.features.rolls.actions import DiceRolled
from bot.runtime.threads import give_way, in_thread
from bot.store.context import HOME, CampaignContext
from bot.store.history import History
from bot.store.models import journal, patches, places, words
from bot.store.seals import Seal, Sealed, Unsealed
from bot.ui import rendering
from rules.play import RecordedEvent
from rules.state import Record
from rules.tagged import adapter

# The event loop is held up while each batch is fetched.
_ENTRIES_AT_ONCE = 1000
_COLUMNS = ("seq", "number", "cause", "member", "at", "version", "draws", "undoes")
# An event may hold more than its post shows, so a log has only these, which verifying needs.
_SAFE_EVENTS = (DiceRolled, Sealed, Unsealed)


async def whole_campaign(ctx: CampaignContext, history: History) -> bytes:
    connection, id = history.connection, ctx.campaign.id
    rows, said = await _journal(connection, ctx)
    undo = select(patches.c.seq, patches.c.scopes, cast(patches.c.patch, Text).label("patch")).where(
        patches.c.campaign_id == id, patches.c.seq <= ctx.campaign.entries
    )
    titles = select(places.c.key, places.c.title).where(
        places.c.campaign_id == id, places.c.title.is_not(None), places.c.key != HOME
    )
    undoable = [row._asdict() for row in await connection.execute(undo.order_by(patches.c.seq))]
    scenes = dict((await connection.execute(titles.order_by(places.c.key))).all())

    def write() -> bytes:
        contents = {
            "exported": ctx.now,
            "campaign": _heading(ctx, "next_id", "hidden_draws"),
            "scenes": scenes,
            "records": [_record(each) for each in sorted(ctx.everything(), key=lambda each: each.id)],
            "journal": [row | {"told": _told(row, said)} for row in rows],
            "undo": [row | {"patch": from_json(row["patch"])} for row in undoable],
        }
        return files.pack(files.CAMPAIGN, contents)

    return await in_thread(write)


async def log_as_seen(ctx: CampaignContext, history: History) -> bytes:
    rows, said = await _journal(history.connection, ctx)

    def write() -> bytes:
        undone = {row["undoes"] for row in rows}
        entries = (_as_seen(ctx, row, _told(row, said), undone=row["seq"] in undone) for row in rows)
        contents = {
            "exported": ctx.now,
            "campaign": _heading(ctx),
            "journal": [entry for entry in entries if entry["told"]],
        }
        return files.pack(files.LOG, contents)

    return await in_thread(write)


async def _journal(
    connection: AsyncConnection, ctx: CampaignContext
) -> tuple[list[Row], dict[tuple[int, int], str]]:
    """Read up to the entry that the visit's state stands at, whatever is being played meanwhile."""
    id = ctx.campaign.id
    entries = select(*journal.c[_COLUMNS], cast(journal.c.told, Text).label("told")).where(
        journal.c.campaign_id == id, journal.c.seq <= ctx.campaign.entries
    )
    texts = select(words.c.seq, words.c.position, words.c.text).where(words.c.campaign_id == id)
    rows: list[Row] = []
    said: dict[tuple[int, int], str] = {}
    for first in range(1, ctx.campaign.entries + 1, _ENTRIES_AT_ONCE):
        last = first + _ENTRIES_AT_ONCE - 1
        batch = entries.where(journal.c.seq.between(first, last)).order_by(journal.c.seq)
        found = await connection.execute(batch)
        # SQLAlchemy's own kind of string is slow to turn into JSON.
        names = list(map(str, found.keys()))
        rows += [dict(zip(names, row, strict=True)) for row in found]
        for seq, position, text in await connection.execute(texts.where(words.c.seq.between(first, last))):
            said[seq, position] = text
    return rows, said


def _heading(ctx: CampaignContext, *more: str) -> Row:
    shown = ("name", "system", "ended", "public_entries", "draws", *more)
    return {name: getattr(ctx.campaign, name) for name in shown}


def _record(record: Record) -> Row:
    if isinstance(record, Seal) and not record.opened:
        record = replace(record, secret="")
    return {"kind": record.stored_tag, "state": to_jsonable_python(record)}


def _told(row: Row, said: dict[tuple[int, int], str]) -> list[Row]:
    give_way()
    told = enumerate(from_json(row["told"]))
    return [each | {"words": said.get((row["seq"], position), "")} for position, each in told]


def _as_seen(ctx: CampaignContext, row: Row, stored: list[Row], *, undone: bool) -> Row:
    """Leave out all that counts secrets: an entry's place among them, and how far the hidden dice are."""
    seals = {id: ctx.get(Seal, int(id)) for id in row["draws"]}
    draw = next((row["draws"][id] for id, seal in seals.items() if seal.hidden and seal.opened), None)
    lines = []
    for told in adapter(list[RecordedEvent]).validate_python(stored):
        if ctx.sees(told.audience):
            line: Row = {"text": rendering.render(ctx, told, row["member"], live=False, seq=row["seq"]).text}
            line |= {"rolls": told.rolls} if told.rolls else {}
            line |= {"event": told.event} if isinstance(told.event, _SAFE_EVENTS) else {}
            lines.append(line if told.audience is None else line | {"audience": [], "draw": draw})
        if told.audience is not None and draw is not None:
            draw += sum(len(roll.faces) for roll in told.rolls if not roll.kept)
    return {
        **{name: row[name] for name in ("number", "at", "cause")},
        "undone": undone,
        "draws": {id: start for id, start in row["draws"].items() if not seals[id].hidden},
        "told": to_jsonable_python(lines),
    }
