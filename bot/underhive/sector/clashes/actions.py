"""Agreeing on a battle, reporting one from a tabletop, and the GM's rulings."""

from typing import ClassVar, Literal

from bot.requests import Action
from bot.store.visit import Visit
from bot.underhive import lookup
from bot.underhive.sector.clashes import forms
from rules.errors import Refusal
from rules.play import Event
from rules.underhive.battle.setup.staging import Setup, checked
from rules.underhive.sector import hexes
from rules.underhive.sector.action import confrontations, tabletop
from rules.underhive.sector.records import Confrontation, Manner, Terms, require_turn


class SteppedIn(Event):
    spot: str
    terms: Terms


def clash_of(visit: Visit, id: int) -> Confrontation:
    if clash := visit.find(Confrontation, id):
        return clash
    raise Refusal("That confrontation is from an earlier turn, or was called off. Nothing changed.")


def my_sides(visit: Visit, clash: Confrontation) -> list[int]:
    """The GM speaks for the authorities and her own gangs."""
    mine = {gang.id for gang in lookup.my_gangs(visit)}
    return [id for id in clash.sides if id in mine or (visit.is_gm and hexes.is_npc(visit, id))]


def require_side(visit: Visit, clash: Confrontation, gang: int | None) -> None:
    """With no gang, it is the GM's word."""
    if gang is None:
        visit.require_gm()
    elif gang not in my_sides(visit, clash):
        raise Refusal(f"That is for {visit.named(gang)} to say.")


class OfferBattle(Action):
    heavy: ClassVar[bool] = True

    confrontation: int
    gang: int | None
    manner: Manner
    scenario: str = Terms.scenario

    def run(self, visit: Visit) -> None:
        clash = clash_of(visit, self.confrontation)
        terms = Terms(self.manner, checked(Setup(self.scenario)).scenario)
        require_side(visit, clash, self.gang)
        if self.gang is not None:
            confrontations.offer(visit, clash, self.gang, terms)
            return
        with visit.within(require_turn(visit).scene):
            visit.tell(SteppedIn(clash.spot, terms))
        confrontations.fight(visit, clash, terms)


class ReportGame(Action):
    confrontation: int
    gang: int | None
    winner: int | None
    out: str = ""
    wounds: str = ""
    survival: str = ""
    missed: str = ""

    def run(self, visit: Visit) -> None:
        clash = clash_of(visit, self.confrontation)
        require_side(visit, clash, self.gang)
        try:
            fighters = [each for gang in clash.sides for each in confrontations.side(visit, clash, gang)]
            result = forms.read(fighters, self.winner, self.out, self.wounds, self.survival, self.missed)
            tabletop.report(visit, clash, self.gang, result)
        except Refusal as refusal:
            typed = "\n".join(filter(None, (self.out, self.wounds, self.survival, self.missed)))
            raise Refusal(f"{refusal}\nYou typed:\n{typed}" if typed else str(refusal)) from None


class WithdrawReport(Action):
    """`choice` is the question that was open when the button was drawn."""

    confrontation: int
    choice: int

    def run(self, visit: Visit) -> None:
        clash = clash_of(visit, self.confrontation)
        choice = tabletop.waiting(visit, clash)
        if choice is None or choice.id != self.choice:
            raise Refusal("That report has been answered since, so nothing changed. Open /confront again.")
        if tabletop.reporter(clash, choice) not in my_sides(visit, clash):
            raise Refusal("Only the gang that made a report can withdraw it.")
        tabletop.withdraw(visit, clash, choice)


class Overrule(Action):
    """`attacker` is who attacked when the button was drawn, so that a double tap swaps once."""

    confrontation: int
    how: Literal["swap", "call off"]
    attacker: int

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        clash = clash_of(visit, self.confrontation)
        if clash.attacker != self.attacker:
            raise Refusal("That panel is out of date, so nothing changed. Open it again.")
        confrontations.overrule(visit, clash, call_off=self.how == "call off")
