"""The four phases of a campaign turn, and the clock that moves them on."""

from dataclasses import replace

from rules import choices, deadlines
from rules.audience import Member
from rules.errors import Refusal
from rules.play import DAY, Event
from rules.underhive import advancement, trading
from rules.underhive.availability import busy
from rules.underhive.battle.records import Battle
from rules.underhive.catalogue import Game
from rules.underhive.profiles import rating
from rules.underhive.records import Fighter, Gang, settings
from rules.underhive.sector import absence, errands, income, orders
from rules.underhive.sector.records import PHASES, Order, Orders, Phase, Turn, current_turn, orders_of

# Each phase's share of a turn, in fourteenths.
SHARES: dict[Phase, int] = {"assessment": 4, "movement": 1, "action": 7, "consolidation": 2}
WARNING = DAY


class PhaseOpened(Event):
    turn: int
    number: int
    phase: Phase
    closes: int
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


class TurnClosed(Event):
    number: int
    # Each gang and its rating, the highest first.
    standings: tuple[tuple[int, int], ...]


class DeadlineMoved(Event):
    closes: int


TurnEvent = PhaseOpened | PhaseClosing | OrdersRevealed | TurnClosed | DeadlineMoved


class PhaseEnds(deadlines.Alarm):
    def ring(self, play: Game, subject: int) -> None:
        advance(play, by=None)


class PhaseWarning(deadlines.Alarm):
    def ring(self, play: Game, subject: int) -> None:
        turn = play.get(Turn, subject)
        if late := orders.unanswered(play, turn):
            ids = tuple(gang.id for gang in late)
            play.tell(PhaseClosing(turn.id, turn.phase, closes(play, turn), ids, _players(play, late)))


def closes(game: Game, turn: Turn) -> int:
    return deadlines.due(game, turn, PhaseEnds()) or game.now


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
    spare = max(0, closes(game, turn) - game.now)
    deadlines.cancel(game, turn)
    with game.within(turn.scene):
        if turn.phase == "assessment":
            _close_assessment(game)
        elif turn.phase == "action":
            _consolidate(game, turn)
        elif turn.phase == "consolidation":
            _close_turn(game, turn)
            _open_turn(game, turn.number + 1, by)
            return
        following = PHASES[PHASES.index(turn.phase) + 1]
        _open_phase(game, game.put(replace(turn, phase=following, opened_at=game.now, opened_by=by)), spare)


def close_if_done(game: Game) -> None:
    """A phase closes by itself once every gang is done. Action also waits for its battles."""
    turn = orders.require_turn(game)
    fighting = turn.phase == "action" and any(not battle.over for battle in game.all(Battle))
    if orders.all_done(game, turn) and not fighting:
        advance(game, by=None)


def _open_turn(game: Game, number: int, by: int | None) -> None:
    turn = game.put(Turn(game.new_id(), number, "assessment", game.now, by))
    with game.within(turn.scene, new=True):
        _open_phase(game, turn, 0)


def _open_phase(game: Game, turn: Turn, spare: int) -> None:
    span = spare + SHARES[turn.phase] * settings(game).turn_days * DAY // 14
    _set_clock(game, turn, span)
    players = () if turn.phase == "movement" else _players(game, orders.players_gangs(game))
    game.tell(PhaseOpened(turn.id, turn.number, turn.phase, game.now + span, players))


def _set_clock(game: Game, turn: Turn, span: int) -> None:
    deadlines.cancel(game, turn)
    if turn.phase != "movement":
        deadlines.schedule(game, turn, PhaseWarning(), span - min(WARNING, span // 3))
    deadlines.schedule(game, turn, PhaseEnds(), span)


def extend(game: Game, seconds: int) -> None:
    turn = orders.require_turn(game)
    span = closes(game, turn) + seconds - game.now
    if span <= 0:
        raise Refusal("That would put the deadline in the past. Use /gm advance to close the phase now.")
    with game.within(turn.scene):
        _set_clock(game, turn, span)
        game.tell(DeadlineMoved(game.now + span))


def _close_assessment(game: Game) -> None:
    """Sealed orders are posted. Then each gang that gave no word rolls, the lowest rated first."""
    gangs = [(gang, orders_of(game, gang.id)) for gang in orders.players_gangs(game)]
    for gang, given in gangs:
        if given and settings(game).orders == "sealed":
            game.tell(OrdersRevealed(gang.id, given.tasks))
    for gang in sorted((gang for gang, given in gangs if not given), key=lambda gang: rating(game, gang)):
        absence.roll(game, gang)


def _consolidate(game: Game, turn: Turn) -> None:
    for gang in orders.players_gangs(game):
        given = orders.orders_for(game, gang.id)
        with game.privately(gang.id):
            income.collect(game, given, turn.number)
            trading.clear_offers(game, gang.id)
            if not given.absence:
                seekers = len(_sent(game, given, "rarities", turn))
                trading.find_offers(game, gang.id, game.dice.die("Offers", sides=3) + seekers)
        for fighter in _sent(game, given, "recruit", turn)[:1]:
            errands.recruit(game, fighter)
        for fighter in _sent(game, given, "explore", turn):
            errands.explore(game, fighter, needs=6)


def _sent(game: Game, given: Orders, task: str, turn: Turn) -> list[Fighter]:
    fighters = (game.get(Fighter, id) for id, order in given.tasks.items() if order.task == task)
    return [each for each in fighters if each.status == "active" and each.out_in_turn != turn.number]


def _close_turn(game: Game, turn: Turn) -> None:
    """An advance that nobody has rolled is rolled now."""
    for id in [fighter.id for fighter in game.all(Fighter) if fighter.player and not fighter.unfinished]:
        while _has_advance(game, fighter := game.get(Fighter, id)):
            advancement.advance(game, fighter)
    game.put(replace(turn, over=True))
    ratings = ((gang.id, rating(game, gang)) for gang in orders.players_gangs(game))
    game.tell(TurnClosed(turn.number, tuple(sorted(ratings, key=lambda pair: -pair[1]))))
    game.renew_dice()


def _has_advance(game: Game, fighter: Fighter) -> bool:
    due = advancement.advances_due(fighter, game.catalogue) > 0
    return due and not busy(game, fighter) and not choices.pending(game, fighter)
