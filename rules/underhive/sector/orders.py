"""What a gang means to do this turn."""

from collections.abc import Mapping
from dataclasses import replace

from rules.errors import Refusal
from rules.play import Event
from rules.underhive.catalogue import Game
from rules.underhive.profiles import is_ganger
from rules.underhive.records import Fighter, Gang, Territory, roster, settings
from rules.underhive.sector.records import Order, Orders, Task, Turn, current_turn, orders_of

MOST_WORKED = 10
GANGERS_ONLY: tuple[Task, ...] = ("work", "explore")


class OrdersGiven(Event):
    gang: int
    tasks: dict[int, Order]


class GangDone(Event):
    gang: int
    phase: str


OrderEvent = OrdersGiven | GangDone


def require_turn(game: Game) -> Turn:
    if turn := current_turn(game):
        return turn
    raise Refusal(
        "This campaign is in story play, with no turns. Use /downtime, or ask the GM to /gm advance."
    )


def players_gangs(game: Game) -> list[Gang]:
    """Give the gangs that a turn waits for."""
    return [gang for gang in game.all(Gang) if gang.boss is not None and roster(game, gang.id)]


def at_large(game: Game, gang: int) -> list[Fighter]:
    return [fighter for fighter in roster(game, gang) if fighter.status == "active" and not fighter.bail]


def gangers(game: Game, gang: int) -> list[Fighter]:
    return [fighter for fighter in at_large(game, gang) if is_ganger(fighter, game.catalogue)]


def workplaces(game: Game, gang: int) -> int:
    return min(MOST_WORKED, len(game.under(Territory, gang)))


def orders_for(game: Game, gang: int) -> Orders:
    return orders_of(game, gang) or Orders(game.new_id(), require_turn(game).id, gang)


def suggestion(game: Game, gang: int, fighters: list[Fighter]) -> dict[int, Order]:
    """Gangers work while there is territory for them, and the rest of them explore."""
    given = orders_of(game, gang)
    ids = {fighter.id for fighter in fighters}
    taken = sum(
        order.task == "work" and id not in ids for id, order in (given.tasks if given else {}).items()
    )
    workers = [fighter.id for fighter in gangers(game, gang) if fighter.id in ids]
    room = max(0, workplaces(game, gang) - taken)
    tasks = {fighter.id: Order("stay") for fighter in fighters}
    return tasks | {id: Order("work" if place < room else "explore") for place, id in enumerate(workers)}


def give(game: Game, gang: Gang, tasks: Mapping[int, Order], note: str | None = None) -> None:
    """Orders can be changed until Assessment closes."""
    turn = require_turn(game)
    if turn.phase != "assessment":
        raise Refusal(f"Orders for turn {turn.number} closed with its Assessment. They open again next turn.")
    for id, order in tasks.items():
        _check(game, gang, game.get(Fighter, id), order)
    old = orders_for(game, gang.id)
    orders = game.put(replace(old, tasks=old.tasks | dict(tasks), note=old.note if note is None else note))
    if sum(order.task == "work" for order in orders.tasks.values()) > (room := workplaces(game, gang.id)):
        raise Refusal(
            f"{gang.name} has work for {room}: one Ganger to a territory, and at most {MOST_WORKED}."
        )
    with game.within(turn.scene):
        if settings(game).orders == "open":
            game.tell(OrdersGiven(gang.id, dict(tasks)), words=note or "")
            return
        with game.privately(gang.id):
            game.tell(OrdersGiven(gang.id, dict(tasks)), words=note or "")


def _check(game: Game, gang: Gang, fighter: Fighter, order: Order) -> None:
    if fighter not in at_large(game, gang.id):
        raise Refusal(f"{fighter.name} isn't at large in {gang.name}, and so can't take orders.")
    if order.task in GANGERS_ONLY and not is_ganger(fighter, game.catalogue):
        raise Refusal(f"Only a Ganger can {order.task}, and {fighter.name} is not one.")


def declare_done(game: Game, gang: Gang) -> None:
    turn, orders = require_turn(game), orders_for(game, gang.id)
    if orders.done == turn.phase:
        raise Refusal(f"{gang.name} has said already that it is done with this phase.")
    game.put(replace(orders, done=turn.phase))
    with game.within(turn.scene):
        game.tell(GangDone(gang.id, turn.phase))


def unanswered(game: Game, turn: Turn) -> list[Gang]:
    """In Assessment any orders are an answer. Later, a gang answers by saying that it is done."""
    gangs = [(gang, orders_of(game, gang.id)) for gang in players_gangs(game)]
    if turn.phase == "assessment":
        return [gang for gang, orders in gangs if orders is None]
    return [gang for gang, orders in gangs if orders and not orders.absence and orders.done != turn.phase]


def all_done(game: Game, turn: Turn) -> bool:
    """Nobody waits for a gang that is absent."""
    given = [orders_of(game, gang.id) for gang in players_gangs(game)]
    if turn.phase != "assessment":
        return not unanswered(game, turn)
    return all(orders and orders.done == turn.phase for orders in given)
