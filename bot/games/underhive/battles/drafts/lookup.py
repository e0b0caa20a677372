"""Finding a field by its name or id, among those that the caller may know of."""

from dataclasses import replace
from typing import NamedTuple

from bot.games.underhive.context import Context
from bot.ui.matching import match
from rules.errors import Refusal
from rules.names import fold
from rules.underhive.battle.setup import saved_fields
from rules.underhive.battle.setup.saved_fields import SavedField
from rules.underhive.battle.setup.staging import SAVED, Setup


class FieldOption(NamedTuple):
    name: str
    key: str
    saved: int | None = None


def saved_and_drafts(ctx: Context) -> list[SavedField]:
    """Return the saved fields and the caller's own drafts."""
    mine = ctx.member.id if ctx.member else None
    return [each for each in ctx.all(SavedField) if each.drafter in (None, mine)]


def editable(ctx: Context, ref: int | str) -> SavedField:
    ctx.require_gm()
    if isinstance(ref, str):
        return match(ref, saved_and_drafts(ctx), "field")
    if found := next((each for each in saved_and_drafts(ctx) if each.id == ref), None):
        return found
    raise Refusal("That field is no longer there. See the others with /field edit.")


def field_options(ctx: Context) -> list[FieldOption]:
    """Return every field that a battle can be fought on, the campaign's own first."""
    own = [FieldOption(each.name, SAVED, each.id) for each in saved_fields.saved(ctx)]
    return own + [FieldOption(name, key) for key, name in saved_fields.built_in().items()]


def with_field(ctx: Context, setup: Setup) -> Setup:
    """Return a setup whose field was typed as a name, with that field's key."""
    if not setup.field or setup.field in saved_fields.built_in():
        return replace(setup, saved=None)
    drafts = (each.name for each in saved_and_drafts(ctx) if each.drafter is not None)
    if fold(setup.field) in {*map(fold, drafts)} - {fold(each.name) for each in field_options(ctx)}:
        raise Refusal("That field is still a draft. Open it with /field edit, and press Save.")
    chosen = match(setup.field, field_options(ctx), "field")
    return replace(setup, field=chosen.key, saved=chosen.saved)
