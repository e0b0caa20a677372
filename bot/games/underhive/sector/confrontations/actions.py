"""Agreeing on a battle, reporting one from a tabletop, and the GM's rulings."""

from typing import ClassVar, Literal

from bot.core.requests import Action
from bot.games.underhive import lookup
from bot.games.underhive.sector.confrontations import forms
from bot.store.context import CampaignContext
from rules.errors import Refusal
from rules.play import Event
from rules.underhive.battle.setup.staging import Setup, checked
from rules.underhive.sector import hexes
from rules.underhive.sector.action import confrontations, tabletop
from rules.underhive.sector.records import Confrontation, Manner, Terms, require_turn


class SteppedIn(Event, tag="SteppedIn"):
    spot: str
    terms: Terms


def confrontation_of(ctx: CampaignContext, id: int) -> Confrontation:
    if clash := ctx.find(Confrontation, id):
        return clash
    raise Refusal("That confrontation is from an earlier turn, or was called off. Nothing changed.")


def my_sides(ctx: CampaignContext, clash: Confrontation) -> list[int]:
    """The GM speaks for the authorities and her own gangs."""
    mine = {gang.id for gang in lookup.my_gangs(ctx)}
    return [id for id in clash.sides if id in mine or (ctx.is_gm and hexes.is_npc(ctx, id))]


def require_side(ctx: CampaignContext, clash: Confrontation, gang: int | None) -> None:
    """With no gang, it is the GM's word."""
    if gang is None:
        ctx.require_gm()
    elif gang not in my_sides(ctx, clash):
        raise Refusal(f"That is for {ctx.named(gang)} to say.")


class OfferBattle(Action, tag="OfferBattle"):
    heavy: ClassVar[bool] = True

    confrontation: int
    gang: int | None
    manner: Manner
    scenario: str = Terms.scenario

    def run(self, ctx: CampaignContext) -> None:
        clash = confrontation_of(ctx, self.confrontation)
        terms = Terms(self.manner, checked(Setup(self.scenario)).scenario)
        require_side(ctx, clash, self.gang)
        if self.gang is not None:
            confrontations.offer(ctx, clash, self.gang, terms)
            return
        with ctx.within(require_turn(ctx).scene):
            ctx.emit(SteppedIn(clash.spot, terms))
        confrontations.fight(ctx, clash, terms)


class ReportGame(Action, tag="ReportGame"):
    confrontation: int
    gang: int | None
    winner: int | None
    out: str = ""
    wounds: str = ""
    survival: str = ""
    missed: str = ""

    def run(self, ctx: CampaignContext) -> None:
        clash = confrontation_of(ctx, self.confrontation)
        require_side(ctx, clash, self.gang)
        try:
            fighters = [each for gang in clash.sides for each in confrontations.side(ctx, clash, gang)]
            result = forms.read(fighters, self.winner, self.out, self.wounds, self.survival, self.missed)
            tabletop.report(ctx, clash, self.gang, result)
        except Refusal as refusal:
            typed = "\n".join(filter(None, (self.out, self.wounds, self.survival, self.missed)))
            raise Refusal(f"{refusal}\nYou typed:\n{typed}" if typed else str(refusal)) from None


class WithdrawReport(Action, tag="WithdrawReport"):
    """`choice` is the question that was open when the button was drawn."""

    confrontation: int
    choice: int

    def run(self, ctx: CampaignContext) -> None:
        clash = confrontation_of(ctx, self.confrontation)
        choice = tabletop.waiting(ctx, clash)
        if choice is None or choice.id != self.choice:
            raise Refusal("That report has been answered since, so nothing changed. Open /confront again.")
        if tabletop.reporter(clash, choice) not in my_sides(ctx, clash):
            raise Refusal("Only the gang that made a report can withdraw it.")
        tabletop.withdraw(ctx, clash, choice)


class Overrule(Action, tag="Overrule"):
    """`attacker` is who attacked when the button was drawn, so that a double tap swaps once."""

    confrontation: int
    how: Literal["swap", "call off"]
    attacker: int

    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        clash = confrontation_of(ctx, self.confrontation)
        if clash.attacker != self.attacker:
            raise Refusal("That panel is out of date, so nothing changed. Open it again.")
        confrontations.overrule(ctx, clash, call_off=self.how == "call off")
