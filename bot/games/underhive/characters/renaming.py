"""A player renaming one of her own fighters, from the fighter's sheet."""

from bot.core.dispatch import case_of
from bot.core.requests import Action
from bot.games.underhive import lookup
from bot.games.underhive.context import Context, View
from bot.ui.messages import Form, Page, TextField
from bot.ui.rendering import render_event
from rules import names
from rules.underhive import naming


class RenameFighter(Action, tag="RenameFighter"):
    fighter: int
    name: str = ""

    def run(self, ctx: Context) -> None:
        naming.rename(ctx, lookup.own_fighter(ctx, self.fighter, public=True), self.name)


class AskForName(Page, tag="AskForName"):
    fighter: int

    def show(self, ctx: Context) -> Form:
        fighter = lookup.own_fighter(ctx, self.fighter, public=True)
        box = TextField("name", "New name", fighter.name, required=True, longest=names.LONGEST)
        return Form(f"Rename {fighter.name}", RenameFighter(fighter.id), [box])


@case_of(render_event)
def show_renamed(event: naming.Renamed, view: View) -> str:
    return f"{view.name_before(event.fighter)} is now called **{view.name(event.fighter)}**."
