"""The forces that the GM runs, and what the law does to gangs."""

from dataclasses import replace

from rules.errors import Refusal
from rules.play import Event
from rules.underhive import gangs, trading
from rules.underhive.catalogue import Game
from rules.underhive.records import Gang, roster
from rules.underhive.sector import hexes
from rules.underhive.sector.cards.records import prize_spots
from rules.underhive.sector.hexes import Force, GangMapState, Ground, Hex
from rules.underhive.sector.land import exile, gang_positions
from rules.underhive.sector.records import Confrontation, Turn, current_turn, unsettled
from rules.value import Value


class ForceTemplate(Value):
    """Who is in a force: for each fighter, a class and the weapons added to its kit."""

    name: str
    stem: str
    fighters: tuple[tuple[str, ...], ...]


FORCES: dict[Force, ForceTemplate] = {
    "arbites": ForceTemplate("Arbites Patrol", "Enforcer", (("enforcer",),) * 5),
    "guilders": ForceTemplate(
        "Guilders", "Guild Guard", (("scum", "shotgun", "flak"),) * 4 + (("scum", "boltgun", "mesh"),)
    ),
    "flamingos": ForceTemplate(
        "The Flamingos",
        "Flamingo",
        (("leader", "chainsword", "boltgun", "mesh"), ("heavy", "heavy_stubber"), ("heavy", "plasma_gun"))
        + (("ganger", "lasgun", "sword"),) * 7,
    ),
    "pdf": ForceTemplate("PDF Squad", "Trooper", (("commissar",),) + (("guardsman",),) * 9),
}
LAW: tuple[Force, ...] = ("arbites", "pdf")
# The D6 on which a fight on neutral ground brings a patrol.
PATROL_ON: dict[Ground, int] = {"precinct": 2, "guilder": 3, "town": 3, "neutral": 4}
BANISHED_AT = 3
FORCE_COLOUR = -1


class ForceCame(Event, tag="ForceCame"):
    """A force came on to the map or, if only `called`, comes next turn."""

    gang: int
    spot: str
    called: bool = False


class ForceLeft(Event, tag="ForceLeft"):
    gang: int


class PatrolRolled(Event, tag="PatrolRolled"):
    spot: str
    comes: bool


class Sanctioned(Event, tag="Sanctioned"):
    gang: int
    sanctions: int
    fine: int = 0
    lifted: bool = False
    unpaid: int = 0


class Fined(Event, tag="Fined"):
    """A gang was fined. `unpaid` is the part that it did not have."""

    gang: int
    credits: int
    unpaid: int = 0


AuthorityEvent = ForceCame | ForceLeft | PatrolRolled | Sanctioned | Fined


def send(game: Game, force: Force, there: Hex, *, leaves: int | None = None) -> Gang:
    """Put a force on the map. The PDF has first to be brought in, which takes until next turn."""
    template, called = FORCES[force], force == "pdf"
    gang = _empty_gang(game, template.name)
    for role, *weapons in template.fighters:
        fighter = gangs.enlist(game, gang, game.catalogue.roles[role], None, stem=template.stem)
        game.put(replace(fighter, kit=(*weapons, *fighter.kit)))
    map_state = GangMapState(game.new_id(), gang.id, there.spot, FORCE_COLOUR, force=force, leaves=leaves)
    game.put(replace(map_state, status="called") if called else map_state)
    game.emit(ForceCame(gang.id, there.spot, called))
    return gang


def _empty_gang(game: Game, name: str) -> Gang:
    """Return a gang for a force, reusing the record of one that has stood down."""
    for gang in game.all(Gang):
        idle = gang.boss is None and not roster(game, gang.id) and not hexes.map_state_of(game, gang.id)
        if idle and gang.name.startswith(name):
            return gang
    return gangs.new_npc_gang(game, name)


def stand_down(game: Game, gang: Gang) -> None:
    """Take a gang of the GM's off the map. A force disbands, but for those who are captives."""
    map_state = hexes.map_state_of(game, gang.id)
    if map_state is None or gang.boss is not None:
        raise Refusal(f"{gang.name} is not one of the authorities or the GM's gangs on the map.")
    if any(gang.id in each.sides for each in unsettled(game)):
        raise Refusal(f"{gang.name} is in a confrontation. Settle it first, with /confront.")
    if _is_fighting(game, gang.id):
        raise Refusal(f"{gang.name} is in a battle. End it first.")
    if map_state.force:
        _disband(game, gang.id)
    gang_positions.dispossess(game, gang.id)
    game.drop(map_state)
    game.emit(ForceLeft(gang.id))


