"""Sensible orders for a whole gang. None of them ever starts a fight."""

from collections.abc import Sequence

from rules.underhive.catalogue import Game
from rules.underhive.profiles import is_ganger
from rules.underhive.records import Fighter
from rules.underhive.sector import hexes
from rules.underhive.sector.assessment import orders
from rules.underhive.sector.assessment.travel import TravelOptions
from rules.underhive.sector.hexes import Crowd
from rules.underhive.sector.records import Order, orders_of


def suggest(
    game: Game, gang: int, fighters: Sequence[Fighter], crowd: Crowd | None = None, *, expand: bool = True
) -> dict[int, Order]:
    """Return orders that hold claims and work territory. One Ganger, and any spare, look for more."""
    travel = orders.travel_options_of(game, gang, crowd)
    idle = Order("stay" if orders.barred(game, gang, "forage") else "forage")
    tasks = {fighter.id: idle for fighter in fighters}
    given = orders_of(game, gang)
    others = [order for id, order in (given.tasks if given else {}).items() if id not in tasks]
    free = [fighter for fighter in fighters if is_ganger(fighter, game.catalogue)]
    if travel:
        tasks |= (held := hold_claims(travel, free))
        free = [fighter for fighter in free if fighter.id not in held]
    if hexes.is_npc(game, gang):
        return tasks
    expand = expand and not hexes.is_outlaw(game, gang)
    room = max(0, orders.workplaces(game, gang) - others.count(Order("work")))
    able = [fighter for fighter in free if not travel or travel.way_home(fighter)]
    if travel and expand and len(able) > 2:
        room = min(room, len(able) - 1)
    tasks |= {fighter.id: Order("work") for fighter in able[:room]}
    spare = [fighter for fighter in free if fighter not in able[:room]]
    if expand:
        tasks |= {each.id: Order("rarities") for each in spare if travel}
        tasks |= send_scouting(game, travel, spare, [order.to for order in others], or_claim=True)
    return tasks


def hold_claims(travel: TravelOptions, gangers: Sequence[Fighter]) -> dict[int, Order]:
    """Return orders that keep one Ganger on each claim."""
    holders = {travel.start(fighter): fighter for fighter in gangers if travel.holds_claim(fighter)}
    return {fighter.id: Order("claim", spot) for spot, fighter in holders.items()}


def send_scouting(
    game: Game,
    travel: TravelOptions | None,
    gangers: Sequence[Fighter],
    taken: Sequence[str] = (),
    *,
    or_claim: bool = False,
) -> dict[int, Order]:
    """Send each Ganger on foot to the nearest free hex of her own, while there are any."""
    if travel is None:
        return {} if hexes.sector_of(game) else {fighter.id: Order("explore") for fighter in gangers}
    tasks, used = {}, {*taken, *travel.parties}
    for fighter in gangers:
        for there in travel.destinations([fighter], "move"):
            unknown = travel.is_unknown(there)
            free = there.claimable and there.owner is None and there.spot not in used
            if free and (unknown or or_claim) and not travel.is_hostile(there):
                tasks[fighter.id] = Order("scout" if unknown else "claim", there.spot)
                used.add(there.spot)
                break
    return tasks
