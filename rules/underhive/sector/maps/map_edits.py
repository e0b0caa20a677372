"""The GM's changes to the map. None of them tells the GM anything about a hex that she couldn't see."""

from collections.abc import Sequence
from dataclasses import replace

from rules import names
from rules.errors import Refusal, Unchanged
from rules.play import Event
from rules.underhive.battle.field.liquids import LIQUIDS
from rules.underhive.catalogue import Game, Land
from rules.underhive.records import Fighter, Gang
from rules.underhive.sector import grid, hexes, movement
from rules.underhive.sector.hexes import GangMapState, Ground, Hex, Line, Town
from rules.underhive.sector.land import control, exile, gang_positions
from rules.underhive.sector.records import Confrontation, require_turn, unsettled

MOST_LINES = 60


class Reshaped(Event, tag="Reshaped"):
    """A `fact` of a hex was changed. `value` is in the game's own words, and is empty if it is a secret."""

    spot: str
    fact: str
    value: str = ""
    gang: int | None = None


class HazardSet(Event, tag="HazardSet"):
    spot: str
    lifted: bool
    owner: int | None


class LineLaid(Event, tag="LineLaid"):
    """A Maglev line was laid or, with no stops, torn up. The event's words are its name."""

    stops: tuple[str, ...]


class Relocated(Event, tag="Relocated"):
    fighters: tuple[int, ...]
    spot: str


class SecretWritten(Event, tag="SecretKept"):
    pass


ReshapingEvent = Reshaped | HazardSet | LineLaid | Relocated | SecretWritten


def set_ground(game: Game, here: Hex, ground: Ground, town: Town | None = None) -> None:
    if ground == "station" and len(hexes.neighbours(game, here.spot)) < 6:
        raise Refusal("A station needs six hexes around it, so it can't be on the edge of the map.")
    if (here.ground, here.town) == (ground, town):
        raise Refusal(f"{here.spot} is that already.")
    game.put(Hex(here.id, here.spot, ground, town, river=here.river))
    game.emit(Reshaped(here.spot, "ground", town or ground))
    exile.after_losses(game, here.owner)


def set_land(game: Game, here: Hex, land: Land) -> None:
    """Set a hex's territory. A landmark is told to all, and anything else to its owner and its scouts."""
    if here.ground != "blank":
        raise Refusal(f"{here.spot} is not territory. Make it blank first.")
    known = tuple(dict.fromkeys((*here.scouted_by, *filter(None, [here.owner]))))
    landmark = not land.to  # It is on no row of the territory table.
    game.put(replace(here, land=land.key, landmark=landmark, dice=0, home=False, scouted_by=known))
    game.emit(Reshaped(here.spot, "territory", land.name if landmark else ""))
    if not landmark:
        with game.privately(*known):
            game.emit(Reshaped(here.spot, "territory", land.name))


def set_river(game: Game, here: Hex, river: str) -> None:
    if river and river not in LIQUIDS:
        raise Refusal(f"A river is one of: {', '.join(LIQUIDS)}.")
    game.put(replace(here, river=river))
    game.emit(Reshaped(here.spot, "river", LIQUIDS[river].name if river else "none"))


def set_owner(game: Game, here: Hex, gang: Gang | None) -> None:
    if here.ground not in ("blank", "station") or here.hazard:
        raise Refusal(f"{here.spot} is neutral ground or a hazard, and nobody can own it.")
    if here.owner == (gang.id if gang else None):
        raise Unchanged
    if gang and hexes.force_of(game, gang.id):
        raise Refusal(f"{gang.name} is one of the authorities, who hold no land.")
    if gang and not hexes.is_on_map(game, gang.id):
        hint = " Put it there first, with /sector move." if gang.boss is None else ""
        raise Refusal(f"{gang.name} is not on the map, so it can't hold a hex.{hint}")
    game.emit(Reshaped(here.spot, "owner", gang=gang.id if gang else None))
    if gang:
        exile.after_losses(game, *control.hand_over(game, here, gang.id))
    else:
        gang_positions.give_up(game, [here])
        exile.after_losses(game, here.owner)


