"""Who is ahead in a campaign."""

from collections import Counter

from rules.underhive import territory
from rules.underhive.battle.state.records import Battle
from rules.underhive.catalogue import Game
from rules.underhive.profiles import rating
from rules.underhive.records import Gang


def wins(game: Game) -> Counter[int | None]:
    """Return how many battles for a hex each gang has won."""
    return Counter(each.winner for each in game.all(Battle) if each.over and each.stake)


def ranked(game: Game) -> list[Gang]:
    """Return the players' gangs, best first: a point for each territory and each win, and then by rating."""
    won = wins(game)
    return sorted(
        (gang for gang in game.all(Gang) if gang.boss is not None),
        key=lambda gang: (len(territory.sites(game, gang.id)) + won[gang.id], rating(game, gang)),
        reverse=True,
    )
