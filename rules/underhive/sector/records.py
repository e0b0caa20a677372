"""Campaign turns, and each gang's orders in them."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import field
from typing import Any, Literal, TypeGuard

from rules.bounds import Count, Moment, Positive, Signed
from rules.errors import Refusal
from rules.play import Event, Play
from rules.references import Id, Prose, SafeText
from rules.state import Record, State
from rules.underhive.keys import Spot
from rules.underhive.records import Fighter
from rules.value import Value

Phase = Literal["assessment", "movement", "action", "consolidation"]
Errand = Literal["stay", "work", "rarities", "recruit", "explore", "forage"]
Journey = Literal["move", "maglev", "scout", "claim", "assault"]
Task = Literal[Errand, Journey]
Manner = Literal["mapped", "freeform", "autopilot"]
Routine = Literal["hold", "expand", "repeat"]

JOURNEYS: tuple[Journey, ...] = ("move", "maglev", "scout", "claim", "assault")
PHASES: tuple[Phase, ...] = ("assessment", "movement", "action", "consolidation")


class Turn(Record, tag="Turn"):
    """A campaign turn. `opened_at` and `opened_by` are of the present phase, with None for the clock."""

    table = "turns"

    number: Positive
    phase: Phase
    opened_at: Moment
    opened_by: Id | None = None
    over: bool = False
    # The seconds that were left when the GM turned the clock off.
    left: Signed | None = None
    # Action has run past its deadline, to give a tabletop report its time.
    overtime: bool = False
    # A phase that stays open until its deadline or the GM's word, even if every gang is done.
    held: Phase | None = None

    @property
    def scene(self) -> str:
        return f"turn:{self.id}"

    @property
    def live_scene(self) -> str | None:
        return None if self.over else self.scene


class Order(Value):
    task: Task
    to: Spot = ""


class Report(Value):
    """A gang's books for one turn. Each line is a worker, a kind of territory, and what it brought in.

    The lines and the extras add up to `income`. `credits` is what the gang had once `profit` was banked.
    """

    lines: tuple[tuple[Id, SafeText, int], ...]
    income: int
    extras: dict[SafeText, int]
    # Those who were sent to work, and came back with nothing: they went Out, or had nowhere to go.
    idle: tuple[Id, ...]
    # The gang's hexes that had a rival in them.
    occupied: tuple[Spot, ...]
    mouths: int = 0
    profit: int = 0
    credits: int = 0


class Orders(Record, tag="Orders"):
    """A gang's orders for one turn, and what came of them. Having any counts as answering Assessment."""

    table = "orders"
    parent_field = "gang"

    turn: Id
    gang: Id
    tasks: dict[Id, Order] = field(default_factory=dict)
    note: Prose = ""
    # Some of them were given in secret, and so are posted when Assessment closes.
    sealed: bool = False
    # Fighters whose own player, who is not the boss, has given them their orders.
    firm: tuple[Id, ...] = ()
    # Rises with each change to any gang's orders, and so gives the order of play.
    stamp: int = 0
    # Made from its standing orders.
    away: bool = False
    # The last phase that the gang has said it is done with.
    done: Phase | None = None
    # The D12 result of a gang that gave no word, and whether Rumors has yet to help it.
    absence: SafeText = ""
    forewarned: bool = False
    report: Report | None = None
    # What else came of working its territory: recruits, accidents, hunger.
    news: tuple[Event, ...] = ()
    # The gang came into play after Assessment had closed.
    late: bool = False
    # Each hex that its fighters left in Movement, and where they went.
    moved: tuple[tuple[Spot, Spot], ...] = ()

    @property
    def answered_only(self) -> bool:
        """Whether the gang has left a note or said that it is done, and has given no fighter an order."""
        return not self.tasks and bool(self.note or self.done)


class Away(Record, tag="Away"):
    """A gang's standing orders, good until the end of turn `until`, or else until it is back."""

    parent_field = "gang"
    gang: Id
    routine: Routine
    autopilot: bool = False
    until: Count | None = None


class Terms(Value):
    manner: Manner = "mapped"
    scenario: SafeText = "gang_fight"


class Confrontation(Record, tag="Confrontation"):
    """Two gangs at odds over a hex. It lasts for one turn."""

    spot: Spot
    attacker: Id
    defender: Id
    # Each way that a side has offered to fight it out.
    offers: tuple[tuple[Id, Terms], ...] = ()
    # A straight fight was offered by the defender, or begun, in good time. The attacker must play it.
    challenged: bool = False
    battle: Id | None = None
    over: bool = False
    winner: Id | None = None
    # The attacker did not play, so this turn does not count towards its claim.
    ducked: bool = False
    # Sides that disputed a report, with no ruling or result since. No claim on the hex counts this turn.
    disputed_by: tuple[Id, ...] = ()
    # Sides that took back a report of their own defeat, or a disputed one, with no result since.
    withdrawn_by: tuple[Id, ...] = ()

    @property
    def sides(self) -> tuple[int, int]:
        return self.attacker, self.defender

    def foe_of(self, gang: int) -> int:
        return self.defender if gang == self.attacker else self.attacker


def is_journey(task: Task) -> TypeGuard[Journey]:
    return task in JOURNEYS


def unsettled(state: State) -> list[Confrontation]:
    return [each for each in state.all(Confrontation) if not each.over]


def away_of(state: State, gang: int) -> Away | None:
    return state.first_under(Away, gang)


def current_turn(state: State) -> Turn | None:
    """Return the turn that is under way, or None in story play."""
    return next((turn for turn in state.all(Turn) if not turn.over), None)


def next_turn_number(state: State) -> int:
    return max((turn.number for turn in state.all(Turn)), default=0) + 1


def require_turn(state: State) -> Turn:
    if turn := current_turn(state):
        return turn
    raise Refusal(
        "This campaign is in story play, with no turns. Use /downtime, or ask the GM to /gm advance."
    )


def in_the_turn(game: Play[Any]) -> AbstractContextManager[None]:
    """Set the events of a block in this turn's thread, if there are turns."""
    return game.within(turn.scene if (turn := current_turn(game)) else None)


def orders_of(state: State, gang: int) -> Orders | None:
    turn, given = current_turn(state), state.under(Orders, gang)
    return given[-1] if turn and given and given[-1].turn == turn.id else None


def orders_of_the_rest(state: State, gang: int, fighters: Iterable[Fighter]) -> dict[int, Order]:
    """Return this turn's orders to all of a gang but these fighters."""
    given, ids = orders_of(state, gang), {each.id for each in fighters}
    return {id: order for id, order in given.tasks.items() if id not in ids} if given else {}


def orders_for(state: State, gang: int) -> Orders:
    """Return a gang's orders for this turn, or else blank ones that have yet to be stored."""
    turn = require_turn(state)
    return orders_of(state, gang) or Orders(state.new_id(), turn.id, gang, late=turn.phase != "assessment")
