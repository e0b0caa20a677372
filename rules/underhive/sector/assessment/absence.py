"""What a gang does when its players give no word: one D12 for the whole turn."""

from dataclasses import replace

from rules.errors import Refusal
from rules.play import Event
from rules.underhive.catalogue import Game, chart
from rules.underhive.profiles import is_leader, profile
from rules.underhive.records import Fighter, Gang, roster
from rules.underhive.sector import grid, hexes
from rules.underhive.sector.assessment import orders, suggestions
from rules.underhive.sector.assessment.travel import TravelOptions
from rules.underhive.sector.hexes import Crowd
from rules.underhive.sector.records import Order, orders_for


class Absent(Event, tag="Absent"):
    gang: int
    roll: int
    result: str
    workers: int
    scouts: int
    jailed: tuple[int, ...] = ()
    bail: int = 0
    # Gangers who were too far from the gang's land to work it, and are on their way back.
    returning: int = 0


class Bailed(Event, tag="Bailed"):
    fighters: tuple[int, ...]
    credits: int


AbsenceEvent = Absent | Bailed


def roll(game: Game, gang: Gang, crowd: Crowd | None = None) -> None:
    """Roll for absence and set the orders. Work calls Gangers back, those on claims last."""
    dice, travel = game.dice, orders.travel_options_of(game, gang.id, crowd)
    holding = suggestions.hold_claims(travel, orders.gangers(game, gang.id)) if travel else {}
    gangers = sorted(
        orders.gangers(game, gang.id),
        key=lambda each: (each.id in holding, bool(travel and travel.start(each) not in travel.held)),
    )
    face = dice.die("Absence", sides=12)
    result = chart(game.catalogue.absence)[face].habit
    workers, scouts = len(gangers), 0
    jailed: list[Fighter] = []
    bail = 0
    match result:
        case "joyride":
            workers, jailed = 0, _juves(game, gang)[: dice.die("Juves", sides=3)]
            bail = dice.die("Bail", sides=3) if jailed else 0
        case "lazy_weekend":
            workers = dice.die("Workers", sides=3, why="+1") + 1
        case "itchy_feet":
            workers, scouts = 0, len(gangers) - len(holding)
        case "motivated":
            scouts = dice.die("Scouts", sides=3) if _is_feared(game, gang) else 1
    scouting = suggestions.send_scouting(game, travel, gangers[:scouts])
    others = [each for each in gangers if each.id not in scouting]
    wanted = min(workers, orders.workplaces(game, gang.id))
    working = [each for each in others if not travel or travel.way_home(each)][:wanted]
    stranded = [each for each in others if each not in working][: wanted - len(working)]
    returning = {each.id: order for each in stranded if travel and (order := _homeward(travel, each))}
    tasks = holding | scouting | returning | {each.id: Order("work") for each in working}
    if workers and orders.may_forage(game, gang.id):
        idle = [each for each in hexes.at_large(game, gang.id) if each.id not in tasks]
        foragers = idle[: workers - len(working)] if result == "lazy_weekend" else idle
        tasks |= {each.id: Order("forage") for each in foragers}
    given = replace(orders_for(game, gang.id), tasks=tasks, stamp=game.new_secret_id())
    game.put(replace(given, absence=result, forewarned=result == "rumors"))
    for juve in jailed:
        game.put(replace(juve, bail=bail, at=""))
    game.emit(
        Absent(
            gang.id,
            face,
            result,
            workers=len(working),
            scouts=len(scouting),
            jailed=tuple(each.id for each in jailed),
            bail=bail,
            returning=len(returning),
        )
    )


def _homeward(travel: TravelOptions, fighter: Fighter) -> Order | None:
    """Return the move that takes a fighter nearest to the gang's land without a fight, if any helps."""

    def distance(spot: str) -> int:
        return min((grid.distance(spot, home) for home in travel.held), default=0)

    moves = [
        Order(task, there.spot)
        for task in ("move", "maglev")
        for there in travel.destinations([fighter], task)
        if distance(there.spot) < distance(travel.start(fighter)) and not travel.is_hostile(there)
    ]
    return min(moves, key=lambda order: distance(order.to), default=None)


def _juves(game: Game, gang: Gang) -> list[Fighter]:
    return [each for each in hexes.at_large(game, gang.id) if game.catalogue.roles[each.role].rank == "juve"]


def _is_feared(game: Game, gang: Gang) -> bool:
    leaders = (each for each in roster(game, gang.id) if is_leader(each, game.catalogue))
    return any(profile(leader, game.catalogue).effects.feared_boss for leader in leaders)


def post_bail(game: Game, gang: Gang) -> None:
    jailed = [fighter for fighter in roster(game, gang.id) if fighter.bail]
    owed = sum(fighter.bail for fighter in jailed)
    if not jailed:
        raise Refusal(f"Nobody from {gang.name} is in the cells.")
    if owed > gang.credits:
        raise Refusal(f"Bail is {owed} credits, and {gang.name} has {gang.credits}. Pay in with /gang give.")
    game.put(replace(gang, credits=gang.credits - owed))
    for fighter in jailed:
        game.put(replace(fighter, bail=0))
    game.emit(Bailed(tuple(fighter.id for fighter in jailed), owed))
