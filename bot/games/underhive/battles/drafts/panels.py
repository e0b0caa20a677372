"""The private panels and forms with which a GM drafts a field."""

from bot.core.dispatch import case_of
from bot.core.requests import Ref, UnknownRequest
from bot.games.underhive.battles.drafts import actions, lookup
from bot.games.underhive.battles.drafts.preview import FieldPreview
from bot.games.underhive.battles.drafts.tools import LONGEST_TYPED, TOOLS
from bot.games.underhive.context import Context, View
from bot.ui.messages import (
    FORM_LIMIT,
    Button,
    Form,
    Message,
    Page,
    Select,
    SelectOption,
    Style,
    TextField,
    lines,
)
from bot.ui.rendering import render_event, render_reply
from bot.ui.text import clip, count, escape, listing, small
from rules import names
from rules.underhive.battle.setup import saved_fields
from rules.underhive.battle.setup.saved_fields import OwnFieldChanged, SavedField
from rules.underhive.sector.hexes import Sector

KEY = "An orange bar is a shut door, and green posts an open one. A struck-out square can't be reached."


def _status(saved: SavedField) -> str:
    if saved.drafter is not None:
        return "A draft"
    return f"Saved, and tied to {listing(saved.spots)}" if saved.spots else "Saved"


def _panel(ctx: Context, saved: SavedField, news: str = "") -> Message:
    field, backdrop, is_draft = saved.field, saved_fields.backdrop_of(ctx, saved), saved.drafter is not None
    doors = sum(kind != "wall" for kind in field.barriers.values())
    text = lines(
        f"### {escape(saved.name)}",
        f"{_status(saved)}. {field.width} by {field.depth} squares, with {count(doors, 'door')}.",
        news,
        "It is private until you save it." if is_draft else "Choose it in /battle start, under `field`.",
        small(KEY),
    )
    tools = [SelectOption(key, it.name) for key, it in TOOLS.items()]
    label, style = ("Save", Style.GO) if is_draft else ("Name and hexes", Style.PLAIN)
    controls: list[Button | Select] = [
        Select("Add or change", AskWhere(saved.id), tools),
        Button(label, AskName(saved.id), style),
        Button("All fields", ShowOwnFields()),
        Button("Delete", actions.DeleteField(saved.id), Style.DANGER),
    ]
    return Message(text, controls, FieldPreview(field, backdrop.image if backdrop else ""))


def _listing(ctx: Context, news: str = "") -> Message:
    fields = [SelectOption(it.id, it.name, _status(it)) for it in lookup.saved_and_drafts(ctx)]
    starts = {actions.BLANK: "Blank ground"} | saved_fields.built_in()
    text = lines(
        news,
        "### Your own fields",
        f"{len(saved_fields.saved(ctx))} of {saved_fields.MOST_SAVED} are saved.",
        small("To bring in a Universal VTT file or a picture, use /field import."),
    )
    controls: list[Button | Select] = [
        Select("Open a field", ShowOwnFields(), fields),
        Select("Start a draft from", actions.StartDraft(), [SelectOption(*each) for each in starts.items()]),
        Button("Paste a grid", AskGrid()),
    ]
    return Message(text, controls)


class ShowOwnFields(Page, tag="ShowOwnFields"):
    field: Ref | None = None
    picked: tuple[int, ...] = ()

    def show(self, ctx: Context) -> Message:
        ctx.require_gm()
        ref = next(iter(self.picked), self.field)
        return _listing(ctx) if ref is None else _panel(ctx, lookup.editable(ctx, ref))


class AskGrid(Page, tag="AskGrid"):
    name: str = ""

    def show(self, ctx: Context) -> Form:
        ctx.require_gm()
        fields = [
            TextField("name", "Name", self.name, longest=names.LONGEST),
            TextField("grid", "Rows of: . ground # wall D door o X cover", "", True, FORM_LIMIT),
        ]
        return Form("Paste a grid", actions.PasteField(), fields)


class AskWhere(Page, tag="AskWhere"):
    field: int
    picked: tuple[str, ...] = ()

    def show(self, ctx: Context) -> Form:
        saved, key = lookup.editable(ctx, self.field), next(iter(self.picked), "")
        if key not in TOOLS:
            raise UnknownRequest
        where = TextField("where", TOOLS[key].prompt, longest=LONGEST_TYPED)
        return Form(TOOLS[key].name, actions.EditField(saved.id, key), [where])


class AskName(Page, tag="AskFieldName"):
    field: int

    def show(self, ctx: Context) -> Form:
        saved = lookup.editable(ctx, self.field)
        fields = [TextField("name", "Name", saved.name, required=True, longest=names.LONGEST)]
        if ctx.all(Sector):
            label = "Hexes that are fought over on it, like: C4"
            fields.append(TextField("hexes", label, ", ".join(saved.spots)))
        return Form("Save this field", actions.SaveField(saved.id), fields)


@case_of(render_reply)
def reply_to_import(action: actions.ImportField | actions.PasteField, ctx: Context) -> Message:
    made = lookup.saved_and_drafts(ctx)[-1]
    asked = names.tidy(action.wanted_name if isinstance(action, actions.ImportField) else action.name)
    renamed = (
        f"Another field answers to **{escape(asked)}**, so this one has a number. Save lets you rename it."
    )
    return _panel(ctx, made, renamed if asked and asked != made.name else "")


@case_of(render_reply)
def reply_to_start_draft(action: actions.StartDraft, ctx: Context) -> Message:
    return _panel(ctx, lookup.saved_and_drafts(ctx)[-1])


@case_of(render_reply)
def reply_to_edit_field(action: actions.EditField, ctx: Context) -> Message:
    news = f"**{TOOLS[action.tool].name}:** {escape(clip(names.tidy(action.where), 200)) or 'none'}"
    return _panel(ctx, ctx.get(SavedField, action.field), news)


@case_of(render_reply)
def reply_to_save_field(action: actions.SaveField, ctx: Context) -> Message:
    return _panel(ctx, ctx.get(SavedField, action.field))


@case_of(render_reply)
def reply_to_delete_field(action: actions.DeleteField, ctx: Context) -> Message:
    return _listing(ctx, "Deleted. /gm undo brings it back.")


@case_of(render_event)
def show_own_field_changed(event: OwnFieldChanged, view: View) -> str:
    name = f"the field {view.words}" if view.words else "a field"
    return "" if view.live else f"{view.author} {event.how} {name}."
