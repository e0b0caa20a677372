"""The map as one viewer knows it. Every picture, list and caption of the map is made from this."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from itertools import chain
from string import ascii_uppercase

from rules.audience import Viewer
from rules.names import fold
from rules.underhive.catalogue import Game
from rules.underhive.records import Gang
from rules.underhive.sector import grid, hexes
from rules.underhive.sector.assessment.travel import TravelOptions
from rules.underhive.sector.hexes import Crowd, Force, GangMapState, Ground, Hex, Line, Sector
from rules.underhive.sector.land import control
from rules.underhive.sector.records import current_turn, orders_of, unsettled
from rules.value import Value

# The first column and row that are shown, and how many of each.
Window = tuple[int, int, int, int]

# A gang's own map has at least the first of these many columns and rows. It leaves out distant
# outposts if they would take it past the second.
SMALLEST_FRAME, LARGEST_FRAME = 6, 9


class KnownGang(Value):
    gang: int
    name: str
    tag: str
    colour: int
    territories: int
    status: str
    force: Force | None


class KnownHex(Value):
    """One hex. `label` is a town, or its territory if that is known. `held` counts a claim's turns."""

    spot: str
    ground: Ground = "blank"
    label: str = ""
    landmark: bool = False
    owner: int | None = None
    hazard: bool = False
    river: str = ""
    claimant: int | None = None
    held: int = 0
    contested: bool = False
    # Each gang that stands here, and with how many.
    parties: tuple[tuple[int, int], ...] = ()


class Move(Value):
    gang: int
    start: str
    end: str


class KnownMap(Value):
    """The map as one viewer knows it. To be stored compactly, `marked` omits hexes with nothing to show."""

    turn: int | None
    window: Window
    marked: tuple[KnownHex, ...]
    lines: tuple[Line, ...]
    gangs: tuple[KnownGang, ...]
    centre: str = ""
    moves: tuple[Move, ...] = ()
    # The moves are the viewer's own orders, which have yet to be carried out.
    planned: bool = False
    # On a gang's own map, the hexes that it can get to in one turn.
    reach: tuple[str, ...] = ()

    @property
    def public(self) -> bool:
        """Whether it shows nothing but what everyone knows."""
        scouted = any(here.label and not here.landmark and here.ground != "town" for here in self.marked)
        return not (scouted or self.planned or self.reach)

    @property
    def spots(self) -> list[str]:
        return grid.block(*self.window)

    @property
    def hexes(self) -> list[KnownHex]:
        marked = {here.spot: here for here in self.marked}
        return [marked.get(spot) or KnownHex(spot) for spot in self.spots]

    def named(self, name: Callable[[int], str | None]) -> "KnownMap":
        return replace(self, gangs=tuple(replace(each, name=name(each.gang) or "") for each in self.gangs))


def known_land(game: Game, here: Hex, viewer: Viewer) -> str:
    """Return the name of a hex's territory, if the viewer may know it."""
    known = here.land and (here.landmark or viewer.sees(here.scouted_by))
    return game.catalogue.lands[here.land].name if known else ""


def map_known_to(game: Game, viewer: Viewer, centre: str = "", radius: int = 2) -> KnownMap:
    """Return the map as a viewer knows it. With a `centre`, it has only the hexes around that one."""
    sector = hexes.require_sector(game)
    if not centre:
        return _known_map(game, viewer, (0, 0, sector.columns, sector.rows))
    window = _window(sector, [hexes.hex_at(game, centre).spot], 2 * radius + 1)
    return replace(_known_map(game, viewer, window), centre=centre)


def own_gang(game: Game, viewer: Viewer) -> GangMapState | None:
    """Return the first of the viewer's gangs that is on the map."""
    map_states = (hexes.map_state_of(game, key) for key in viewer.keys)
    return next((each for each in map_states if each and each.on_map), None)


def map_around_gang(game: Game, viewer: Viewer, map_state: GangMapState) -> KnownMap:
    """Return the map around a gang's land, and where its fighters can walk."""
    sector, ways = hexes.require_sector(game), TravelOptions(game, map_state.gang)
    starts = list(ways.parties) or [map_state.base]
    window = _window(sector, ways.held.union(*map(ways.walk, starts)), SMALLEST_FRAME)
    if max(window[2:]) > LARGEST_FRAME:
        window = _window(sector, ways.walk(map_state.base), LARGEST_FRAME - 1)
    reach = {spot for start in starts for spot in ways.reach(start, "scout")}
    return replace(_known_map(game, viewer, window), reach=tuple(sorted(reach)))


