"""The four phases of a campaign turn, and the clock that moves them on."""

from dataclasses import replace

from rules import choices, deadlines
from rules.audience import Member
from rules.play import DAY, Event, RecordedEvent
from rules.underhive.catalogue import Game
from rules.underhive.records import Gang, settings
from rules.underhive.sector import attendance, closing, movement, pace
from rules.underhive.sector.action import authorities, confrontations, outcomes, tabletop
from rules.underhive.sector.assessment import absence
from rules.underhive.sector.bots import playing
from rules.underhive.sector.consolidation import accounts, ending
from rules.underhive.sector.deck import dealing
from rules.underhive.sector.land import gang_positions
from rules.underhive.sector.maps import setup, sizing
from rules.underhive.sector.maps.known_map import KnownMap
from rules.underhive.sector.records import (
    PHASES,
    Phase,
    Turn,
    current_turn,
    next_turn_number,
    orders_of,
    require_turn,
    unsettled,
)
from rules.underhive.sector.season_records import season_of, turns_after
from rules.underhive.sector.seasons import finale, news, renewal

# Each phase's share of a turn: its days, when a turn takes a fortnight.
SHARES: dict[Phase, int] = {"assessment": 4, "movement": 1, "action": 7, "consolidation": 2}
BRISK_SHARES: dict[Phase, int] = {"assessment": 7, "movement": 0, "action": 7, "consolidation": 0}
ALL_SHARES = sum(SHARES.values())
WARNING = DAY
# At a brisk pace these are left to the log, since the gazette and its map sum them up.
IN_THE_GAZETTE = (
    closing.OrdersRevealed,
    absence.Absent,
    movement.Confronted,
    outcomes.Decided,
    confrontations.LeftUnfought,
    gang_positions.FellBack,
    *news.REPORTED,
)


class PhaseOpened(Event, tag="PhaseOpened"):
    """A phase opened. With the clock off, it `closes` at no set time."""

    turn: int
    number: int
    phase: Phase
    closes: int | None
    players: tuple[int, ...]
    brisk: bool = False
    # Counting this one. None in a season that has no end.
    turns_left: int | None = None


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
    known_map: KnownMap


class DeadlineMoved(Event, tag="DeadlineMoved"):
    """A phase's deadline moved. `overtime` is for a tabletop report that has yet to be answered."""

    closes: int
    overtime: bool = False


class HeldOpen(Event, tag="HeldOpen"):
    """Every gang is done with Action, but fighting goes on: in these hexes, or else off the map."""

    turn: int
    spots: tuple[str, ...]


TurnEvent = PhaseOpened | PhaseClosing | MapUpdated | DeadlineMoved | HeldOpen


class PhaseEnds(deadlines.Alarm, tag="PhaseEnds"):
    def fire(self, play: Game, subject: int) -> None:
        """Close the phase, unless a tabletop report or a dispute of one has time left. Then wait for that."""
        turn = play.get(Turn, subject)
        reports = (choice for each in unsettled(play) for choice in choices.pending(play, each))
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
        if late := pace.unanswered(play, turn):
            ids, at = tuple(gang.id for gang in late), closes(play, turn) or play.now
            play.emit(PhaseClosing(turn.id, turn.phase, at, ids, _players(play, late)))


def closes(game: Game, turn: Turn) -> int | None:
    """Return when the present phase closes, or None while the clock is off."""
    return deadlines.due(game, turn, PhaseEnds())


def time_left(game: Game, turn: Turn) -> int | None:
    return None if (end := closes(game, turn)) is None else max(0, end - deadlines.clock_origin(game))


def _players(game: Game, gangs: list[Gang]) -> tuple[int, ...]:
    ids = {gang.id for gang in gangs}
    return tuple(each.id for each in game.all(Member) if ids.intersection(each.teams) and not each.bot)


def advance(game: Game, by: int | None) -> None:
    """Close the present phase, and open the next that waits for anyone. With none, begin a season."""
    game.bar_undo()
    turn, first = current_turn(game), len(game.events)
    if turn is None:
        _open_turn(game, next_turn_number(game), by)
        return
    with game.within(turn.scene):
        closed = _move_on(game, turn, by)
        if pace.is_brisk(game):
            game.post_only(_is_posted_when_brisk, since=first)
        if closed and turns_after(game, turn.number) == 0:
            game.emit(closed)
            finale.end_season(game)
        elif closed:
            _open_turn(game, turn.number + 1, by, closed)


def _is_posted_when_brisk(recorded: RecordedEvent) -> bool:
    return not (recorded.aside or isinstance(recorded.event, IN_THE_GAZETTE))


