"""Moving the campaign on: a gang says that it is done, or the GM closes or extends the phase."""

from typing import Literal

from bot.core.requests import Action, Ref, SlashOnlyAction
from bot.games.underhive import lookup
from bot.games.underhive.context import Context
from rules.choices import Choice
from rules.errors import Refusal, require_fresh
from rules.play import HOUR
from rules.underhive.records import Gang
from rules.underhive.sector import open_injuries, pace, timing, turns
from rules.underhive.sector.records import Phase, Turn, current_turn, require_turn, unsettled

# If someone else opened the phase within this many seconds, it is probably the one that the GM meant to open.
JUST_NOW = 30


def require_phase(ctx: Context, turn: int | None, phase: Phase | None) -> None:
    now = require_turn(ctx)
    require_fresh(turn, now.id, "from an earlier phase")
    require_fresh(phase, now.phase, "from an earlier phase")


class DeclareDone(Action, tag="DeclareDone"):
    heavy = True

    gang: Ref | None = None
    turn: int | None = None
    phase: Phase | None = None

    def run(self, ctx: Context) -> None:
        gang = lookup.led_gang(ctx, self.gang, public=True)
        require_phase(ctx, self.turn, self.phase)
        turns.say_done(ctx, gang)


def opened_by_another(ctx: Context, turn: Turn) -> bool:
    return turn.opened_by != ctx.me.id and ctx.now - turn.opened_at < JUST_NOW


class AdvancePhase(Action, tag="AdvancePhase"):
    """Open the next phase, or emit nothing if the GM must confirm. Her button names the phase."""

    heavy = True

    now: bool = False
    turn: int | None = None
    phase: Phase | None = None

    def run(self, ctx: Context) -> None:
        ctx.require_gm()
        turn = current_turn(ctx)
        if self.turn is not None:
            require_phase(ctx, self.turn, self.phase)
        elif turn and (opened_by_another(ctx, turn) or (not self.now and is_unfinished(ctx, turn))):
            return
        turns.advance(ctx, ctx.me.id)


def is_unfinished(ctx: Context, turn: Turn) -> bool:
    contested = turn.phase == "action" and unsettled(ctx)
    return bool(waiting_for(ctx, turn) or contested or shifts_cut_short(ctx, turn))


def shifts_cut_short(ctx: Context, turn: Turn) -> list[Choice]:
    return open_injuries.waiting(ctx) if turn.phase in ("assessment", "consolidation") else []


def waiting_for(ctx: Context, turn: Turn) -> list[Gang]:
    """Return the gangs that the phase waits for, which in Movement is none."""
    return [] if turn.phase == "movement" else pace.unanswered(ctx, turn)


class ExtendPhase(SlashOnlyAction, tag="ExtendPhase"):
    hours: int | None = None
    hold: Literal[Phase, "nothing"] | None = None

    def run(self, ctx: Context) -> None:
        ctx.require_gm()
        if self.hours is None and self.hold is None:
            raise Refusal("Give hours to move the deadline, or a phase to hold open.")
        if self.hours is not None:
            timing.extend(ctx, self.hours * HOUR)
        if self.hold:
            timing.hold(ctx, None if self.hold == "nothing" else self.hold)


class ReopenOrders(Action, tag="ReopenOrders"):
    """Go back to the orders panel from a panel that it opened. This changes nothing."""

    gang: int

    def run(self, ctx: Context) -> None:
        lookup.own_gang(ctx, self.gang)
        require_turn(ctx)
