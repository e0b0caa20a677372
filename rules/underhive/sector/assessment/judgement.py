"""What a gang makes of hexes and rivals, from what is public and what it has scouted.

This is the only part of planning that looks at a hex's territory or at a rival's fighters.
"""

from collections import Counter
from collections.abc import Iterable

from rules.dice.interface import D66
from rules.underhive import territory
from rules.underhive.amounts import parse
from rules.underhive.battle.state.records import Battle
from rules.underhive.catalogue import Game, Land
from rules.underhive.profiles import worth_as_seen
from rules.underhive.records import Fighter
from rules.underhive.sector import hexes
from rules.underhive.sector.cards.records import in_play
from rules.underhive.sector.hexes import Hex
from rules.underhive.sector.records import require_turn

# What any territory is worth for its own sake, and for each side that it shares with the gang's land.
HOLDING, ADJOINING = 20, 4
# A fighter counts for her body as well as her price, so that one big gun is no match for a crowd.
BODY = 100
GRUDGE_TURNS = 4
# What an objective is worth for its place in the standings, on top of its prize.
OBJECTIVE = 40


def hex_worth(game: Game, gang: int, there: Hex) -> float:
    """Return what a hex is worth to a gang, in credits a turn. Every claim and raid is chosen by it."""
    prize = prize_worth(game, gang, there)
    if not there.claimable:
        return prize
    known = there.land and (there.landmark or gang in there.scouted_by)
    income = _income(game, game.catalogue.lands[there.land]) if known else _average_income(game)
    adjoining = sum(each.owner == gang for each in hexes.neighbours(game, there.spot))
    return HOLDING + income + ADJOINING * adjoining + prize


def prize_worth(game: Game, gang: int, there: Hex) -> float:
    """Return what the objectives that a gang could win in a hex would pay."""
    return sum(
        OBJECTIVE + card.credits + sum(game.catalogue.items[key].cost for key in card.items)
        for played, card in in_play(game)
        if (card.goal == "hold" and there.spot == played.spot)
        or (card.goal == "beat" and there.owner == played.gang != gang)
        or (card.goal == "raid" and there.owner and played.outranks(there.owner, gang))
    )


def _income(game: Game, land: Land) -> float:
    return parse((territory.pickable(game)[-1] if land.pick_any else land).income).average


def _average_income(game: Game) -> float:
    rows = sorted((land for land in game.catalogue.lands.values() if land.to), key=lambda land: land.to)
    reached = [sum(result <= land.to for result in D66) for land in rows]
    shares = zip(rows, reached, [0, *reached], strict=False)
    return sum(_income(game, land) * (high - low) for land, high, low in shares) / len(D66)


def strength(game: Game, fighters: Iterable[Fighter]) -> int:
    """Return how dangerous fighters look to a rival, who can't see into their packs."""
    return sum(BODY + worth_as_seen(each, game.catalogue, secrets=False) for each in fighters)


def recent_battles(game: Game, gang: int, turns: int) -> list[Battle]:
    since = require_turn(game).number - turns
    return [
        each for each in game.all(Battle) if each.stake and gang in each.sides and (each.turn or 0) >= since
    ]


def grudges(game: Game, gang: int) -> Counter[int]:
    """Return a point against each rival for every recent attack or defeat, and for each captive it holds."""
    points = Counter[int]()
    for battle in recent_battles(game, gang, GRUDGE_TURNS):
        for rival in battle.sides[:2]:
            if rival != gang:
                points[rival] += [battle.sides[0], battle.winner].count(rival)
    points.update(each.captor for each in game.under(Fighter, gang) if each.captor)
    return +points
