"""/notes: a character's own items, conditions, biography and notes, none of which changes a rule."""

import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from discord import app_commands

from bot.core.dispatch import case_of
from bot.core.requests import Action, Ref, SlashOnlyAction
from bot.delivery.interactions import respond
from bot.features.cast_options import Anyone
from bot.features.registry import cast_of
from bot.store.context import CampaignContext
from bot.ui.matching import match_text
from bot.ui.messages import Button, Form, Message, Page, TextField, lines
from bot.ui.options import Interaction
from bot.ui.rendering import RenderContext, render_event
from bot.ui.text import escape
from rules import names
from rules.audience import Audience
from rules.errors import Refusal, Unchanged, keeping, require_fresh
from rules.play import Event
from rules.references import name_of, player_of
from rules.state import Record
from rules.things.records import CharacterNotes, notes_on

Part = Literal["items", "conditions", "biography", "notes"]
LONGEST = 2000


class _Wording(NamedTuple):
    label: str
    added: str
    removed: str = ""


PARTS: dict[Part, _Wording] = {
    "items": _Wording("Items, one to a line", "gains", "no longer has"),
    "conditions": _Wording("Conditions, one to a line", "is now", "is no longer"),
    "biography": _Wording("Biography, for all who can read the sheet", "adds to the biography:"),
    "notes": _Wording("Notes, for you and the GM alone", "notes:"),
}
_LISTS: tuple[Part, ...] = ("items", "conditions")


class Noted(Event, tag="CharacterNoted"):
    """A line, which is the words, was added to or removed from a part. With no words, the part changed."""

    subject: int
    part: Part
    added: bool


@case_of(render_event)
def show_noted(event: Noted, view: RenderContext) -> str:
    wording = PARTS[event.part]
    if not view.words:
        return f"{view.name(event.subject)}'s {event.part} changed."
    verb = wording.added if event.added else wording.removed
    what = view.words if verb.endswith(":") else f"**{view.words}**."
    return f"{view.name(event.subject)} {verb} {what}"


def _audience(ctx: CampaignContext, character: Record, part: Part) -> Audience:
    """Return who may read a part of a character's notes.

    Conditions are public, and notes private. The rest follows her sheet, but an NPC's is the GM's.
    """
    player = player_of(character)
    if part == "notes" or (player is None and part != "conditions"):
        return (player,) if player else ()
    return None if part == "conditions" else cast_of(ctx).audience(character)


def _lines(ctx: CampaignContext, character: Record, part: Part) -> list[str]:
    notes = notes_on(ctx, character.id)
    return list(filter(None, getattr(notes, part))) if notes else []


def _may_read(ctx: CampaignContext, character: Record, part: Part) -> bool:
    return ctx.sees(_audience(ctx, character, part)) or (ctx.is_gm and player_of(character) is None)


def _may_write(ctx: CampaignContext, character: Record, part: Part) -> bool:
    own = ctx.member is not None and player_of(character) == ctx.member.id
    return (own or ctx.is_gm) and _may_read(ctx, character, part)


def _character(ctx: CampaignContext, ref: Ref | None, *to_write: Part) -> Record:
    cast = cast_of(ctx)
    found: Record = cast.playable(ctx, None) if ref is None else cast.find(ctx, ref)
    if not all(_may_write(ctx, found, part) for part in to_write):
        raise Refusal(f"Those are {name_of(found)}'s, and not yours to change.")
    return found


def _write(ctx: CampaignContext, character: Record, part: Part, new: Sequence[str]) -> None:
    if (length := len("\n".join(new))) > LONGEST:
        raise Refusal(f"The {part} can have up to {LONGEST:,} characters, and that makes {length:,}.")
    old = _lines(ctx, character, part)
    if list(new) == old:
        raise Unchanged
    notes = notes_on(ctx, character.id) or CharacterNotes(ctx.new_secret_id(), character.id, character.id)
    ctx.put(replace(notes, **{part: tuple(new)}))  # type: ignore[arg-type]
    gained, lost = Counter(new) - Counter(old), Counter(old) - Counter(new)
    audience, first = _audience(ctx, character, part), len(ctx.events)
    with ctx.among(None if audience is None else (*audience, ctx.me.id)):
        for line in lost.elements() if part in _LISTS else ():
            ctx.emit(Noted(character.id, part, added=False), words=line)
        for line in gained.elements():
            ctx.emit(Noted(character.id, part, added=True), words=line)
        if part not in _LISTS or not (gained or lost):
            # Prose is logged, which is how erasure knows whose it is, but only the change is posted.
            ctx.emit(Noted(character.id, part, added=False))
            ctx.post_only(lambda each: not each.words, since=first)


