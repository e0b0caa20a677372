"""Working territory, and what is left once the gang has been fed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rules.dice import Chart
from rules.play import Event
from rules.underhive import gangs, injuries, territory
from rules.underhive.amounts import parse
from rules.underhive.battle.state.records import Battle
from rules.underhive.catalogue import Game
from rules.underhive.profiles import is_ganger, profile
from rules.underhive.records import Fighter, Gang, Injury, roster
from rules.underhive.sector import hexes
from rules.underhive.sector.assessment import conditions
from rules.underhive.sector.assessment.orders import MOST_WORKED
from rules.underhive.sector.hexes import Crowd, Hex
from rules.underhive.sector.records import Orders, Report, Task
from rules.underhive.territory import Site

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
# By how far a winner's rating was below its strongest foe's.
GIANT_KILLER = Chart(
    {0: 0, 49: 5, 99: 10, 149: 15, 199: 20, 249: 25, 499: 50, 749: 100, 999: 150, 1499: 200, 10**9: 250}
)
FOOD = 3
STARVING = Injury("starving")


class Worked(Event, tag="Worked"):
    fighter: int
    land: str
    credits: int


class Earned(Event, tag="Earned"):
    """Income that no territory brought in. `what` is a key of the report's extras."""

    what: str
    credits: int


class Banked(Event, tag="Banked"):
    gang: int
    report: Report


class NobodyCame(Event, tag="NobodyCame"):
    land: str


class WentHungry(Event, tag="WentHungry"):
    fighters: tuple[int, ...]


IncomeEvent = Worked | Earned | Banked | NobodyCame | WentHungry


