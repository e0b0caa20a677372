"""Whom a card singles out, and where it lands. Both lean towards whoever is behind.

Only public facts are read here, so a choice of hex gives away nothing that a gang has scouted.
"""

from collections.abc import Sequence

from rules.underhive.catalogue import Card, Game
from rules.underhive.sector import attendance, grid, hexes, ranking
from rules.underhive.sector.assessment.travel import TravelOptions
from rules.underhive.sector.cards.records import in_play
from rules.underhive.sector.hexes import GangMapState, Hex

# No event takes a hex from a gang that has this many territories or fewer.
FEWEST_TERRITORIES = 4
# How many trailing gangs a prize's place is chosen for.
MOST_CONTENDERS = 4


def leader_first(game: Game) -> list[int]:
    """Return the gangs in play, the leader first."""
    playing = {gang.id for gang in attendance.players_gangs(game)}
    return [gang.id for gang in ranking.ranked(game) if gang.id in playing]


def single_out(game: Game, card: Card, order: list[int]) -> int | None:
    """Return the leader, or for an underdog the last gang, and one time in three the last but one."""
    if card.falls_on == "everyone" or len(order) < 2:
        return None
    if card.falls_on == "leader":
        return order[0]
    return order[-2] if len(order) > 3 and game.dice.at_least(5, "Underdog") else order[-1]


def candidates(game: Game, card: Card, gang: int | None, order: list[int]) -> list[Hex]:
    """Return the hexes that suit a card equally well. With none, it can't be played."""
    if not hexes.sector_of(game):
        return []
    if card.site in ("open_ground", "neutral_ground"):
        return _contested(game, card, order)
    if gang is None or not hexes.is_on_map(game, gang) or hexes.is_outlaw(game, gang):
        return []
    if card.site == "their_land":
        return _border(game, gang)
    beside = {it.spot: it for each in game.under(Hex, gang) for it in hexes.neighbours(game, each.spot)}
    taken = {*_in_use(game), *hexes.crowd(game)}
    free = (each for each in beside.values() if each.claimable and each.spot not in taken)
    return [each for each in free if not each.owner and not each.landmark]


def _in_use(game: Game) -> set[str]:
    return {played.spot for played, _ in in_play(game)}


def may_close(game: Game, places: Sequence[Hex]) -> list[Hex]:
    """Return the hexes that can be closed or taken away without ruining a gang or another event."""
    spared = _in_use(game) | {each.base for each in game.all(GangMapState) if not each.force}
    return [
        each
        for each in places
        if each.claimable
        and each.spot not in spared
        and (each.owner is None or len(hexes.territories(game, each.owner)) > FEWEST_TERRITORIES)
    ]


def _border(game: Game, gang: int) -> list[Hex]:
    land = may_close(game, hexes.territories(game, gang))
    edge = [each for each in land if any(it.owner != gang for it in hexes.neighbours(game, each.spot))]
    return edge or land


def _contested(game: Game, card: Card, order: list[int]) -> list[Hex]:
    """Return free hexes that two gangs can reach this turn, at best the last gang and not the leader.

    Where no two gangs meet, it is as near to a rival as the last gang can get.
    """
    placed = [state for gang in order if (state := hexes.map_state_of(game, gang)) and state.on_map]
    if not placed:
        return []
    leader, *others = placed
    trailing = others[::-1][:MOST_CONTENDERS]
    reach = {it.gang: TravelOptions(game, it.gang).reach(it.base, "claim") for it in (leader, *trailing)}
    taken = {*_in_use(game), *hexes.crowd(game)}
    spots = sorted({spot for each in reach.values() for spot in each} - taken, key=grid.place)
    places = [it for spot in spots if _suits(card, it := hexes.hex_at(game, spot))]

    last = placed[-1].gang

    def merit(there: Hex) -> tuple[int, ...]:
        if sum(there.spot in each for each in reach.values()) > 1:
            wanted = there.shared == (card.site == "neutral_ground")
            return True, there.spot in reach[last], there.spot not in reach[leader.gang], wanted
        steps = min((grid.distance(there.spot, each.base) for each in placed[:-1]), default=0)
        return False, there.spot in reach[last], -steps

    merits = [merit(each) for each in places]
    best = max(merits, default=())
    return [each for each, its in zip(places, merits, strict=True) if its == best]


def _suits(card: Card, there: Hex) -> bool:
    """Return whether a card can fall on a hex. It must be unowned, and territory if the card changes it."""
    if there.owner or there.hazard or there.ground == "station":
        return False
    return (there.claimable and not there.landmark) or not (card.uncovers or card.hex_becomes)
