"""Who is ahead in a season."""

from collections import Counter

from rules.underhive import territory
from rules.underhive.battle.state.records import Battle
from rules.underhive.catalogue import Game
from rules.underhive.profiles import rating
from rules.underhive.records import Gang
from rules.underhive.sector import hexes
from rules.underhive.sector.cards.records import objectives_won
from rules.underhive.sector.season_records import Standing, season_of

# The points for each territory held, battle won and objective gained.
LAND, WIN, OBJECTIVE = 1, 2, 3


def scoring_battles(game: Game) -> list[Battle]:
    """Return this season's finished battles for a hex or, with no map, between two players' gangs."""
    first, mapped = season_of(game).first_turn, hexes.sector_of(game) is not None
    fought = (each for each in game.all(Battle) if each.over and (each.turn or 0) >= first)
    return [each for each in fought if (each.stake if mapped else _is_between_players(game, each))]


def _is_between_players(game: Game, battle: Battle) -> bool:
    gangs = filter(None, (game.find(Gang, id) for id in battle.sides))
    return not battle.lone_attack and sum(gang.boss is not None for gang in gangs) > 1


def standings(game: Game) -> list[Standing]:
    """Return a row for each player's gang, best first: by points, then by wins, then by rating."""
    decided = [each for each in scoring_battles(game) if each.winner is not None]
    wins, objectives = Counter(each.winner for each in decided), objectives_won(game)
    losses = Counter(side for each in decided for side in each.sides if side != each.winner)
    rows = []
    for gang in (each for each in game.all(Gang) if each.boss is not None):
        id, lands = gang.id, len(territory.sites(game, gang.id))
        points = LAND * lands + WIN * wins[id] + OBJECTIVE * objectives[id]
        rows.append(Standing(id, points, lands, wins[id], losses[id], objectives[id], rating(game, gang)))
    return sorted(rows, key=lambda row: (row.points, row.wins, row.rating), reverse=True)


def ranked(game: Game) -> list[Gang]:
    """Return the players' gangs in the order of the standings."""
    return [game.get(Gang, row.gang) for row in standings(game)]