def declare_hazard(game: Game, here: Hex) -> None:
    """Make a hex a hazard. Gangs in it fall back, and its owner loses it for as long as the hazard lasts."""
    if here.hazard:
        raise Refusal(f"{here.spot} is a hazard already.")
    if here.ground in ("station", "town"):
        raise Refusal("Stations and towns stay open.")
    if any(each.spot == here.spot for each in unsettled(game)):
        raise Refusal(
            f"There is a confrontation in {here.spot}. Settle it or call it off first, with /confront."
        )
    game.put(replace(here, hazard=True, owner=None, evicted=here.owner, claim=None))
    game.emit(HazardSet(here.spot, lifted=False, owner=here.owner))
    exile.after_losses(game, here.owner)
    for map_state in list(game.all(GangMapState)):
        if not map_state.force:
            gang_positions.fall_back(game, map_state.gang, here.spot)


def lift_hazard(game: Game, here: Hex) -> None:
    if not here.hazard:
        raise Refusal(f"{here.spot} is not a hazard.")
    map_state = hexes.map_state_of(game, here.evicted) if here.evicted else None
    owner = here.evicted if map_state and map_state.status == "lawful" else None
    game.put(replace(here, hazard=False, owner=owner, evicted=None, home=here.home and owner is not None))
    game.emit(HazardSet(here.spot, lifted=True, owner=owner))


def lay_line(game: Game, name: str, stops: Sequence[str]) -> None:
    """Lay a line through some hexes, in place of any of that name. With none, tear it up."""
    sector, name = hexes.require_sector(game), names.new_name(name)
    lines = [line for line in sector.lines if names.fold(line.name) != names.fold(name)]
    if not stops and len(lines) == len(sector.lines):
        raise Refusal(f"There is no line called {name}. To lay one, give its stops, like C3 F2 I2.")
    if len(set(stops)) == 1 or len(lines) >= MOST_LINES:
        raise Refusal(f"A line needs at least two stops, and a map can have {MOST_LINES} lines.")
    spots = _on_the_map(game, grid.track(*_on_the_map(game, stops)))
    game.put(replace(sector, lines=(*lines, Line(name, spots)) if stops else tuple(lines)))
    game.emit(LineLaid(tuple(stops)), words=name)


def _on_the_map(game: Game, spots: Sequence[str]) -> tuple[str, ...]:
    return tuple(hexes.hex_at(game, spot).spot for spot in spots)


def keep_secret(game: Game, text: str) -> None:
    game.put(replace(hexes.require_sector(game), secret=text))
    game.emit(SecretWritten())


def relocate(game: Game, fighters: Sequence[Fighter], there: Hex) -> None:
    """Move fighters to a hex at the GM's word. This is also how a gang of the GM's comes on to the map."""
    moved = dict.fromkeys(each.gang for each in fighters)
    for gang in moved:
        if there.hazard and not hexes.force_of(game, gang):
            raise Refusal(f"{there.spot} is a hazard. Lift it first.")
        if not hexes.is_on_map(game, gang):
            _bring_on(game, game.get(Gang, gang), fighters, there)
    gang_positions.place(game, fighters, there.spot)
    game.emit(Relocated(tuple(each.id for each in fighters), there.spot))
    control.drop_abandoned_claims(game, crowd := hexes.crowd(game))
    for gang in moved:
        movement.reveal_on_arrival(game, crowd, there.spot, gang, new=True)


def _bring_on(game: Game, gang: Gang, named: Sequence[Fighter], there: Hex) -> None:
    if gang.boss is not None:
        raise Refusal(f"{gang.name} is not on the map. A player's gang comes on to it at a station.")
    if any(each not in named for each in hexes.at_large(game, gang.id)):
        raise Refusal(f"{gang.name} is not on the map. Name the whole gang, to bring it on.")
    gang_positions.establish(game, gang.id, there.spot)


def stage_confrontation(game: Game, here: Hex, attacker: Gang, defender: Gang) -> None:
    turn = require_turn(game)
    if turn.phase not in ("movement", "action"):
        raise Refusal("Confrontations belong to the Movement and Action phases.")
    for gang in (attacker, defender):
        if here.owner != gang.id and here.spot not in hexes.parties(game, gang.id):
            raise Refusal(f"{gang.name} neither holds {here.spot} nor stands in it. Use /sector move first.")
    sides = {attacker.id, defender.id}
    earlier = (set(each.sides) for each in game.all(Confrontation) if each.spot == here.spot)
    if len(sides) < 2 or sides in earlier:
        raise Refusal("Name two gangs that have had no confrontation there this turn.")
    # Undoing the arrival of either side would leave the confrontation with one.
    game.bar_undo()
    with game.within(turn.scene):
        movement.confront(game, here.spot, attacker.id, defender.id)
