"""The four phases of a campaign turn, and the clock that moves them on."""

from dataclasses import replace

from rules import choices, deadlines
from rules.audience import Member, Viewer
from rules.play import DAY, Event
from rules.underhive import advancement, territory
from rules.underhive.availability import busy
from rules.underhive.battle.records import Battle
from rules.underhive.catalogue import Game
from rules.underhive.profiles import rating
from rules.underhive.records import Fighter, Gang, settings
from rules.underhive.sector import hexes, movement
from rules.underhive.sector.action import authorities, confrontations
from rules.underhive.sector.assessment import absence, away, briefings, conditions, orders
from rules.underhive.sector.consolidation import accounts
from rules.underhive.sector.land import control
from rules.underhive.sector.maps import setup
from rules.underhive.sector.maps.survey import Survey, survey
from rules.underhive.sector.records import (
    PHASES,
    Confrontation,
    Order,
    Orders,
    Phase,
    Turn,
    away_of,
    current_turn,
    orders_of,
    require_turn,
)

# Each phase's share of a turn, in fourteenths.
SHARES: dict[Phase, int] = {"assessment": 4, "movement": 1, "action": 7, "consolidation": 2}
WARNING = DAY


class PhaseOpened(Event):
    """With the clock off, it `closes` at no set time."""

    turn: int
    number: int
    phase: Phase
    closes: int | None
    players: tuple[int, ...]


class PhaseClosing(Event):
    """A reminder, to the gangs that have yet to answer."""

    turn: int
    phase: Phase
    closes: int
    gangs: tuple[int, ...]
    players: tuple[int, ...]


class OrdersRevealed(Event):
    gang: int
    tasks: dict[int, Order]
    away: bool = False


class MapUpdated(Event):
    """Movement is over. The map is posted, with the confrontations that are to be settled."""

    # Each hex, attacker and defender.
    confrontations: tuple[tuple[str, int, int], ...]
    # The public map as it was, without the gangs' names.
    survey: Survey


class TurnClosed(Event):
    number: int
    # Each gang with its rating and its number of territories, the highest rated first.
    standings: tuple[tuple[int, int, int], ...]


class DeadlineMoved(Event):
    """`overtime` is for a tabletop report that has yet to be answered."""

    closes: int
    overtime: bool = False


class HeldOpen(Event):
    """Every gang is done with Action, but fighting goes on: in these hexes, or else off the map."""

    turn: int
    spots: tuple[str, ...]


TurnEvent = PhaseOpened | PhaseClosing | OrdersRevealed | MapUpdated | TurnClosed | DeadlineMoved | HeldOpen


class PhaseEnds(deadlines.Alarm):
    def ring(self, play: Game, subject: int) -> None:
        turn = play.get(Turn, subject)
        reports = (
            choice for clash in confrontations.unsettled(play) for choice in choices.pending(play, clash)
        )
        last = max((deadlines.due(play, choice, choices.Lapse()) or 0 for choice in reports), default=0)
        if last <= play.now or turn.overtime:
            advance(play, by=None)
            return
        deadlines.schedule(play, play.put(replace(turn, overtime=True)), PhaseEnds(), last - play.now)
        play.tell(DeadlineMoved(last, overtime=True))


class PhaseWarning(deadlines.Alarm):
    def ring(self, play: Game, subject: int) -> None:
        turn = play.get(Turn, subject)
        if late := orders.unanswered(play, turn):
            ids = tuple(gang.id for gang in late)
            play.tell(
                PhaseClosing(turn.id, turn.phase, closes(play, turn) or play.now, ids, _players(play, late))
            )


def closes(game: Game, turn: Turn) -> int | None:
    """Give None while the clock is off."""
    return deadlines.due(game, turn, PhaseEnds())


def time_left(game: Game, turn: Turn) -> int | None:
    return None if (end := closes(game, turn)) is None else max(0, end - deadlines.zero(game))


def _players(game: Game, gangs: list[Gang]) -> tuple[int, ...]:
    ids = {gang.id for gang in gangs}
    return tuple(member.id for member in game.all(Member) if ids.intersection(member.teams))


