"""The map as one viewer knows it. Every picture, list and caption of the map is made from this."""

from collections.abc import Callable
from dataclasses import replace
from itertools import chain
from string import ascii_uppercase

from rules.audience import Viewer
from rules.names import fold
from rules.underhive.catalogue import Game
from rules.underhive.records import Gang
from rules.underhive.sector import grid, hexes
from rules.underhive.sector.hexes import Crowd, Force, GangMapState, Ground, Hex, Line
from rules.underhive.sector.land import control
from rules.underhive.sector.records import Confrontation, current_turn
from rules.value import Value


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


class KnownMap(Value):
    """`window` is the first column and row that are shown, and how many of each.

    Surveys are stored, so `marked` leaves out the many hexes about which there is nothing to say.
    """

    turn: int | None
    window: tuple[int, int, int, int]
    marked: tuple[KnownHex, ...]
    lines: tuple[Line, ...]
    banners: tuple[KnownGang, ...]
    centre: str = ""

    @property
    def spots(self) -> list[str]:
        return _spots(*self.window)

    @property
    def plots(self) -> list[KnownHex]:
        marked = {plot.spot: plot for plot in self.marked}
        return [marked.get(spot) or KnownHex(spot) for spot in self.spots]

    def named(self, name: Callable[[int], str | None]) -> "KnownMap":
        return replace(
            self, banners=tuple(replace(each, name=name(each.gang) or "") for each in self.banners)
        )


def _spots(left: int, top: int, columns: int, rows: int) -> list[str]:
    return [grid.name(left + across, top + down) for across in range(columns) for down in range(rows)]


def known_land(game: Game, here: Hex, viewer: Viewer) -> str:
    """Return the name of a hex's territory, if the viewer may know it."""
    known = here.land and (here.landmark or viewer.sees(here.scouted_by))
    return game.catalogue.lands[here.land].name if known else ""


def map_known_to(game: Game, viewer: Viewer, centre: str = "", radius: int = 2) -> KnownMap:
    """With a centre, take in only the hexes around it."""
    sector, turn, crowd = hexes.require_sector(game), current_turn(game), hexes.crowd(game)
    left, top, columns, rows = 0, 0, sector.columns, sector.rows
    if centre:
        column, row = grid.place(hexes.hex_at(game, centre).spot)
        columns, rows = min(columns, 2 * radius + 1), min(rows, 2 * radius + 1)
        left = max(0, min(column - radius, sector.columns - columns))
        top = max(0, min(row - radius, sector.rows - rows))
    contested = {each.spot for each in game.all(Confrontation) if not each.over}
    window = left, top, columns, rows
    every = (hexes.hex_at(game, spot) for spot in _spots(*window)) if centre else game.all(Hex)
    plots = tuple(
        _plot(game, here, viewer, crowd, contested=here.spot in contested)
        for here in every
        if here.spot in crowd or here.spot in contested or not _looks_bare(game, here, viewer)
    )
    shown = {gang for plot in plots for gang in (plot.owner, plot.claimant, *dict(plot.parties))}
    tags = _tags(game)
    banners = tuple(
        _banner(game, each, tags[each.gang]) for each in game.all(GangMapState) if each.gang in shown
    )
    return KnownMap(turn.number if turn else None, window, plots, sector.lines, banners, centre)


def _looks_bare(game: Game, here: Hex, viewer: Viewer) -> bool:
    return here.claimable and not (here.owner or here.claim or here.river or known_land(game, here, viewer))


def _plot(game: Game, here: Hex, viewer: Viewer, crowd: Crowd, *, contested: bool) -> KnownHex:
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


def _banner(game: Game, foothold: GangMapState, tag: str) -> KnownGang:
    gang = game.get(Gang, foothold.gang)
    held = len(hexes.territories(game, gang.id))
    return KnownGang(gang.id, gang.name, tag, foothold.colour, held, foothold.status, foothold.force)


def _tags(game: Game) -> dict[int, str]:
    """Return a letter or two of each gang's name, so that colour is never the only clue to it."""
    tags: dict[str, int] = {}
    for foothold in game.all(GangMapState):
        name = fold(game.get(Gang, foothold.gang).name).removeprefix("the ").upper()
        first, *rest = [letter for letter in name if letter in ascii_uppercase] or ["X"]
        pairs = (one + two.lower() for one in first + ascii_uppercase for two in (*rest, *ascii_uppercase))
        tags[next(tag for tag in chain([first], pairs) if tag not in tags)] = foothold.gang
    return {gang: tag for tag, gang in tags.items()}
