"""Orders given ahead: a plan for the next turns, and standing orders for every reaction."""

from dataclasses import replace
from typing import Annotated, Literal

from rules.bounds import Count, Positive
from rules.references import EntryRef, Id, SafeText
from rules.state import Record, State
from rules.underhive.battle.field.squares import Square
from rules.underhive.keys import LooseItemKey
from rules.underhive.records import Fighter
from rules.value import Value

Act = Literal["wait", "shoot", "charge", "power", "hide", "overwatch", "use", "flee", "auto", "search"]
Pick = Literal["nearest", "best"]
Overwatch = Literal["anyone", "short range", "chargers", "hold fire"]
Parry = Literal["4 or more", "5 or more", "6 only", "never"]
Shift = Literal["ask", "never", "harshest", "kindest", "capture"]
# Autopilot withdraws only a gang that it plays, so by default one that is played by hand fights on.
Bottle = Literal["never", "a quarter", "half", "leader down", "autopilot's discretion"]

MOST_STEPS = 6
MOST_ROUNDS = 5


class Goal(Value):
    """Where to go. To go `toward` or `away` from no fighter in particular means the nearest foe."""

    kind: Literal["square", "toward", "away", "cover", "objective", "home"]
    square: Square | None = None
    fighter: Id | None = None


class Step(Value):
    """One whole turn: a move, then an act. `means` is the key of a gun or of a power."""

    act: Act = "wait"
    goal: Goal | None = None
    run: bool = False
    target: Id | Pick = "best"
    square: Square | None = None
    means: Annotated[LooseItemKey, EntryRef("skills", loose=True)] | None = None
    facing: SafeText = ""
    # Whether a named target who is Down will still do.
    finish: bool = False
    # In freeform, the metres to the target of an attack, or to the ground that she watches.
    range: int | None = None
    # Whether she may fire though a friend would be hit.
    reckless: bool = False

    @property
    def attacks(self) -> bool:
        return self.act in ("shoot", "charge", "power")

    @property
    def gait(self) -> Literal["walk", "run"]:
        return "run" if self.run else "walk"


class Plan(Value):
    """Steps, of which the first that makes sense is played. The clock leaves the silent a `lapsed` plan."""

    steps: tuple[Step, ...]
    lapsed: bool = False
    # The turns that it has left, and whether it has been played in one already.
    rounds: Positive = 1
    repeating: bool = False
    # It would hit a friend, and her player has yet to agree to that.
    unconfirmed: bool = False

    @property
    def holds_still(self) -> bool:
        return self.steps[:1] == (Step(),)

    @property
    def crawls(self) -> list[Goal]:
        """The moves that can steer a fighter who is Down: all but an advance in a plan to attack."""
        attacks = any(step.attacks for step in self.steps)
        return [it.goal for it in self.steps if it.goal and not (attacks and it.goal.kind == "toward")]


class Outlook(Value):
    """How a battle stood when a plan for several rounds was given. `entered` counts everyone in it."""

    fallen: tuple[Id, ...]
    engaged: tuple[Id, ...]
    hidden: tuple[Id, ...]
    entered: Count
    objectives_held: Count


class Setback(Value):
    """Why her plan was not played: a reason for each step, or else the news that `interrupted` it."""

    reasons: tuple[SafeText, ...]
    interrupted: bool = False


class StandingOrders(Record, tag="Reflexes"):
    """The standing orders of a member, or of one fighter. A fighter's None is as her player has it."""

    parent_field = "subject"
    subject: Id
    overwatch: Overwatch | None = None
    parry: Parry | None = None
    shift: Shift | None = None
    bottle: Bottle | None = None


USUAL = StandingOrders(
    0, 0, overwatch="anyone", parry="4 or more", shift="ask", bottle="autopilot's discretion"
)


def standing_orders(state: State, *subjects: int | None) -> StandingOrders:
    """Take each order from the first subject that has given it."""
    found = USUAL
    for subject in filter(None, reversed(subjects)):
        for each in state.under(StandingOrders, subject):
            given = {name: getattr(each, name) for name in ("overwatch", "parry", "shift", "bottle")}
            found = replace(found, **{name: order for name, order in given.items() if order})
    return found


def standing_orders_of(state: State, fighter: Fighter) -> StandingOrders:
    return standing_orders(state, fighter.id, fighter.player)
