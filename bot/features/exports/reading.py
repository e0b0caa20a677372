"""From an uploaded file to a campaign's records and rows, with everything checked that can be."""

from collections import deque
from dataclasses import fields
from typing import Annotated, Any, TypeVar

from pydantic import Field
from pydantic_core import to_json

from bot.core.systems import SYSTEMS
from bot.features.exports import files
from bot.runtime.threads import drain
from bot.store.compacting import journal_columns
from bot.store.patches import KEPT, Patch
from rules.errors import Refusal
from rules.play import RecordedEvent
from rules.state import FIRST_SECRET_ID, Record, SecretIds
from rules.value import Value

T = TypeVar("T")

MOST_RECORDS = 50_000
# One record or event. Each bad value in it costs memory until the whole has been refused.
LARGEST_PART = 2**19

Row = dict[str, Any]
# Half of what a column holds, to leave room for play.
Count = Annotated[int, Field(ge=0, lt=2**30)]
Large = Annotated[int, Field(ge=0, lt=2**40)]


class CampaignSummary(Value):
    name: str
    system: str
    ended: bool
    public_entries: Count
    next_id: Count
    draws: Large
    hidden_draws: Large


class Header(Value):
    exported: Large
    campaign: CampaignSummary
    scenes: dict[str, Annotated[str, Field(min_length=1, max_length=100)]]


class JournalRow(Value):
    """A row of the journal, without its events."""

    seq: Count
    number: Count | None
    cause: str
    member: Count | None
    at: Large
    draws: dict[int, Large]
    undoes: Count | None


class Export(Value):
    header: Header
    records: list[Record]
    # Each row as JSON, which is far smaller than its objects, and quicker to free.
    journal: list[bytes]
    words: list[Row]
    patches: list[Patch]


def read(data: bytes) -> Export:
    document = files.unpack(data)
    try:
        return _read(document)
    finally:
        # An upgrade or a refusal leaves the journal whole.
        if isinstance(journal := document.get("journal"), list):
            deque(drain(journal), maxlen=0)


def _read(document: files.Document) -> Export:
    if document["format"] != files.CAMPAIGN:
        raise Refusal("That file is only a log. A GM gets the whole campaign from /campaign export.")
    if not files.is_unchanged(document):
        raise Refusal("That file was changed after it was exported. Use it as /campaign export gave it.")
    document = files.upgraded(document)
    header = _parse(Header, {each.name: document.get(each.name) for each in fields(Header)}, "its heading")
    if header.campaign.system not in SYSTEMS:
        raise files.unreadable("the game that it plays")
    undo = _patches(files.listed(document, "undo"))
    records = _records(files.listed(document, "records"), header.campaign.next_id)
    journal, words = _journal(files.listed(document, "journal"), header.campaign.public_entries)
    return Export(header, records, journal, words, undo)


def _parse(kind: type[T], data: object, what: str) -> T:
    if len(to_json(data)) > LARGEST_PART:
        raise Refusal(f"That export is too large: the most is {LARGEST_PART // 2**10} KB in {what}.")
    return files.parse(kind, data, what)


def _patches(stored: list[Any]) -> list[Patch]:
    """Parse the undo patches. Old ones are pruned only now and then, so there may be more than `KEPT`."""
    if len(stored) > 2 * KEPT:
        raise files.unreadable("what it can undo")
    return [_parse(Patch, each, "what it can undo") for each in stored]


def _records(stored: list[Any], next_id: int) -> list[Record]:
    if len(stored) > MOST_RECORDS:
        raise Refusal(f"That export is too large: the most is {MOST_RECORDS:,} records.")
    records: dict[tuple[str, int], Record] = {}
    for at, each in enumerate(stored, 1):
        what = f"line {at} of its records"
        kind = Record.known.get(str(each.get("kind"))) if isinstance(each, dict) else None
        if kind is None:
            raise files.unreadable(what)
        record = _parse(kind, each.get("state"), what)
        again = records.setdefault((record.table, record.id), record) is not record
        if again or not (0 < record.id < next_id or record.id >= FIRST_SECRET_ID):
            raise files.unreadable(what)
    used = records.get((SecretIds.table, FIRST_SECRET_ID))
    if any(id > (used.last if isinstance(used, SecretIds) else next_id) for _, id in records):
        raise files.unreadable("the ids of its records")
    return sorted(records.values(), key=lambda record: record.id)


def _journal(stored: list[Any], public_entries: int) -> tuple[list[bytes], list[Row]]:
    rows: list[bytes] = []
    numbers: list[int] = []
    words: list[Row] = []
    for seq, each in enumerate(drain(stored), 1):
        what = f"line {seq} of its journal"
        if not isinstance(each, dict):
            raise files.unreadable(what)
        entry = _parse(JournalRow, each | {"told": None}, what)
        events = [_parse(RecordedEvent, recorded, what) for recorded in files.listed(each, "told")]
        if entry.seq != seq:
            raise files.unreadable(what)
        said = enumerate(recorded.words for recorded in events)
        words += [{"seq": seq, "position": position, "text": text} for position, text in said if text]
        rows.append(to_json(vars(entry) | journal_columns(events)))
        if entry.number is not None:
            numbers.append(entry.number)
    if not rows or len(numbers) != public_entries or numbers != list(range(1, len(numbers) + 1)):
        raise files.unreadable("the numbers of its entries")
    return rows, words