def advance(game: Game, by: int | None) -> None:
    """Close the present phase and open the next. Closing early moves no later deadline within the turn."""
    game.watershed = True
    turn = current_turn(game)
    if turn is None:
        _open_turn(game, 1, by)
        return
    spare = time_left(game, turn) or 0
    deadlines.cancel(game, turn)
    with game.within(turn.scene):
        match turn.phase:
            case "assessment":
                _close_assessment(game)
            case "movement" if hexes.sector_of(game):
                clashes = tuple((each.spot, *each.sides) for each in confrontations.unsettled(game))
                game.tell(MapUpdated(clashes, survey(game, Viewer()).named(lambda gang: "")))
            case "action":
                confrontations.close(game)
                accounts.settle_accounts(game, turn)
            case "consolidation":
                _close_turn(game, turn)
                _open_turn(game, turn.number + 1, by)
                return
        following = PHASES[PHASES.index(turn.phase) + 1]
        turn = game.put(Turn(turn.id, turn.number, following, game.now, by))
        _open_phase(game, turn, spare)


def say_done(game: Game, gang: Gang) -> None:
    """A phase closes once every gang is done. If it has had to wait since, any of them may say so again."""
    turn = require_turn(game)
    given = orders_of(game, gang.id)
    if not (given and given.done == turn.phase and _may_close(game, turn)):
        orders.declare_done(game, gang)
    if _may_close(game, turn):
        advance(game, by=None)
    elif orders.all_done(game, turn):
        with game.within(turn.scene):
            game.tell(HeldOpen(turn.id, tuple(each.spot for each in confrontations.under_way(game))))


def _may_close(game: Game, turn: Turn) -> bool:
    """Action also waits for battles, reports, and a side of a confrontation that has not answered."""
    fighting = turn.phase == "action" and (
        any(not battle.over for battle in game.all(Battle)) or confrontations.under_way(game)
    )
    return orders.all_done(game, turn) and not fighting


def _open_turn(game: Game, number: int, by: int | None) -> None:
    turn = game.put(Turn(game.new_id(), number, "assessment", game.now, by))
    with game.within(turn.scene, new=True):
        setup.begin_play(game)
        authorities.change_shifts(game, turn)
        _open_phase(game, turn, 0)


def full_span(game: Game, phase: Phase) -> int:
    return SHARES[phase] * settings(game).turn_days * DAY // 14


def _open_phase(game: Game, turn: Turn, spare: int) -> None:
    if settings(game).clock:
        set_clock(game, turn, spare + full_span(game, turn.phase))
    players = () if turn.phase == "movement" else _players(game, orders.players_gangs(game))
    game.tell(PhaseOpened(turn.id, turn.number, turn.phase, closes(game, turn), players))


def set_clock(game: Game, turn: Turn, span: int, *, warn: bool = True) -> None:
    deadlines.cancel(game, turn)
    if warn and turn.phase != "movement":
        deadlines.schedule(game, turn, PhaseWarning(), span - min(WARNING, span // 3))
    deadlines.schedule(game, turn, PhaseEnds(), span)


def _close_assessment(game: Game) -> None:
    """Orders are posted, first come, first served. Those made by the clock follow, the lowest rated first."""
    setup.begin_play(game)
    for given in _order_of_play(game):
        if given.sealed or settings(game).orders == "sealed":
            game.tell(OrdersRevealed(given.gang, given.tasks))
    silent = [gang for gang in orders.players_gangs(game) if not orders_of(game, gang.id)]
    crowd = hexes.crowd(game)
    for gang in sorted(silent, key=lambda gang: rating(game, gang)):
        if standing := away_of(game, gang.id):
            game.tell(OrdersRevealed(gang.id, away.follow(game, standing, crowd).tasks, away=True))
        else:
            absence.roll(game, gang, crowd)
    if hexes.sector_of(game):
        movement.resolve(game, _order_of_play(game))


def _order_of_play(game: Game) -> list[Orders]:
    given = (orders_of(game, gang.id) for gang in game.all(Gang))
    return sorted(filter(None, given), key=lambda each: each.stamp)


def _close_turn(game: Game, turn: Turn) -> None:
    """An advance that nobody has rolled is rolled now."""
    for id in [fighter.id for fighter in game.all(Fighter) if fighter.player and not fighter.unfinished]:
        while _has_advance(game, fighter := game.get(Fighter, id)):
            advancement.advance(game, fighter)
    control.count_claims(game, turn.number)
    for clash in list(game.all(Confrontation)):
        game.drop(clash)
    conditions.clear(game)
    briefings.lapse(game, turn)
    away.expire(game, turn)
    game.put(replace(turn, over=True))
    standings = (
        (gang.id, rating(game, gang), len(territory.sites(game, gang.id)))
        for gang in orders.players_gangs(game)
    )
    game.tell(TurnClosed(turn.number, tuple(sorted(standings, key=lambda row: -row[1]))))
    game.renew_dice()


def _has_advance(game: Game, fighter: Fighter) -> bool:
    due = advancement.advances_due(fighter, game.catalogue) > 0
    return due and not busy(game, fighter) and not choices.pending(game, fighter)
