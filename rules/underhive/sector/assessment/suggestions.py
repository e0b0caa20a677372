"""Sensible orders for a whole gang. They start a fight only in a style that raids."""

from collections.abc import Sequence

from rules.underhive.catalogue import Game
from rules.underhive.profiles import is_ganger
from rules.underhive.records import Fighter
from rules.underhive.sector import hexes
from rules.underhive.sector.assessment import orders
from rules.underhive.sector.assessment.planning import Planner
from rules.underhive.sector.assessment.styles import STANCES, Style
from rules.underhive.sector.assessment.travel import TravelOptions
from rules.underhive.sector.hexes import Crowd
from rules.underhive.sector.records import Order, orders_of_the_rest


def suggest(
    game: Game,
    gang: int,
    fighters: Sequence[Fighter],
    crowd: Crowd | None = None,
    *,
    style: Style = STANCES["grow"],
) -> dict[int, Order]:
    """Return an order for each fighter. With no map, Gangers work, and any who are spare explore."""
    travel = orders.travel_options_of(game, gang, crowd)
    idle = Order("stay" if orders.barred(game, gang, "forage") else "forage")
    tasks = {fighter.id: idle for fighter in fighters}
    gangers = [fighter for fighter in fighters if is_ganger(fighter, game.catalogue)]
    if hexes.is_npc(game, gang):
        return tasks | (hold_claims(travel, gangers) if travel else {})
    if travel:
        return tasks | Planner(game, travel, fighters, style).plan()
    others = list(orders_of_the_rest(game, gang, fighters).values())
    room = max(0, orders.workplaces(game, gang) - others.count(Order("work")))
    tasks |= {fighter.id: Order("work") for fighter in gangers[:room]}
    return tasks | (send_scouting(game, None, gangers[room:]) if style.expansion else {})


def hold_claims(travel: TravelOptions, gangers: Sequence[Fighter]) -> dict[int, Order]:
    """Return orders that keep one Ganger on each claim."""
    return {fighter.id: Order("claim", spot) for spot, fighter in travel.claim_holders(gangers).items()}


def send_scouting(game: Game, travel: TravelOptions | None, gangers: Sequence[Fighter]) -> dict[int, Order]:
    """Send each Ganger on foot to the nearest free hex of her own, while there are any."""
    if travel is None:
        return {} if hexes.sector_of(game) else {fighter.id: Order("explore") for fighter in gangers}
    tasks, used = {}, set(travel.parties)
    for fighter in gangers:
        for there in travel.destinations([fighter], "move"):
            free = there.claimable and there.owner is None and there.spot not in used
            if free and travel.is_unknown(there) and not travel.is_hostile(there):
                tasks[fighter.id] = Order("scout", there.spot)
                used.add(there.spot)
                break
    return tasks