class ChangeNotes(SlashOnlyAction, tag="ChangeNotes"):
    character: str | None
    item: str
    condition: str
    remove: str

    def run(self, ctx: CampaignContext) -> None:
        typed: dict[Part, str] = {"items": self.item, "conditions": self.condition}
        added = {part: line for part, text in typed.items() if (line := names.tidy(text))}
        character = _character(ctx, self.character, *(_LISTS if self.remove else added))
        if not added and not self.remove:
            raise Unchanged
        with keeping("\n".join(added.values())):
            if self.remove:
                held = {line: part for part in _LISTS for line in _lines(ctx, character, part)}
                line = match_text(self.remove, held, "item or condition")
                left = _lines(ctx, character, held[line])
                left.remove(line)
                _write(ctx, character, held[line], left)
            for part, line in added.items():
                _write(ctx, character, part, [*_lines(ctx, character, part), line])


class RewriteNotes(Action, tag="RewriteNotes"):
    character: int
    part: Part
    seen: int
    text: str = ""

    def run(self, ctx: CampaignContext) -> None:
        character = _character(ctx, self.character, self.part)
        with keeping(self.text):
            require_fresh(self.seen, _checksum(_lines(ctx, character, self.part)), remedy="Open it again.")
            _write(ctx, character, self.part, list(filter(None, map(names.tidy, self.text.splitlines()))))


def _checksum(text: Sequence[str]) -> int:
    return zlib.crc32(repr(text).encode())


class AskForNotes(Page, tag="AskForNotes"):
    character: int
    part: Part

    def show(self, ctx: CampaignContext) -> Form:
        character = _character(ctx, self.character, self.part)
        old = _lines(ctx, character, self.part)
        box = TextField("text", PARTS[self.part].label, "\n".join(old), longest=LONGEST)
        return Form(name_of(character), RewriteNotes(character.id, self.part, _checksum(old)), [box])


def sheet_lines(ctx: CampaignContext, character: Record, parts: Sequence[Part] = _LISTS) -> list[str]:
    """Return the lines that go at the foot of a sheet, as far as the caller may read them."""
    return [
        f"**{part.title()}** " + (" · " if part in _LISTS else "\n").join(map(escape, written))
        for part in parts
        if (written := _lines(ctx, character, part)) and _may_read(ctx, character, part)
    ]


class ShowNotes(Page, tag="ShowNotes"):
    character: Ref | None

    def show(self, ctx: CampaignContext) -> Message:
        character = _character(ctx, self.character)
        written = sheet_lines(ctx, character, list(PARTS)) or ["Nothing is written here."]
        editable = (part for part in PARTS if _may_write(ctx, character, part))
        buttons = [Button(part.title(), AskForNotes(character.id, part)) for part in editable]
        return Message(lines(f"## {escape(name_of(character))}", written), buttons)


@app_commands.command(description="See or write a character's own items, conditions, biography and notes")
@app_commands.guild_only
@app_commands.describe(
    character="Who, if not your own",
    item="Add an item, in your own words",
    condition="Add a condition, which everyone sees",
    remove="Take away an item or a condition",
)
async def notes(
    interaction: Interaction,
    character: Anyone | None = None,
    item: str = "",
    condition: str = "",
    remove: str = "",
) -> None:
    if item or condition or remove:
        await respond(interaction, ChangeNotes(character, item, condition, remove))
    else:
        await respond(interaction, ShowNotes(character))