def _window(sector: Sector, spots: Collection[str], least: int) -> Window:
    """Frame some hexes, with no fewer columns than rows, since Discord shrinks a tall picture."""
    columns, rows = zip(*map(grid.place, spots), strict=True)
    top, down = _span(rows, least, sector.rows)
    left, across = _span(columns, max(least, down), sector.columns)
    return left, top, across, down


def _span(places: Collection[int], least: int, whole: int) -> tuple[int, int]:
    """Return the start and length of a run that has some places in its middle, and stays on the map."""
    length = min(whole, max(least, max(places) - min(places) + 1))
    return max(0, min((min(places) + max(places) + 1 - length) // 2, whole - length)), length


def _moves(game: Game, viewer: Viewer, *, planned: bool) -> Iterator[Move]:
    """Yield the moves that were made or, if `planned`, those that the viewer's own gangs have ordered."""
    for map_state in game.all(GangMapState):
        if (given := orders_of(game, map_state.gang)) is None:
            continue
        journeys = set(given.moved)
        if planned and map_state.on_map and map_state.gang in viewer.keys:
            fighters = (each for each in hexes.at_large(game, map_state.gang) if each.id in given.tasks)
            journeys = {(hexes.whereabouts(game, each), given.tasks[each.id].to) for each in fighters}
        for start, end in sorted(journeys):
            if end not in ("", start):
                yield Move(map_state.gang, start, end)


def _known_map(game: Game, viewer: Viewer, window: Window) -> KnownMap:
    sector, turn, crowd = hexes.require_sector(game), current_turn(game), hexes.crowd(game)
    spots = dict.fromkeys(grid.block(*window))
    planned = turn is not None and turn.phase == "assessment"
    moves = tuple(it for it in _moves(game, viewer, planned=planned) if it.start in spots or it.end in spots)
    contested = {each.spot for each in unsettled(game)}
    every = (here for here in game.all(Hex) if here.spot in spots)
    marked = tuple(
        _known_hex(game, here, viewer, crowd, contested=here.spot in contested)
        for here in every
        if here.spot in crowd or here.spot in contested or not _looks_bare(game, here, viewer)
    )
    shown = {gang for here in marked for gang in (here.owner, here.claimant, *dict(here.parties))}
    shown |= {move.gang for move in moves}
    tags = _tags(game)
    gangs = tuple(
        _known_gang(game, each, tags[each.gang]) for each in game.all(GangMapState) if each.gang in shown
    )
    number = turn.number if turn else None
    return KnownMap(number, window, marked, sector.lines, gangs, moves=moves, planned=planned and bool(moves))


def _looks_bare(game: Game, here: Hex, viewer: Viewer) -> bool:
    return here.claimable and not (here.owner or here.claim or here.river or known_land(game, here, viewer))


def _known_hex(game: Game, here: Hex, viewer: Viewer, crowd: Crowd, *, contested: bool) -> KnownHex:
    return KnownHex(
        here.spot,
        here.ground,
        label=here.town or known_land(game, here, viewer),
        landmark=here.landmark,
        owner=here.owner,
        hazard=here.hazard,
        river=here.river,
        claimant=here.claim.gang if here.claim else control.claimant(game, crowd, here),
        held=int(here.claim is not None),
        contested=contested,
        parties=tuple((gang, len(party)) for gang, party in crowd.get(here.spot, {}).items()),
    )


def _known_gang(game: Game, map_state: GangMapState, tag: str) -> KnownGang:
    gang = game.get(Gang, map_state.gang)
    held = len(hexes.territories(game, gang.id))
    return KnownGang(gang.id, gang.name, tag, map_state.colour, held, map_state.status, map_state.force)


def _tags(game: Game) -> dict[int, str]:
    """Return a letter or two of each gang's name. A lone "A" is kept for the Arbites."""
    tags: dict[str, int] = {}
    for map_state in game.all(GangMapState):
        name = fold(game.get(Gang, map_state.gang).name).removeprefix("the ").upper()
        first, *rest = [letter for letter in name if letter in ascii_uppercase] or ["X"]
        pairs = (one + two.lower() for one in first + ascii_uppercase for two in (*rest, *ascii_uppercase))
        lone = [first] if first != "A" or map_state.force == "arbites" else []
        tags[next(tag for tag in chain(lone, pairs) if tag not in tags)] = map_state.gang
    return {gang: tag for tag, gang in tags.items()}