def _move_on(game: Game, turn: Turn, by: int | None) -> ending.TurnClosed | None:
    """Close phases until one stays open or the turn ends. Closing early moves no later deadline."""
    spare = time_left(game, turn) or 0
    deadlines.cancel(game, turn)
    while turn.phase != "consolidation":
        _close_phase(game, turn)
        following = PHASES[PHASES.index(turn.phase) + 1]
        turn = game.put(Turn(turn.id, turn.number, following, game.now, by, held=turn.held))
        if following == "action":
            playing.fight_each_other(game)
        if not pace.passes(game, turn):
            if following == "action" and pace.is_brisk(game):
                _post_map(game)
            _open_phase(game, turn, spare=spare)
            return None
        spare += _share(game, following)
    return ending.end_turn(game, turn)


def _close_phase(game: Game, turn: Turn) -> None:
    match turn.phase:
        case "assessment":
            if pace.is_brisk(game):
                with game.unposted():
                    ending.roll_advances(game, by_default=True)
            playing.give_orders(game)
            closing.close(game)
        case "movement" if not pace.is_brisk(game):
            _post_map(game)
        case "action":
            tabletop.close(game)
            confrontations.close(game)
            accounts.settle_accounts(game, turn)


def _post_map(game: Game) -> None:
    if known_map := news.public_map(game):
        game.emit(MapUpdated(tuple((it.spot, *it.sides) for it in unsettled(game)), known_map))


def say_done(game: Game, gang: Gang) -> None:
    """Mark a gang done, and close the phase if all are. If a fight kept it open, any may say so again."""
    turn = require_turn(game)
    given = orders_of(game, gang.id)
    if not (given and given.done == turn.phase and pace.may_close(game, turn)):
        attendance.declare_done(game, gang)
    if pace.may_close(game, turn):
        advance(game, by=None)
    elif not pace.is_brisk(game) and pace.is_fighting(game, turn) and pace.all_done(game, turn):
        with game.within(turn.scene):
            game.emit(HeldOpen(turn.id, tuple(each.spot for each in confrontations.under_way(game))))


def stop_waiting(game: Game) -> None:
    """Close Assessment if the others were done, and were waiting only for a gang that has now gone away."""
    turn = current_turn(game)
    spoken = any(orders_of(game, gang.id) for gang in attendance.players_gangs(game))
    if turn and turn.phase == "assessment" and spoken and pace.may_close(game, turn):
        advance(game, by=None)


def is_idle(game: Game) -> bool:
    """Return whether a brisk phase is open with nobody left to wait for, as after its last battle."""
    return pace.is_brisk(game) and (turn := current_turn(game)) is not None and pace.passes(game, turn)


def _open_turn(game: Game, number: int, by: int | None, previous: ending.TurnClosed | None = None) -> None:
    """Open a turn in a new thread. The last turn's gazette leads it, so a player has one place to visit."""
    turn = game.put(Turn(game.new_id(), number, "assessment", opened_at=game.now, opened_by=by))
    with game.within(turn.scene, new=True):
        if previous:
            game.emit(previous)
        elif season_of(game).over:
            renewal.begin_next(game, number)
        sizing.fit_to_gangs(game)
        setup.begin_play(game)
        authorities.update_forces(game, turn)
        dealing.open_turn(game, turn)
        _open_phase(game, turn, spare=0)


def _share(game: Game, phase: Phase) -> int:
    return _seconds(game, (BRISK_SHARES if pace.is_brisk(game) else SHARES)[phase])


def _seconds(game: Game, share: int) -> int:
    return share * settings(game).turn_days * DAY // ALL_SHARES


def full_span(game: Game, phase: Phase, spare: int = 0) -> int:
    """Return a phase's time. At any pace, one that opens gets at least what a stepped one would."""
    return max(spare + _share(game, phase), _seconds(game, SHARES[phase]))


def _open_phase(game: Game, turn: Turn, *, spare: int) -> None:
    if settings(game).clock:
        set_clock(game, turn, full_span(game, turn.phase, spare))
    players, after = _players(game, pace.concerned(game, turn)), turns_after(game, turn.number)
    left = None if after is None else after + 1
    game.emit(
        PhaseOpened(turn.id, turn.number, turn.phase, closes(game, turn), players, pace.is_brisk(game), left)
    )


def set_clock(game: Game, turn: Turn, span: int, *, warn: bool = True) -> None:
    deadlines.cancel(game, turn)
    if warn and turn.phase != "movement":
        deadlines.schedule(game, turn, PhaseWarning(), span - min(WARNING, span // 3))
    deadlines.schedule(game, turn, PhaseEnds(), span)
