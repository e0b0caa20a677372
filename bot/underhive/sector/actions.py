"""Moving the campaign on: a gang says that it is done, or the GM closes or extends the phase."""

from typing import ClassVar

from bot.requests import Action, Ref, Typed
from bot.store.visit import Visit
from bot.underhive import lookup
from rules.choices import Choice
from rules.errors import Refusal
from rules.play import HOUR
from rules.underhive.records import Gang
from rules.underhive.sector import attendance, open_injuries, timing, turns
from rules.underhive.sector.action import confrontations
from rules.underhive.sector.records import (
    Phase,
    Turn,
    current_turn,
    require_turn,
)

# A phase that someone else opened this lately is probably the one that the GM meant to open.
JUST_NOW = 30


def require_phase(visit: Visit, turn: int | None, phase: Phase | None) -> None:
    now = require_turn(visit)
    if turn not in (None, now.id) or phase not in (None, now.phase):
        raise Refusal("That button is from an earlier phase, so nothing changed.")


class DeclareDone(Action):
    heavy: ClassVar[bool] = True

    gang: Ref | None = None
    turn: int | None = None
    phase: Phase | None = None

    def run(self, visit: Visit) -> None:
        gang = lookup.led_gang(visit, self.gang, public=True)
        require_phase(visit, self.turn, self.phase)
        turns.say_done(visit, gang)


def opened_by_another(visit: Visit, turn: Turn) -> bool:
    return turn.opened_by != visit.me.id and visit.now - turn.opened_at < JUST_NOW


class AdvancePhase(Action):
    """It tells nothing when it has to ask first. The button that confirms it names the phase to close."""

    heavy: ClassVar[bool] = True

    now: bool = False
    turn: int | None = None
    phase: Phase | None = None

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        turn = current_turn(visit)
        if self.turn is not None:
            require_phase(visit, self.turn, self.phase)
        elif turn and (opened_by_another(visit, turn) or (not self.now and is_unfinished(visit, turn))):
            return
        turns.advance(visit, visit.me.id)


def is_unfinished(visit: Visit, turn: Turn) -> bool:
    unsettled = turn.phase == "action" and confrontations.unsettled(visit)
    return bool(waiting_for(visit, turn) or unsettled or shifts_cut_short(visit, turn))


def shifts_cut_short(visit: Visit, turn: Turn) -> list[Choice]:
    return open_injuries.waiting(visit) if turn.phase in ("assessment", "consolidation") else []


def waiting_for(visit: Visit, turn: Turn) -> list[Gang]:
    """Movement asks nothing of anyone."""
    return [] if turn.phase == "movement" else attendance.unanswered(visit, turn)


class ExtendPhase(Typed):
    hours: int

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        timing.extend(visit, self.hours * HOUR)
