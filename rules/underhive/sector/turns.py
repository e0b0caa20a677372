"""The four phases of a campaign turn, and the clock that moves them on."""

from dataclasses import replace

from rules import choices, deadlines
from rules.audience import Member, Viewer
from rules.play import DAY, Event
from rules.underhive.battle.state.records import Battle
from rules.underhive.catalogue import Game
from rules.underhive.records import Gang, settings
from rules.underhive.sector import attendance, closing, hexes
from rules.underhive.sector.action import authorities, confrontations, tabletop
from rules.underhive.sector.bots import playing
from rules.underhive.sector.consolidation import accounts, ending
from rules.underhive.sector.deck import dealing
from rules.underhive.sector.maps import setup, sizing
from rules.underhive.sector.maps.known_map import KnownMap, map_known_to
from rules.underhive.sector.records import (
    PHASES,
    Phase,
    Turn,
    current_turn,
    orders_of,
    require_turn,
)

# Each phase's share of a turn: its days, when a turn takes a fortnight.
SHARES: dict[Phase, int] = {"assessment": 4, "movement": 1, "action": 7, "consolidation": 2}
ALL_SHARES = sum(SHARES.values())
WARNING = DAY


class PhaseOpened(Event, tag="PhaseOpened"):
    """With the clock off, it `closes` at no set time."""

    turn: int
    number: int
    phase: Phase
    closes: int | None
    players: tuple[int, ...]


class PhaseClosing(Event, tag="PhaseClosing"):
    """A reminder, to the gangs that have yet to answer."""

    turn: int
    phase: Phase
    closes: int
    gangs: tuple[int, ...]
    players: tuple[int, ...]


class MapUpdated(Event, tag="MapUpdated"):
    """Movement is over. The map is posted, with the confrontations that are to be settled."""

    # Each hex, attacker and defender.
    confrontations: tuple[tuple[str, int, int], ...]
    # The public map as it was, without the gangs' names.
    survey: KnownMap


class DeadlineMoved(Event, tag="DeadlineMoved"):
    """`overtime` is for a tabletop report that has yet to be answered."""

    closes: int
    overtime: bool = False


class HeldOpen(Event, tag="HeldOpen"):
    """Every gang is done with Action, but fighting goes on: in these hexes, or else off the map."""

    turn: int
    spots: tuple[str, ...]


TurnEvent = PhaseOpened | PhaseClosing | MapUpdated | DeadlineMoved | HeldOpen


class PhaseEnds(deadlines.Alarm, tag="PhaseEnds"):
    def fire(self, play: Game, subject: int) -> None:
        """Action runs over for as long as a tabletop report, or a dispute of one, has left to run."""
        turn = play.get(Turn, subject)
        reports = (
            choice
            for confrontation in confrontations.unsettled(play)
            for choice in choices.pending(play, confrontation)
        )
        last = max((deadlines.due(play, choice, choices.Lapse()) or 0 for choice in reports), default=0)
        if last <= play.now:
            advance(play, by=None)
            return
        deadlines.schedule(play, play.put(replace(turn, overtime=True)), PhaseEnds(), last - play.now)
        play.emit(DeadlineMoved(last, overtime=True))


class PhaseWarning(deadlines.Alarm, tag="PhaseWarning"):
    reminds = True

    def fire(self, play: Game, subject: int) -> None:
        turn = play.get(Turn, subject)
        if late := attendance.unanswered(play, turn):
            ids = tuple(gang.id for gang in late)
            play.emit(
                PhaseClosing(turn.id, turn.phase, closes(play, turn) or play.now, ids, _players(play, late))
            )


def closes(game: Game, turn: Turn) -> int | None:
    """Return None while the clock is off."""
    return deadlines.due(game, turn, PhaseEnds())


def time_left(game: Game, turn: Turn) -> int | None:
    return None if (end := closes(game, turn)) is None else max(0, end - deadlines.clock_origin(game))


