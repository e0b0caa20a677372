"""Writing exports: the whole campaign for a GM, and for anyone the log as she may see it."""

from dataclasses import replace

from pydantic_core import to_jsonable_python

from bot.features.exports import files
from bot.features.exports.reading import Row
from bot.features.rolls.actions import DiceRolled
from bot.runtime import paced_json
from bot.runtime.threads import drain, give_way, in_thread
from bot.store import raw_history
from bot.store.context import CampaignContext
from bot.store.history import History
from bot.store.packing import unpack
from bot.store.seals import Seal, Sealed, Unsealed
from bot.ui import rendering
from rules.play import RecordedEvent
from rules.state import Record
from rules.tagged import adapter

# An event may hold more than its post shows, so a log has only these, which verifying needs.
_SAFE_EVENTS = (DiceRolled, Sealed, Unsealed)


async def whole_campaign(ctx: CampaignContext, history: History) -> bytes:
    rows, said = await raw_history.entries(history.connection, ctx.campaign)
    undoable = await raw_history.undo_patches(history.connection, ctx.campaign)
    scenes = await raw_history.thread_titles(history.connection, ctx.campaign.id)

    def write() -> bytes:
        contents = {
            "exported": ctx.now,
            "campaign": _heading(ctx, "next_id", "hidden_draws"),
            "scenes": scenes,
            "records": map(_record, sorted(ctx.everything(), key=lambda each: each.id)),
            "journal": (row | {"told": list(map(_with_defaults, _events(row, said)))} for row in drain(rows)),
            "undo": (row._asdict() | {"patch": paced_json.loads(row.patch)} for row in undoable),
        }
        return files.pack(files.CAMPAIGN, contents)

    return await in_thread(write)


async def log_as_seen(ctx: CampaignContext, history: History) -> bytes:
    rows, said = await raw_history.entries(history.connection, ctx.campaign)

    def write() -> bytes:
        undone = {row["undoes"] for row in rows}
        entries = (_as_seen(ctx, row, _events(row, said), undone=row["seq"] in undone) for row in drain(rows))
        contents = {
            "exported": ctx.now,
            "campaign": _heading(ctx),
            "journal": (entry for entry in entries if entry["told"]),
        }
        return files.pack(files.LOG, contents)

    return await in_thread(write)


def _heading(ctx: CampaignContext, *more: str) -> Row:
    shown = ("name", "system", "ended", "public_entries", "draws", *more)
    return {name: getattr(ctx.campaign, name) for name in shown}


def _record(record: Record) -> Row:
    if isinstance(record, Seal) and not record.opened:
        record = replace(record, secret="")
    return {"kind": record.stored_tag, "state": to_jsonable_python(record)}


def _events(row: Row, said: dict[tuple[int, int], str]) -> list[Row]:
    give_way()
    recorded = enumerate(unpack(row["told"]))
    return [each | {"words": said.get((row["seq"], position), "")} for position, each in recorded]


def _with_defaults(stored: Row) -> Row:
    """Return a stored event with its defaults filled in, or unchanged if it can't be read."""
    try:
        whole: Row = to_jsonable_python(adapter(RecordedEvent).validate_python(stored))
    except (ValueError, KeyError):
        return stored
    return whole


def _as_seen(ctx: CampaignContext, row: Row, stored: list[Row], *, undone: bool) -> Row:
    """Return an entry as the caller may see it, with no counter that reveals how many secrets there are."""
    seals = {id: ctx.get(Seal, int(id)) for id in row["draws"]}
    draw = next((row["draws"][id] for id, seal in seals.items() if seal.hidden and seal.opened), None)
    lines = []
    for recorded in map(adapter(RecordedEvent).validate_python, stored):
        if ctx.sees(recorded.audience):
            line: Row = {
                "text": rendering.render(ctx, recorded, row["member"], live=False, seq=row["seq"]).text
            }
            line |= {"rolls": recorded.rolls} if recorded.rolls else {}
            line |= {"event": recorded.event} if isinstance(recorded.event, _SAFE_EVENTS) else {}
            lines.append(line if recorded.audience is None else line | {"audience": [], "draw": draw})
        if recorded.audience is not None and draw is not None:
            draw += sum(len(roll.faces) for roll in recorded.rolls if not roll.kept)
    return {
        **{name: row[name] for name in ("number", "at", "cause")},
        "undone": undone,
        "draws": {id: start for id, start in row["draws"].items() if not seals[id].hidden},
        "told": [to_jsonable_python(line) for line in lines],
    }
