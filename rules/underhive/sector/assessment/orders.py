"""What a gang means to do this turn."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.errors import Refusal
from rules.play import Event
from rules.underhive import territory
from rules.underhive.catalogue import Game
from rules.underhive.profiles import is_ganger
from rules.underhive.records import Fighter, Gang, settings
from rules.underhive.sector import hexes
from rules.underhive.sector.assessment.travel import TravelOptions
from rules.underhive.sector.hexes import Crowd, Hex, at_large
from rules.underhive.sector.records import (
    JOURNEYS,
    Journey,
    Order,
    Task,
    is_journey,
    orders_for,
    orders_of_the_rest,
    require_turn,
)

MOST_WORKED = 10
TASKS: tuple[Task, ...] = ("work", *JOURNEYS, "explore", "rarities", "recruit", "forage", "stay")
GANGERS_ONLY: tuple[Task, ...] = ("work", "explore")
# Others may go along, if a Ganger does.
GANGER_LED: tuple[Task, ...] = ("scout", "claim")


class OrdersGiven(Event, tag="OrdersGiven"):
    gang: int
    tasks: dict[int, Order]


def gangers(game: Game, gang: int) -> list[Fighter]:
    return [fighter for fighter in at_large(game, gang) if is_ganger(fighter, game.catalogue)]


def workplaces(game: Game, gang: int) -> int:
    return min(MOST_WORKED, len(territory.sites(game, gang)))


def travel_options_of(game: Game, gang: int, crowd: Crowd | None = None) -> TravelOptions | None:
    """Return a gang's routes, or None if it is on no map."""
    return TravelOptions(game, gang, crowd) if hexes.is_on_map(game, gang) else None


def may_forage(game: Game, gang: int) -> bool:
    return hexes.is_outlaw(game, gang) or game.catalogue.houses[game.get(Gang, gang).house].forages


def barred(game: Game, gang: int, task: Task) -> str | None:
    """Return why a kind of order makes no sense for a gang, if it doesn't."""
    if task in JOURNEYS and not hexes.is_on_map(game, gang):
        hint = " Put it on one with /sector move." if hexes.is_npc(game, gang) else ""
        return f"The gang has no place on a map, so it has nowhere to go.{hint}"
    if task in GANGER_LED and hexes.force_of(game, gang):
        return "The authorities scout and claim nothing. Move there, or assault it."
    if task not in (*JOURNEYS, "stay") and hexes.is_npc(game, gang):
        return "A gang of the GM's keeps no books, so it runs no errands. Change it with /gm edit."
    if task == "forage" and not may_forage(game, gang):
        return "Only Outlaws and Outlanders forage. Work territory instead."
    if task == "explore" and hexes.sector_of(game):
        return "On the map, territory is found by scouting a hex."
    return None


def open_tasks(game: Game, gang: int) -> list[Task]:
    return [task for task in TASKS if not barred(game, gang, task)]


def give(
    game: Game, gang: Gang, tasks: Mapping[int, Order], note: str | None = None, *, by: int | None = None
) -> None:
    """Set or change a gang's orders during Assessment. Each change goes to the back of the order of play."""
    turn = require_turn(game)
    if turn.phase != "assessment":
        raise Refusal(f"Orders for turn {turn.number} closed with its Assessment. They open again next turn.")
    if hexes.has_fled(game, gang.id):
        raise Refusal(f"{gang.name} has fled the sector. Open /orders and press Return first.")
    travel = travel_options_of(game, gang.id)
    for id, order in tasks.items():
        if why := why_not(game, gang.id, game.get(Fighter, id), order, travel):
            raise Refusal(why)
    old = orders_for(game, gang.id)
    free = {fighter.id for fighter in at_large(game, gang.id)}
    merged = {id: order for id, order in old.tasks.items() if id in free} | dict(tasks)
    _check_together(game, gang, merged, tasks, travel)
    stamp = old.stamp if merged == old.tasks and old.stamp else game.new_secret_id()
    sealed = settings(game).orders == "sealed"
    firm = [id for id in old.firm if id not in tasks]
    firm += [id for id in tasks if game.get(Fighter, id).player == by != gang.boss]
    new = replace(old, tasks=merged, stamp=stamp, sealed=old.sealed or sealed, firm=tuple(firm))
    game.put(new if note is None else replace(new, note=note))
    with game.within(turn.scene), game.among((gang.id,) if sealed else None):
        game.emit(OrdersGiven(gang.id, dict(tasks)), words=note or "")