def _players(game: Game, gangs: list[Gang]) -> tuple[int, ...]:
    ids = {gang.id for gang in gangs}
    return tuple(
        member.id for member in game.all(Member) if ids.intersection(member.teams) and not member.bot
    )


def advance(game: Game, by: int | None) -> None:
    """Close the present phase and open the next. Closing early moves no later deadline within the turn."""
    game.bar_undo()
    turn = current_turn(game)
    if turn is None:
        _open_turn(game, 1, by)
        return
    spare = time_left(game, turn) or 0
    deadlines.cancel(game, turn)
    with game.within(turn.scene):
        match turn.phase:
            case "assessment":
                playing.give_orders(game)
                closing.close(game)
            case "movement" if hexes.sector_of(game):
                contested = tuple((each.spot, *each.sides) for each in confrontations.unsettled(game))
                game.emit(MapUpdated(contested, map_known_to(game, Viewer()).named(lambda gang: "")))
            case "action":
                tabletop.close(game)
                confrontations.close(game)
                accounts.settle_accounts(game, turn)
            case "consolidation":
                ending.end_turn(game, turn)
                _open_turn(game, turn.number + 1, by)
                return
        following = PHASES[PHASES.index(turn.phase) + 1]
        turn = game.put(Turn(turn.id, turn.number, following, opened_at=game.now, opened_by=by))
        if following == "action":
            playing.fight_each_other(game)
        _open_phase(game, turn, spare=spare)


def say_done(game: Game, gang: Gang) -> None:
    """Mark a gang done, and close the phase if all are. If it was held open, any may say so again."""
    turn = require_turn(game)
    given = orders_of(game, gang.id)
    if not (given and given.done == turn.phase and _may_close(game, turn)):
        attendance.declare_done(game, gang)
    if _may_close(game, turn):
        advance(game, by=None)
    elif attendance.all_done(game, turn):
        with game.within(turn.scene):
            game.emit(HeldOpen(turn.id, tuple(each.spot for each in confrontations.under_way(game))))


def stop_waiting(game: Game) -> None:
    """Close Assessment if the others were done, and were waiting only for a gang that has now gone away."""
    turn = current_turn(game)
    spoken = any(orders_of(game, gang.id) for gang in attendance.players_gangs(game))
    if turn and turn.phase == "assessment" and spoken and _may_close(game, turn):
        advance(game, by=None)


def _may_close(game: Game, turn: Turn) -> bool:
    """Return whether every gang is done and, in Action, no battle or confrontation is under way."""
    fighting = turn.phase == "action" and (
        any(not battle.over for battle in game.all(Battle)) or confrontations.under_way(game)
    )
    return attendance.all_done(game, turn) and not fighting


def _open_turn(game: Game, number: int, by: int | None) -> None:
    turn = game.put(Turn(game.new_id(), number, "assessment", opened_at=game.now, opened_by=by))
    with game.within(turn.scene, new=True):
        sizing.fit_to_gangs(game)
        setup.begin_play(game)
        authorities.update_forces(game, turn)
        dealing.open_turn(game, turn)
        _open_phase(game, turn, spare=0)


def full_span(game: Game, phase: Phase) -> int:
    return SHARES[phase] * settings(game).turn_days * DAY // ALL_SHARES


def _open_phase(game: Game, turn: Turn, *, spare: int) -> None:
    if settings(game).clock:
        set_clock(game, turn, spare + full_span(game, turn.phase))
    players = () if turn.phase == "movement" else _players(game, attendance.players_gangs(game))
    game.emit(PhaseOpened(turn.id, turn.number, turn.phase, closes(game, turn), players))


def set_clock(game: Game, turn: Turn, span: int, *, warn: bool = True) -> None:
    deadlines.cancel(game, turn)
    if warn and turn.phase != "movement":
        deadlines.schedule(game, turn, PhaseWarning(), span - min(WARNING, span // 3))
    deadlines.schedule(game, turn, PhaseEnds(), span)
