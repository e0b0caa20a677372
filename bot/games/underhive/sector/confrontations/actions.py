"""Agreeing on a battle, reporting one from a tabletop, and the GM's rulings."""

from typing import Literal

from bot.core.requests import Action
from bot.games.underhive import lookup
from bot.games.underhive.context import Context
from bot.games.underhive.sector.confrontations import forms
from rules.errors import Refusal, StaleButton, require_fresh
from rules.play import Event
from rules.underhive.battle.setup.staging import Setup, checked
from rules.underhive.records import Fighter
from rules.underhive.sector import hexes
from rules.underhive.sector.action import confrontations, tabletop
from rules.underhive.sector.records import Confrontation, Manner, Terms, require_turn


class SteppedIn(Event, tag="SteppedIn"):
    spot: str
    terms: Terms


def confrontation_of(ctx: Context, id: int) -> Confrontation:
    if confrontation := ctx.find(Confrontation, id):
        return confrontation
    raise StaleButton("for a confrontation that is from an earlier turn, or was called off")


def my_sides(ctx: Context, confrontation: Confrontation) -> list[int]:
    """Return the sides that the caller may act for. A GM has the authorities and NPC gangs."""
    mine = {gang.id for gang in lookup.my_gangs(ctx)}
    return [id for id in confrontation.sides if id in mine or (ctx.is_gm and hexes.is_npc(ctx, id))]


def own_confrontation(ctx: Context, id: int, gang: int | None) -> Confrontation:
    """Return a confrontation if the caller may act in it for the gang or, with none, is a GM."""
    confrontation = confrontation_of(ctx, id)
    if gang is None:
        ctx.require_gm()
    elif gang not in my_sides(ctx, confrontation):
        raise Refusal(f"That is for {ctx.named(gang)} to say.")
    return confrontation


def fighters_by_side(ctx: Context, confrontation: Confrontation) -> dict[int, list[Fighter]]:
    return {gang: confrontations.side(ctx, confrontation, gang) for gang in confrontation.sides}


class OfferBattle(Action, tag="OfferBattle"):
    heavy = True

    confrontation: int
    gang: int | None
    manner: Manner
    scenario: str = Terms.scenario

    def run(self, ctx: Context) -> None:
        confrontation = own_confrontation(ctx, self.confrontation, self.gang)
        terms = Terms(self.manner, checked(Setup(self.scenario)).scenario)
        if self.gang is not None:
            confrontations.offer(ctx, confrontation, self.gang, terms)
            return
        with ctx.within(require_turn(ctx).scene):
            ctx.emit(SteppedIn(confrontation.spot, terms))
        confrontations.fight(ctx, confrontation, terms)


class ReportGame(Action, tag="ReportGame"):
    confrontation: int
    gang: int | None
    winner: int | None
    out: str = ""
    wounds: str = ""
    survival: str = ""
    missed: str = ""
    fallen: tuple[int, ...] = ()
    absent: tuple[int, ...] = ()

    def run(self, ctx: Context) -> None:
        confrontation = own_confrontation(ctx, self.confrontation, self.gang)
        fighters = [each for side in fighters_by_side(ctx, confrontation).values() for each in side]
        out = forms.named(fighters, self.fallen, self.out)
        missed = forms.named(fighters, self.absent, self.missed)
        result = forms.read(fighters, self.winner, out, missed, self.wounds, self.survival)
        tabletop.report(ctx, confrontation, self.gang, result)


class WithdrawReport(Action, tag="WithdrawReport"):
    """Withdraw a tabletop report. `choice` is the question that was open when the button was drawn."""

    confrontation: int
    choice: int

    def run(self, ctx: Context) -> None:
        confrontation = confrontation_of(ctx, self.confrontation)
        choice = tabletop.waiting(ctx, confrontation)
        require_fresh(self.choice, choice and choice.id, "for an answered report", "Open /confront again.")
        assert choice is not None
        if tabletop.reporter(confrontation, choice) not in my_sides(ctx, confrontation):
            raise Refusal("Only the gang that made a report can withdraw it.")
        tabletop.withdraw(ctx, confrontation, choice)


class Overrule(Action, tag="Overrule"):
    """Swap a confrontation's sides, or call it off. `attacker` is as drawn, so a double tap swaps once."""

    confrontation: int
    how: Literal["swap", "call off"]
    attacker: int

    def run(self, ctx: Context) -> None:
        ctx.require_gm()
        confrontation = confrontation_of(ctx, self.confrontation)
        require_fresh(self.attacker, confrontation.attacker, remedy="Open the panel again.")
        confrontations.overrule(ctx, confrontation, call_off=self.how == "call off")
