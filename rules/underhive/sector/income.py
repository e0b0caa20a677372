"""Working territory, and what is left once the gang has been fed."""

from bisect import bisect_right
from dataclasses import replace

from rules.play import Event
from rules.underhive import gangs, injuries, territory
from rules.underhive.amounts import parse
from rules.underhive.catalogue import Game, Land
from rules.underhive.profiles import is_ganger, profile
from rules.underhive.records import Fighter, Gang, roster
from rules.underhive.sector.orders import MOST_WORKED
from rules.underhive.sector.records import Orders, Report

# By the lowest income of each row: the profit for 1-3 fighters, 4-6, and so on up to 19 or more.
PROFIT = {
    0: (15, 10, 5, 0, 0, 0, 0),
    30: (25, 20, 15, 5, 0, 0, 0),
    50: (35, 30, 25, 15, 5, 0, 0),
    80: (50, 45, 40, 30, 20, 5, 0),
    120: (65, 60, 55, 45, 35, 15, 0),
    170: (85, 80, 75, 65, 55, 35, 15),
    230: (105, 100, 95, 85, 75, 55, 35),
    300: (120, 115, 110, 100, 90, 65, 45),
    380: (135, 130, 125, 115, 105, 80, 55),
    460: (145, 140, 135, 125, 115, 90, 65),
    560: (155, 150, 145, 135, 125, 100, 70),
}


class Worked(Event):
    fighter: int
    land: str
    credits: int


class Banked(Event):
    gang: int
    report: Report


class NobodyCame(Event):
    land: str


IncomeEvent = Worked | Banked | NobodyCame


def profit(income: int, fighters: int) -> int:
    """Profit never exceeds income, and a loss comes out of the gang's credits whole."""
    row = list(PROFIT.values())[max(0, bisect_right(list(PROFIT), income) - 1)]
    return min(income, row[min(6, max(0, fighters - 1) // 3)])


def richest_first(game: Game, gang: int) -> list[Land]:
    return sorted(territory.lands_of(game, gang), key=lambda land: -parse(land.income).average)


def work(game: Game, worker: Fighter, land: Land) -> int:
    """Give what a Ganger brings home from a territory. A Fixer re-rolls a poor result."""
    plus, count, sides, times = parse(land.income)
    faces = game.dice.pool(count, land.name, sides=sides)
    poor = sum(faces) < count * (sides + 1) / 2 or (land.on_double == "loses" and len(set(faces)) == 1)
    if poor and profile(worker, game.catalogue).effects.fixer:
        faces = game.dice.pool(count, "Fixer's re-roll", sides=sides)
    captives = sum(each.captor == worker.gang for each in game.all(Fighter)) if land.works_captives else 0
    credits = plus + (sum(faces) + captives) * times
    mishap = ""
    match land.on_double, faces:
        case "loses", (high, low) if high == low:
            credits = -credits
        case "scars", (6, 6):
            credits, mishap = 0, "horrible_scars"
        case "sickens", (1, 1):
            mishap = "spore_sickness"
    game.tell(Worked(worker.id, land.key, credits))
    if mishap:
        injuries.wound(game, worker, mishap)
    return credits


def can_work(game: Game, fighter: Fighter, turn: int) -> bool:
    free = fighter.status == "active" and not fighter.bail and fighter.out_in_turn != turn
    return free and is_ganger(fighter, game.catalogue)


def collect(game: Game, orders: Orders, turn: int) -> None:
    """The richest territories are worked first."""
    sent = [game.get(Fighter, id) for id, order in orders.tasks.items() if order.task == "work"]
    workers = [fighter for fighter in sent if can_work(game, fighter, turn)][:MOST_WORKED]
    lands = richest_first(game, orders.gang)
    lines = tuple(
        (each.id, land.key, work(game, each, land)) for each, land in zip(workers, lands, strict=False)
    )
    income, mouths = sum(credits for _, _, credits in lines), len(roster(game, orders.gang))
    gang = game.get(Gang, orders.gang)
    report = Report(lines, income, mouths, max(-gang.credits, profit(income, mouths)))
    game.put(replace(gang, credits=gang.credits + report.profit))
    game.put(replace(orders, report=report))
    game.tell(Banked(gang.id, report))
    for land in lands:
        if land.recruits and game.dice.at_least(6, land.name):
            gangs.recruit(game, gang, game.catalogue.roles["juve"], gang.boss)
        elif land.recruits:
            game.tell(NobodyCame(land.key))
