"""Making, changing, saving and deleting a campaign's own fields. None of it is posted."""

import re
from typing import Annotated

import pydantic

from bot.core.requests import Action, SlashOnlyAction, UnknownRequest
from bot.games.underhive.battles.drafts import grids, importing
from bot.games.underhive.battles.drafts.lookup import editable
from bot.games.underhive.battles.drafts.tools import LONGEST_TYPED, TOOLS
from bot.games.underhive.context import Context
from bot.ui.messages import FORM_LIMIT
from rules.errors import Refusal, keeping
from rules.underhive.battle.field import playable
from rules.underhive.battle.field.layout import Field
from rules.underhive.battle.setup import saved_fields, staging
from rules.underhive.sector import grid, hexes

BLANK, BLANK_FIELD = "blank", Field(("." * 20,) * 20)

_Typed = Annotated[str, pydantic.Field(max_length=LONGEST_TYPED)]


class ImportField(SlashOnlyAction, tag="ImportField"):
    heavy = quiet = True

    filename: str
    data: bytes
    name: str = ""
    size: str = ""

    @property
    def wanted_name(self) -> str:
        return self.name or importing.name_from(self.filename)

    def run(self, ctx: Context) -> None:
        ctx.require_gm()
        saved_fields.require_room_for_draft(ctx, ctx.me.id)
        field, image = importing.read(self.filename, self.data, self.size)
        saved_fields.draft(ctx, ctx.me.id, self.wanted_name, field, image)


class PasteField(Action, tag="PasteField"):
    heavy = quiet = True

    name: _Typed = ""
    grid: Annotated[str, pydantic.Field(max_length=FORM_LIMIT)] = ""

    def run(self, ctx: Context) -> None:
        ctx.require_gm()
        with keeping(self.grid):
            field = playable.with_starts(grids.read(self.grid))
            saved_fields.draft(ctx, ctx.me.id, self.name.strip() or "New field", field)


class StartDraft(Action, tag="StartDraft"):
    """Start a draft of a field, from blank ground or from the built-in field whose key is `picked`."""

    heavy = quiet = True

    picked: tuple[str, ...] = ()

    def run(self, ctx: Context) -> None:
        ctx.require_gm()
        key = next(iter(self.picked), BLANK)
        if key != BLANK and key not in saved_fields.built_in():
            raise UnknownRequest
        field = BLANK_FIELD if key == BLANK else staging.built_in_field(key, ctx.now % staging.SEEDS)
        saved_fields.draft(ctx, ctx.me.id, "New field", field)


class EditField(Action, tag="EditField"):
    heavy = quiet = True

    field: int
    tool: str
    where: _Typed = ""

    def run(self, ctx: Context) -> None:
        old = editable(ctx, self.field)
        if self.tool not in TOOLS:
            raise UnknownRequest
        with keeping(self.where):
            saved_fields.change(ctx, old, TOOLS[self.tool].apply(old.field, self.where))


class SaveField(Action, tag="SaveField"):
    quiet = True

    field: int
    name: _Typed = ""
    hexes: _Typed = ""

    def run(self, ctx: Context) -> None:
        old = editable(ctx, self.field)
        typed = re.findall(r"[^\s,;]+", self.hexes)
        if typed and not ctx.all(hexes.Sector):
            raise Refusal("This campaign has no sector map, so leave the hexes empty.")
        spots = dict.fromkeys(hexes.hex_at(ctx, grid.read(each)).spot for each in typed)
        saved_fields.save(ctx, old, self.name, list(spots))


class DeleteField(Action, tag="DeleteField"):
    quiet = True

    field: int

    def run(self, ctx: Context) -> None:
        saved_fields.delete(ctx, editable(ctx, self.field))
