"""Rolls that name a sheet's numbers or a saved roll."""

from collections.abc import Mapping

from bot.features.registry import cast_of
from bot.store.context import CampaignContext
from rules.audience import Audience
from rules.dice.notation.substitution import Substitution
from rules.errors import Refusal
from rules.names import fold
from rules.references import name_of
from rules.state import Record
from rules.things.records import Macro


def macros_of(ctx: CampaignContext) -> list[Macro]:
    """Return the caller's saved rolls, and then those for everyone that hers don't override."""
    me = ctx.member.id if ctx.member else None
    usable = (each for each in ctx.all(Macro) if each.author == me or each.readers is None)
    found: dict[str, Macro] = {}
    for each in sorted(usable, key=lambda each: each.author != me):
        found.setdefault(fold(each.name), each)
    return list(found.values())


class NamedRoll:
    """A roll as plain notation in `text`, which replays without the sheet. `note` says what was put in.

    `character` is None for the caller's own, and 0 for a speaker with no sheet.
    """

    def __init__(self, ctx: CampaignContext, typed: str, character: int | str | None) -> None:
        self._ctx, self._ref = ctx, character
        self._character: Record | None = None
        self._numbers: Mapping[str, int] | None = None
        self._no_sheet = ""
        done = Substitution(self._read_sheet, {each.name: each.dice for each in macros_of(ctx)})
        try:
            self.text = done.apply(typed)
        except Refusal as refusal:
            raise Refusal(f"{refusal} {self._no_sheet}".strip()) from refusal
        # Who may see the roll, which gives the numbers away.
        self.audience: Audience = cast_of(ctx).audience(self._character) if done.used else None
        values = ", ".join(f"{name} {value}" for name, value in done.used.items())
        parts = [typed] if done.macros_used else []
        parts += [f"{name_of(self._character)}: {values}"] if values else []
        self.note = " · ".join((*parts, *done.notes))

    def _read_sheet(self) -> Mapping[str, int]:
        if self._numbers is None:
            self._numbers = {}
            cast = cast_of(self._ctx)
            try:
                if self._ref == 0:
                    raise Refusal("this speaker has none.")
                # On a copy, since finding someone for a GM is announced.
                self._character = cast.playable(self._ctx.fork(), self._ref)
                if not self._ctx.sees(cast.audience(self._character)):
                    raise Refusal(f"You can't see {name_of(self._character)}'s numbers.")
                self._numbers = cast.numbers(self._ctx, self._character)
            except Refusal as refusal:
                self._no_sheet = f"No sheet was read: {refusal}"
        return self._numbers
