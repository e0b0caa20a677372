"""Refusing records that parse, but that the rules could never have made.

The checksum finds only accidents, so an import is the one way in for a sheet that would break later
commands. A field's bounds and references are declared in its type (`rules.bounds`, `rules.references`).
What rests on several fields is checked here, and by a game in a module of its own.
"""

import base64
import io
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from PIL import Image
from pydantic import ValidationError

from bot.core.dispatch import Case
from bot.core.systems import OWNERS, SYSTEMS
from bot.store import patches
from bot.store.context import CampaignContext
from bot.store.packing import unpack
from bot.store.seals import Seal
from bot.ui import rendering
from bot.ui.rendering import is_scene
from rules.bounds import first_fault
from rules.choices import Choice
from rules.deadlines import Deadline
from rules.errors import Refusal
from rules.play import RecordedEvent
from rules.portraits import Portrait
from rules.references import EntryRef, OnImport, Part, RecordRef, walk
from rules.state import FIRST_SECRET_ID, Record, State
from rules.tagged import adapter
from rules.value import Value

# Says of each field of a record, or of a value inside one, whether it is sound.
Check = Callable[[Any, CampaignContext], Mapping[str, bool]]

# What code raises when it meets parts that contradict each other.
CONTRADICTION_ERRORS = (ArithmeticError, AssertionError, AttributeError, LookupError, TypeError, ValueError)

_CHECKS: dict[type, Check] = {}


def validates(kind: type[Value]) -> Callable[[Check], Case]:
    """Mark a function as the check of this kind and its subclasses."""
    return partial(Case, partial(_CHECKS.__setitem__, kind))


def exist(ctx: CampaignContext, kind: type[Record], *ids: int | None) -> bool:
    return all(id is None or ctx.find(kind, id) for id in ids)


@validates(Record)
def _record(record: Record, ctx: CampaignContext) -> dict[str, bool]:
    return {"history": 0 <= record.scope < ctx.next_id or FIRST_SECRET_ID <= record.scope < 2**31}


@validates(Portrait)
def _portrait(portrait: Portrait, ctx: CampaignContext) -> dict[str, bool]:
    try:
        Image.open(io.BytesIO(base64.b64decode(portrait.image)), formats=["WEBP"])
    except (OSError, ValueError, Image.DecompressionBombError):
        return {"image": False}
    return {}


@validates(Deadline)
def _deadline(deadline: Deadline, ctx: CampaignContext) -> dict[str, bool]:
    return {"scene": deadline.scene is None or is_scene(deadline.scene)}


@validates(Choice)
def _choice(choice: Choice, ctx: CampaignContext) -> dict[str, bool]:
    return {
        "scene": choice.scene is None or is_scene(choice.scene),
        "default": any(option.key == choice.default for option in choice.options),
    }


def validate_records(ctx: CampaignContext, undo: Iterable[patches.Patch]) -> None:
    """Check the campaign as it stands, and as each undo in turn would leave it. This sets its catalogue."""
    _validate(ctx, ctx.everything())
    past = ctx
    for patch in sorted(undo, key=lambda each: -each.seq):
        past = past.fork()
        try:
            patches.revert(past, patch)
        except ValidationError as error:
            raise _edited(f"what entry {patch.seq} would undo", first_fault(error)) from None
        _validate(past, [new for _, new in past.changes() if new])


def _validate(ctx: CampaignContext, records: list[Record]) -> None:
    system = SYSTEMS[ctx.campaign.system]
    system.validate_import(State.of(records, ctx.next_id))
    ctx.catalogue = system.catalogue(ctx)
    for record in records:
        if field := next(faults(record, ctx), None):
            raise _edited(f"{record.stored_tag} {record.id}", field)


def validate_journal(ctx: CampaignContext, rows: Iterable[Mapping[str, Any]]) -> None:
    """Check that the log can render every event."""
    for row in rows:
        line = f"line {row['seq']} of its journal"
        if not all(ctx.find(Seal, int(id)) for id in row["draws"]):
            raise _edited(line, "draws")
        events = unpack(bytes.fromhex(row["told"].removeprefix("\\x")))
        for recorded in map(adapter(RecordedEvent).validate_python, events):
            if recorded.scene is not None and not is_scene(recorded.scene):
                raise _edited(line, "scene")
            try:
                rendering.render(ctx, recorded, row["member"], live=False)
            except (*CONTRADICTION_ERRORS, NotImplementedError, Refusal):
                raise _edited(line, type(recorded.event).__name__) from None


def _edited(about: str, field: str) -> Refusal:
    return Refusal(
        f"That export has been edited: no game could give {about} its {field}. Nothing was imported."
    )


def faults(record: Record, ctx: CampaignContext) -> Iterator[str]:
    """Name the fields of a record that are not sound."""
    # A record inside another is an old copy or a draft, which need not fit the campaign.
    for part in walk(record, skip=(Record,)):
        if part.mark:
            if not _is_sound(part, ctx):
                yield part.path[0]
            continue
        if OWNERS.get(type(part.value)) not in (None, ctx.campaign.system):
            yield "kind"
        for check in filter(None, map(_CHECKS.get, reversed(type(part.value).__mro__))):
            yield from (field for field, sound in check(part.value, ctx).items() if not sound)


def _is_sound(part: Part, ctx: CampaignContext) -> bool:
    match part.mark:
        case RecordRef(may_be_blank=True) | EntryRef(may_be_blank=True) if not part.value:
            return True
        case RecordRef(tag=tag) if tag:
            return part.value in ctx.derived(Record.known[tag], addresses)
        case EntryRef(section=section, loose=False):
            return part.value in getattr(ctx.catalogue, section)
        case OnImport(accepts=accepts):
            return accepts(part.value)
    return True


def addresses(records: Collection[Record]) -> set[int | str]:
    return {each.address for each in records}
