"""The GM's control of the deck of events."""

from bot.core.requests import Action
from bot.games.underhive import lookup
from bot.games.underhive.context import Context
from rules.errors import Refusal, require_fresh
from rules.underhive.sector.cards.records import is_on
from rules.underhive.sector.deck import drawing
from rules.underhive.sector.records import in_the_turn


class SwitchDeck(Action, tag="SwitchDeck"):
    on: bool

    def run(self, ctx: Context) -> None:
        ctx.require_gm()
        with in_the_turn(ctx):
            drawing.switch(ctx, on=self.on)


class ChooseNextCard(Action, tag="ChooseNextCard"):
    """Choose the next event, turning events on. If the GM also plays, her choice is announced."""

    picked: tuple[str, ...] = ()

    def run(self, ctx: Context) -> None:
        ctx.require_gm()
        require_fresh(len(self.picked), 1)
        card = lookup.entry(self.picked[0], ctx.catalogue.events.values(), "event")
        if not is_on(ctx):
            SwitchDeck(on=True).run(ctx)
        # A secret choice is in no scene, since redrawing the turn's status post would betray it.
        with ctx.privately() if ctx.viewer.all_seeing else in_the_turn(ctx):
            drawing.choose(ctx, card)


class VetoNextCard(Action, tag="VetoNextCard"):
    """Veto the next event, `card`, which the GM was shown. With none drawn yet, this draws one."""

    card: str = ""

    def run(self, ctx: Context) -> None:
        ctx.require_gm()
        if not ctx.viewer.all_seeing:
            raise Refusal(
                "A GM who plays gets no preview, and so has no veto. Choose the next event instead."
            )
        shown = drawing.upcoming(ctx)
        require_fresh(self.card, shown.key if shown else "")
        with ctx.privately():
            drawing.veto(ctx)
