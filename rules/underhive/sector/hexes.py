"""What a map stores: its hexes, its lines, and each gang's place on it."""

from collections.abc import Iterable
from typing import Annotated, Literal

from rules.bounds import Count, Few, Positive, Signed
from rules.errors import Refusal
from rules.references import EntryRef, Id, SafeText
from rules.state import Record, State
from rules.underhive.keys import MapSpot, Spot
from rules.underhive.records import Fighter, Gang, roster
from rules.underhive.sector import grid
from rules.value import Value

Ground = Literal["blank", "station", "neutral", "precinct", "guilder", "town"]
Town = Literal["Dust Falls", "Martyr Town", "Sludge Harbor", "Scum City"]
Force = Literal["arbites", "guilders", "flamingos", "pdf"]
# Who stands where: by hex, then by gang.
Crowd = dict[str, dict[int, list[Fighter]]]

TOWNS: tuple[Town, ...] = ("Dust Falls", "Martyr Town", "Sludge Harbor", "Scum City")
NEUTRAL: tuple[Ground, ...] = ("neutral", "precinct", "guilder", "town")


class Line(Value):
    name: SafeText
    spots: tuple[MapSpot, ...]


class Sector(Record, tag="Sector"):
    """The campaign's map. Its hexes have the ids that follow its own, column by column."""

    columns: Positive
    rows: Positive
    lines: tuple[Line, ...]
    # A gang that comes once the map is "in play" is a late arrival.
    stage: Literal["laid", "choosing", "in play"] = "laid"
    # The gangs that have yet to choose a station, in order.
    queue: tuple[Id, ...] = ()
    # What a gang finds in Scum City.
    secret: SafeText = ""
    # It was laid before the gangs came, and may be replaced by one that fits them.
    provisional: bool = False


class Claim(Value):
    """A gang had a Ganger here at the Consolidation of turn `entered`."""

    gang: Id
    entered: Count


class Hex(Record, tag="Hex"):
    """A hex of the map. `land` is empty until rolled. Only `scouted_by` know it, unless it is a landmark."""

    table = "hexes"
    parent_field = "owner"

    spot: Spot
    ground: Ground = "blank"
    town: Town | None = None
    land: Annotated[str, EntryRef("lands", may_be_blank=True)] = ""
    landmark: bool = False
    river: SafeText = ""
    owner: Id | None = None
    # A gang's first settlement, where everyone is in the gang already.
    home: bool = False
    # How many dice its owner risks on it, where there is a choice.
    dice: Few = 0
    scouted_by: tuple[Id, ...] = ()
    claim: Claim | None = None
    hazard: bool = False
    # Who had it until it was declared a hazard.
    evicted: Id | None = None

    @property
    def address(self) -> str:
        return self.spot

    @property
    def shared(self) -> bool:
        """Whether gangs may share it in peace, as on neutral ground or in a station, short of an assault."""
        return self.ground != "blank"

    @property
    def claimable(self) -> bool:
        return self.ground == "blank" and not self.hazard


class GangMapState(Record, tag="Foothold"):
    """A gang on the map. Fighters who have gone nowhere else are at its `base`.

    A gang that has fled is off the map, and so is a force that has been called and has yet to come.
    """

    parent_field = "gang"
    gang: Id
    base: Spot
    colour: Signed
    status: Literal["lawful", "outlaw", "fled", "called"] = "lawful"
    sanctions: Few = 0
    # Gangs that may cross its land.
    guests: tuple[Id, ...] = ()
    # For one of the authorities: which, and the last turn that it stays, if it is to leave by itself.
    force: Force | None = None
    leaves: int | None = None

    @property
    def on_map(self) -> bool:
        return self.status in ("lawful", "outlaw")


def sector_of(state: State) -> Sector | None:
    return state.first(Sector)


def require_sector(state: State) -> Sector:
    if sector := sector_of(state):
        return sector
    raise Refusal("This campaign has no map. The GM can lay one with /sector create.")


def find_hex(state: State, spot: str) -> Hex | None:
    sector, (column, row) = require_sector(state), grid.place(spot)
    on_map = column < sector.columns and row < sector.rows
    return state.get(Hex, sector.id + 1 + column * sector.rows + row) if on_map else None


def hex_at(state: State, spot: str) -> Hex:
    if found := find_hex(state, spot):
        return found
    sector = require_sector(state)
    raise Refusal(
        f"{spot} is off the map, which runs from A1 to {grid.name(sector.columns - 1, sector.rows - 1)}."
    )


def neighbours(state: State, spot: str) -> list[Hex]:
    return [found for each in grid.around(spot) if (found := find_hex(state, each))]


def map_state_of(state: State, gang: int) -> GangMapState | None:
    return state.first_under(GangMapState, gang)


def is_on_map(state: State, gang: int) -> bool:
    return (map_state := map_state_of(state, gang)) is not None and map_state.on_map


def is_npc(state: State, gang: int) -> bool:
    """Return whether the GM runs a gang, be it one of the authorities or one of her own."""
    return state.get(Gang, gang).boss is None


def is_outlaw(state: State, gang: int) -> bool:
    return (map_state := map_state_of(state, gang)) is not None and map_state.status == "outlaw"


def has_fled(state: State, gang: int) -> bool:
    return (map_state := map_state_of(state, gang)) is not None and map_state.status == "fled"


def is_welcome(state: State, gang: int, host: int | None) -> bool:
    if host is None or host == gang:
        return True
    return (map_state := map_state_of(state, host)) is not None and gang in map_state.guests


def at_peace(state: State, one: int, other: int) -> bool:
    return is_welcome(state, one, other) or is_welcome(state, other, one)


def territories(state: State, gang: int) -> list[Hex]:
    """Return a gang's hexes, but for its stations."""
    return [each for each in state.under(Hex, gang) if each.ground == "blank"]


def whereabouts(state: State, fighter: Fighter) -> str:
    """Return the hex that a fighter stands in, or nothing if her gang is not on the map."""
    map_state = map_state_of(state, fighter.gang)
    return (fighter.at or map_state.base) if map_state and map_state.on_map else ""


def at_large(state: State, gang: int) -> list[Fighter]:
    return [fighter for fighter in roster(state, gang) if fighter.status == "active" and not fighter.bail]


def parties(state: State, gang: int) -> dict[str, list[Fighter]]:
    """Return a gang's fighters by the hex that they stand in."""
    map_state, found = map_state_of(state, gang), dict[str, list[Fighter]]()
    if map_state and map_state.on_map:
        for fighter in at_large(state, gang):
            found.setdefault(fighter.at or map_state.base, []).append(fighter)
    return found


def visited(state: State, gang: int) -> list[Hex]:
    return [hex_at(state, spot) for spot in parties(state, gang)]


def crowd(state: State) -> Crowd:
    found: Crowd = {}
    for map_state in state.all(GangMapState):
        for spot, party in parties(state, map_state.gang).items():
            found.setdefault(spot, {})[map_state.gang] = party
    return found


def force_of(state: State, gang: int) -> Force | None:
    return map_state.force if (map_state := map_state_of(state, gang)) else None


def intruders(state: State, here: Hex, gangs: Iterable[int]) -> list[int]:
    """Return the gangs that contest a hex: all but its owner, her guests and the authorities."""
    if here.shared:
        return []
    rivals = (gang for gang in gangs if not force_of(state, gang))
    return [gang for gang in rivals if here.owner is None or not is_welcome(state, gang, here.owner)]
