"""The start of another season. Gangs keep their fighters, kit and credits, and the map is shared out anew."""

from dataclasses import replace

from rules.bounds import Count, Positive
from rules.errors import Refusal
from rules.play import Event
from rules.references import Id
from rules.underhive import gangs, starter, trading
from rules.underhive.battle.state.records import Battle
from rules.underhive.catalogue import Game
from rules.underhive.profiles import rating
from rules.underhive.records import Fighter, Gang, save_settings, settings
from rules.underhive.sector import hexes, ranking
from rules.underhive.sector.deck import dealing
from rules.underhive.sector.land import exile, gang_positions
from rules.underhive.sector.maps import setup
from rules.underhive.sector.season_records import Season, TurnResult, season_of

USUAL_TURNS = 12
# A gang gets credits for each place that it finished behind the winner, and half of what its rating lacks.
AID_A_PLACE, MOST_AID = 25, 500


class SeasonBegan(Event, tag="SeasonBegan"):
    """A new season began. `aid` is the credits given to each gang that needed any."""

    season: Positive
    aid: dict[Id, Count]


def set_up_first_season(game: Game) -> None:
    """Make a new campaign brisk, with a season that ends. With no settings one is stepped and endless."""
    save_settings(game, replace(settings(game), pace="brisk", turns=USUAL_TURNS))


def set_length(game: Game, turns: int) -> None:
    save_settings(game, replace(settings(game), turns=turns))


def begin_next(game: Game, first_turn: int) -> None:
    """Free all captives, clear the score, help the weak, and settle every gang around a station again."""
    if any(not each.over for each in game.all(Battle)):
        raise Refusal("A battle is still going on. Finish it, or use /battle end, before the next season.")
    order, last = ranking.ranked(game), season_of(game)
    game.put(Season(last.id, last.number + 1, first_turn))
    game.drop(*game.all(TurnResult))
    with starter.summed_up(game):
        dealing.new_season(game)
        for captive in [each for each in game.all(Fighter) if each.captor]:
            gangs.release(game, captive)
        aid = _aid(game, order)
        for gang, credits in aid.items():
            trading.pay(game, game.get(Gang, gang), credits)
        if hexes.sector_of(game):
            _resettle(game, [gang.id for gang in reversed(order)])
    game.emit(SeasonBegan(last.number + 1, aid))


def _aid(game: Game, order: list[Gang]) -> dict[int, int]:
    ratings = {gang.id: rating(game, gang) for gang in order}
    best = max(ratings.values(), default=0)
    owed = {id: AID_A_PLACE * place + (best - ratings[id]) // 2 for place, id in enumerate(ratings)}
    return {id: min(MOST_AID, credits) for id, credits in list(owed.items())[1:]}


def _resettle(game: Game, last_first: list[int]) -> None:
    """Restart each gang at the station that is its base, or else at a vacant one, the last placed first."""
    placed = {gang: found for gang in last_first if (found := hexes.map_state_of(game, gang))}
    bases = {gang: hexes.hex_at(game, each.base) for gang, each in placed.items()}
    homes = {gang: it.spot for gang, it in bases.items() if it.ground == "station" and it.owner == gang}
    for gang, map_state in placed.items():
        gang_positions.dispossess(game, gang)
        game.put(replace(map_state, sanctions=0, guests=()))
    for gang in sorted(placed, key=lambda gang: gang not in homes):
        if gang in homes:
            setup.settle(game, game.get(Gang, gang), hexes.hex_at(game, homes[gang]))
        elif stations := gang_positions.vacant_stations(game):
            setup.settle(game, game.get(Gang, gang), gang_positions.most_isolated(game, stations))
        else:
            exile.arrive_late(game, gang)