def why_not(
    game: Game, gang: int, fighter: Fighter, order: Order, travel: TravelOptions | None
) -> str | None:
    """Return why a fighter can't follow an order, if she can't."""
    task = order.task
    if fighter.gang != gang or fighter.status != "active" or fighter.bail:
        return f"{fighter.name} isn't at large in {game.get(Gang, gang).name}, and so can't take orders."
    if why := barred(game, gang, task):
        return why
    if travel is None or not is_journey(task):
        if order.to:
            return "That order takes no hex. Leave the hex out."
        return _unfit(game, fighter, task, travel)
    if not order.to:
        return "That order needs a hex to go to, like C7."
    there = hexes.hex_at(game, order.to)
    return travel.too_far(fighter, task, there) or travel.why_pointless(task, there)


def _unfit(game: Game, fighter: Fighter, errand: Task, travel: TravelOptions | None) -> str | None:
    name, ganger = fighter.name, is_ganger(fighter, game.catalogue)
    if errand in GANGERS_ONLY and not ganger:
        return f"Only a Ganger can {errand}, and {name} is not one."
    if travel and errand == "rarities" and not (ganger or fighter.character):
        return f"Only a Ganger or a player's own character can seek rare items, and {name} is neither."
    if travel and errand == "work" and not travel.way_home(fighter):
        return f"{name} is in {travel.start(fighter)}, too far from the gang's land to work it this turn."
    return None


def destinations(game: Game, travel: TravelOptions, fighters: Sequence[Fighter], task: Journey) -> list[Hex]:
    """Return the hexes that these fighters may be sent to, given the gang's other orders."""
    if barred(game, travel.gang, task):
        return []
    others = orders_of_the_rest(game, travel.gang, fighters)
    fronts = {order.to for order in others.values() if travel.starts_a_fight(order)}
    needs_a_ganger = task in GANGER_LED and not any(is_ganger(each, game.catalogue) for each in fighters)
    led = _led(game, travel, others) if needs_a_ganger else None
    return [
        there
        for there in travel.destinations(fighters, task)
        if (led is None or there.spot in led)
        and not (fronts - {there.spot} and travel.starts_a_fight(Order(task, there.spot)))
    ]


def _led(game: Game, travel: TravelOptions, tasks: Mapping[int, Order]) -> set[str]:
    """Return the hexes in which the gang will have a Ganger."""
    return {tasks.get(each.id, Order("stay")).to or travel.start(each) for each in gangers(game, travel.gang)}


def _check_together(
    game: Game,
    gang: Gang,
    merged: Mapping[int, Order],
    new: Mapping[int, Order],
    travel: TravelOptions | None,
) -> None:
    working = sum(order.task == "work" for order in merged.values())
    if Order("work") in new.values() and working > (room := workplaces(game, gang.id)):
        raise Refusal(
            f"{gang.name} has work for {room}: one Ganger to a territory, and at most {MOST_WORKED}."
        )
    if travel is None:
        return
    fronts = list(dict.fromkeys(order.to for order in merged.values() if travel.starts_a_fight(order)))
    if len(fronts) > 1:
        raise Refusal(
            f"A gang starts one confrontation a turn, and these orders would start one in {fronts[0]} "
            f"and another in {fronts[1]}. Call one of them off first."
        )
    led = _led(game, travel, merged)
    for order in new.values():
        if order.task in GANGER_LED and order.to not in led:
            raise Refusal(f"Only a Ganger can {order.task}. Send one to {order.to} too, or just move there.")