def profit(income: int, fighters: int) -> int:
    """Return the profit after upkeep. It never exceeds income, and a loss is taken in full."""
    row = PROFIT[max((lowest for lowest in PROFIT if lowest <= income), default=0)]
    return min(income, row[min(len(row) - 1, max(0, fighters - 1) // 3)])


def richest_first(game: Game, gang: int) -> list[Site]:
    def worth(site: Site) -> float:
        amount = parse(territory.land_at(game, site).income)
        return amount._replace(dice=site.dice or amount.dice).average

    return sorted(territory.sites(game, gang), key=worth, reverse=True)


def work(game: Game, worker: Fighter, site: Site) -> int:
    """Return what a Ganger brings home from a territory. A Fixer re-rolls a poor result."""
    land = territory.land_at(game, site)
    plus, usual, sides, times = parse(land.income)
    count = site.dice or usual
    faces = game.dice.pool(count, land.name, sides=sides)
    poor = sum(faces) < count * (sides + 1) / 2 or (land.on_double == "loses" and len(set(faces)) == 1)
    if poor and profile(worker, game.catalogue).effects.fixer:
        faces = game.dice.pool(count, "Fixer's re-roll", sides=sides)
    captives = len(gangs.captives_of(game, worker.gang)) if land.works_captives else 0
    credits = plus + (sum(faces) + captives) * times
    mishap = ""
    match land.on_double, faces:
        case "loses", (high, low) if high == low:
            credits = -credits
        case "scars", (6, 6):
            credits, mishap = 0, "horrible_scars"
        case "sickens", (1, 1):
            mishap = "spore_sickness"
    game.emit(Worked(worker.id, land.key, credits))
    if mishap:
        injuries.wound(game, worker, mishap)
    if count > usual and max(Counter(faces).values()) >= land.spoils_on > 0:
        territory.convert(game, site, land.spoils_to)
    return credits


def sent_to(game: Game, orders: Orders, task: Task, turn: int) -> list[Fighter]:
    """Return those with an order who are still able to carry it out."""
    able = (each for each in hexes.at_large(game, orders.gang) if each.out_in_turn != turn)
    return [each for each in able if each.id in orders.tasks and orders.tasks[each.id].task == task]


def collect(game: Game, orders: Orders, turn: int, crowd: Crowd, wins: Sequence[Battle] = ()) -> None:
    """Collect and bank a gang's income, from the richest territories that have no rival in them."""
    for site in territory.sites(game, orders.gang):
        if territory.land_at(game, site).pick_any:
            territory.convert(game, site, territory.pickable(game)[-1].key)
    held = richest_first(game, orders.gang)
    sites = [site for site in held if not _is_occupied(game, site, crowd)]
    workers = [each for each in sent_to(game, orders, "work", turn) if is_ganger(each, game.catalogue)]
    lines = tuple(
        (each.id, territory.land_at(game, site).key, work(game, each, site))
        for each, site in zip(workers[:MOST_WORKED], sites, strict=False)
    )
    takings = sum(credits for _, _, credits in lines)
    extras = _extras(game, orders, turn, takings, wins)
    paid = {worker for worker, _, _ in lines}
    idle = tuple(id for id, order in orders.tasks.items() if order.task == "work" and id not in paid)
    occupied = tuple(territory.spot_of(site) for site in held if site not in sites)
    _bank(game, orders, Report(lines, takings + sum(extras.values()), extras, idle, occupied))
    for site in sites:
        if territory.land_at(game, site).recruits:
            _draw_a_juve(game, game.get(Gang, orders.gang), site)


def _is_occupied(game: Game, site: Site, crowd: Crowd) -> bool:
    return isinstance(site, Hex) and bool(hexes.intruders(game, site, crowd.get(site.spot, ())))


def _extras(game: Game, orders: Orders, turn: int, takings: int, wins: Sequence[Battle]) -> dict[str, int]:
    extras: dict[str, int] = {}

    def earn(what: str, credits: int) -> None:
        if credits:
            extras[what] = credits
            game.emit(Earned(what, credits))

    gang = orders.gang
    percent = max(-100, sum(condition.income_percent for condition in conditions.upon(game, gang)))
    earn("conditions", int(max(0, takings) * percent / 100))
    gaps = (max(each.ratings.values()) - each.ratings[gang] for each in wins if gang in each.ratings)
    earn("giant_killer", sum(GIANT_KILLER[gap] for gap in gaps))
    earn("foraging", game.dice.total(len(sent_to(game, orders, "forage", turn)), "Foraging"))
    return extras


def _bank(game: Game, orders: Orders, report: Report) -> None:
    """Bank the income after upkeep. Outlaws instead feed as many as they can, the longest serving first."""
    gang, fighters, income = game.get(Gang, orders.gang), roster(game, orders.gang), report.income
    fed, gain = len(fighters), profit(income, len(fighters))
    if hexes.is_outlaw(game, gang.id):
        fed = min(fed, max(0, gang.credits + income) // FOOD)
        gain = income - fed * FOOD
    gain = max(-gang.credits, gain)
    report = replace(report, mouths=len(fighters), profit=gain, credits=gang.credits + gain)
    game.put(replace(gang, credits=report.credits))
    game.put(replace(orders, report=report))
    game.emit(Banked(gang.id, report))
    for place, fighter in enumerate(fighters):
        if (STARVING in fighter.injuries) != (place >= fed):
            others = tuple(each for each in fighter.injuries if each != STARVING)
            game.put(replace(fighter, injuries=others + ((STARVING,) if place >= fed else ())))
    if hungry := tuple(fighter.id for fighter in fighters[fed:]):
        game.emit(WentHungry(hungry))


def _draw_a_juve(game: Game, gang: Gang, site: Site) -> None:
    """Roll for a settlement's Juve, who comes on a 6. The home settlement also needs a 5+."""
    land, home = territory.land_at(game, site), isinstance(site, Hex) and site.home
    comes = game.dice.at_least(6, land.name) and (not home or game.dice.at_least(5, "Home settlement"))
    if comes and len(roster(game, gang.id)) < gangs.MOST_FIGHTERS:
        gangs.recruit(game, gang, game.catalogue.roles["juve"], gang.boss)
    else:
        game.emit(NobodyCame(land.key))