def _is_fighting(game: Game, gang: int) -> bool:
    return any(fighter.battle is not None for fighter in roster(game, gang))


def _disband(game: Game, force: int) -> None:
    for fighter in roster(game, force):
        if fighter.captor is None:
            gangs.leave_roster(game, fighter, "dismissed")
    for captive in gangs.captives_of(game, force):
        gangs.release(game, captive)


def update_forces(game: Game, turn: Turn) -> None:
    """As a turn opens, the PDF arrives, and patrols that have done their time go home."""
    for map_state in list(game.all(GangMapState)):
        relieved = map_state.leaves is not None and map_state.leaves < turn.number
        if map_state.status == "called":
            game.put(replace(map_state, status="lawful"))
            game.emit(ForceCame(map_state.gang, map_state.base))
        elif relieved and not _is_fighting(game, map_state.gang):
            stand_down(game, game.get(Gang, map_state.gang))


def hunts(game: Game, force: int, gang: int) -> bool:
    """Return whether a force is the law, and the gang is outlawed or sanctioned."""
    if hexes.force_of(game, force) not in LAW:
        return False
    map_state = hexes.map_state_of(game, gang)
    return map_state is not None and (map_state.status == "outlaw" or map_state.sanctions > 0)


def after_fight(game: Game, fought: Confrontation) -> None:
    """Sanction a gang that attacked or beat the law, or fought on neutral ground if a patrol comes."""
    here, turn = hexes.hex_at(game, fought.spot), current_turn(game)
    if hexes.force_of(game, fought.defender) in LAW:
        _charge(game, fought.attacker)
    elif hexes.force_of(game, fought.attacker) in LAW and fought.winner == fought.defender:
        _charge(game, fought.defender)
    elif _breaks_the_peace(game, fought, here):
        comes = game.dice.at_least(PATROL_ON[here.ground], "Patrol")
        game.emit(PatrolRolled(here.spot, comes))
        if comes:
            send(game, "arbites", here, leaves=turn.number + 1 if turn else None)
            _charge(game, fought.attacker)


def _breaks_the_peace(game: Game, fought: Confrontation, here: Hex) -> bool:
    """Return whether a fight may bring a patrol. One over a prize doesn't, nor one that a force began."""
    guarded = here.ground in PATROL_ON and here.spot not in prize_spots(game)
    return guarded and not hexes.force_of(game, fought.attacker)


def _charge(game: Game, gang: int) -> None:
    if (map_state := hexes.map_state_of(game, gang)) and not map_state.force:
        sanction(game, game.get(Gang, gang))


def sanction(game: Game, gang: Gang, *, lifted: bool = False) -> None:
    """Impose or lift a sanction. Each is a fine of D6x10, and the third is banishment."""
    map_state = hexes.map_state_of(game, gang.id)
    if map_state is None or map_state.force:
        raise Refusal(f"{gang.name} is not a gang on the map. Fine it instead.")
    if lifted and not map_state.sanctions:
        raise Refusal(f"{gang.name} is under no sanction.")
    map_state = game.put(replace(map_state, sanctions=map_state.sanctions + (-1 if lifted else 1)))
    owed = 0 if lifted else 10 * game.dice.die("Fine", why="x10")
    game.emit(Sanctioned(gang.id, map_state.sanctions, owed, lifted, _levy(game, gang.id, owed)))
    if not lifted and map_state.sanctions >= BANISHED_AT and map_state.status == "lawful":
        exile.banish(game, game.get(Gang, gang.id))


def fine(game: Game, gang: Gang, credits: int) -> None:
    game.emit(Fined(gang.id, credits, _levy(game, gang.id, credits)))


def _levy(game: Game, id: int, credits: int) -> int:
    """Take what a gang can pay of a fine, and return the rest, which is written off."""
    gang = game.get(Gang, id)
    trading.pay(game, gang, -credits)
    return max(0, credits - gang.credits)
