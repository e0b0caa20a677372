"""What the gazette knows of a turn. Nothing goes in that was not told to the whole table."""

from collections.abc import Iterable
from typing import Literal

from rules.audience import Viewer
from rules.bounds import Count, Positive
from rules.play import Event, RecordedEvent
from rules.references import Id, SafeText
from rules.underhive.battle.state.records import Battle
from rules.underhive.catalogue import Game
from rules.underhive.records import Fighter, Gang
from rules.underhive.sector import hexes, ranking
from rules.underhive.sector.action.outcomes import HexAtStake
from rules.underhive.sector.deck import prizes
from rules.underhive.sector.hexes import Hex
from rules.underhive.sector.land import control, exile
from rules.underhive.sector.maps.known_map import KnownMap, map_known_to
from rules.underhive.sector.records import Confrontation, Turn, orders_of
from rules.underhive.sector.season_records import Standing, TurnResult, last_result, season_of, turns_after
from rules.value import Value

# The events of a turn's end that the gazette reports.
REPORTED = (
    control.Annexed,
    control.StationTaken,
    control.ClaimBegun,
    prizes.PrizeWon,
    exile.Restarted,
    exile.Fled,
    exile.Outlawed,
)

Fate = Literal["dead", "captive", "hurt"]


class Fight(Value):
    """A confrontation or, with no `spot`, a battle in a campaign that has no map."""

    spot: SafeText
    attacker: Id
    defender: Id
    winner: Id | None
    fought: bool = True


class Casualty(Value):
    fighter: Id
    gang: Id
    fate: Fate
    captor: Id | None = None


class News(Value):
    """A turn's news. `issue` counts this season's turns, and `before` is the order of the last standings."""

    issue: Positive
    turns_left: Count | None
    standings: tuple[Standing, ...]
    before: tuple[Id, ...]
    fights: tuple[Fight, ...]
    casualties: tuple[Casualty, ...]
    # The D12 result of each gang that gave no word.
    absent: dict[Id, SafeText]
    events: tuple[Event, ...]
    # The public map, without the gangs' names.
    known_map: KnownMap | None
    # How many battles the attackers, and the defenders, had won in the season's earlier turns.
    earlier_wins: tuple[Count, Count] = (0, 0)


def public_map(game: Game) -> KnownMap | None:
    return map_known_to(game, Viewer()).named(lambda gang: "") if hexes.sector_of(game) else None


def gather(game: Game, turn: Turn, fights: list[Fight], events: Iterable[RecordedEvent]) -> News:
    """Store a turn's result, and return its news."""
    previous = last_result(game)
    result = record_result(game, turn.number)
    given = filter(None, (orders_of(game, gang.id) for gang in game.all(Gang)))
    return News(
        turn.number - season_of(game).first_turn + 1,
        turns_after(game, turn.number),
        result.standings,
        tuple(row.gang for row in previous.standings) if previous else (),
        tuple(fights),
        tuple(_casualty(each) for each in game.all(Fighter) if each.out_in_turn == turn.number),
        {each.gang: each.absence for each in given if each.absence},
        tuple(each.event for each in events if each.audience is None and isinstance(each.event, REPORTED)),
        public_map(game),
        (_wins_before(game, turn, side=0), _wins_before(game, turn, side=1)),
    )


def _wins_before(game: Game, turn: Turn, side: int) -> int:
    return sum(it.turn != turn.number and it.winner == it.sides[side] for it in ranking.scoring_battles(game))


def record_result(game: Game, number: int) -> TurnResult:
    held = {gang.id: tuple(each.spot for each in game.under(Hex, gang.id)) for gang in game.all(Gang)}
    land = {gang: spots for gang, spots in held.items() if spots}
    return game.put(TurnResult(game.new_id(), number, tuple(ranking.standings(game)), land))


def fights_in(game: Game, turn: Turn) -> list[Fight]:
    battles = [each for each in ranking.scoring_battles(game) if each.turn == turn.number]
    staked = {each.stake.confrontation for each in battles if isinstance(each.stake, HexAtStake)}
    for_hexes = [
        Fight(each.spot, each.attacker, each.defender, each.winner, fought=each.id in staked)
        for each in game.all(Confrontation)
    ]
    return for_hexes + [_off_the_map(each) for each in battles if each.stake is None]


def _off_the_map(battle: Battle) -> Fight:
    first, second, *_ = sorted(battle.sides, key=lambda side: side != battle.winner)
    return Fight("", first, second, battle.winner)


def _casualty(fighter: Fighter) -> Casualty:
    fate: Fate = "dead" if fighter.status == "dead" else "captive" if fighter.captor else "hurt"
    return Casualty(fighter.id, fighter.gang, fate, fighter.captor)
