"""The GM's changes to a map: its squares, and who stands on them."""

from dataclasses import replace

from rules.errors import Refusal
from rules.play import Event
from rules.underhive.battle.consequences import harm, swimming
from rules.underhive.battle.field.layout import TILES, box
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.placement import deployment
from rules.underhive.battle.state import events, hiding, places, positions
from rules.underhive.battle.state.actors import Actor, everyone
from rules.underhive.battle.state.records import Battle, Battlefield
from rules.underhive.catalogue import Game
from rules.underhive.records import Health


class FieldEdited(Event, tag="FieldEdited"):
    sign: str
    first: Square
    last: Square


def battlefield(game: Game, battle: Battle) -> Battlefield:
    if battle.battlefield is None:
        raise Refusal("This battle is freeform, and has no map.")
    return game.get(Battlefield, battle.battlefield)


def build(game: Game, battle: Battle, what: str, first: Square, last: Square) -> None:
    """Fill a rectangle with one kind of square. Whoever is left with no footing steps to the nearest."""
    old = battlefield(game, battle)
    if (sign := next((sign for sign, tile in TILES.items() if tile.name == what), None)) is None:
        raise Refusal("That isn't a kind of square. Pick from the list.")
    area = box(old.field.require(first), old.field.require(last))
    if not TILES[sign].footing and any(each.at in area for each in battle.objectives):
        raise Refusal("An objective stands there. Build round it.")
    new = game.put(replace(old, field=old.field.with_signs(dict.fromkeys(area, sign))))
    if new == old:
        raise Refusal("That is what stands there already, so nothing changed.")
    game.emit(FieldEdited(sign, first, last))
    for actor in everyone(game, battle.id):
        if actor.at in area and not TILES[sign].footing:
            if (room := places.room_near(actor.terrain, actor.at, places.others(actor))) is None:
                raise Refusal(f"That would leave {actor.name} nowhere to stand.")
            put(actor, room)
        elif actor.at in area:
            actor.change(swum=None)


def set_health(actor: Actor, health: Health) -> None:
    """Set her health. If she comes back from Out and her square is no longer free, she goes beside it."""
    if health == "up":
        actor.change_body(health=health)
    else:
        harm.fall(actor, out=health == "out")
    if actor.mapped and actor.state.present:
        terrain, taken = actor.terrain, places.others(actor)
        wet = actor.state.swum is not None and terrain.tiles[actor.at].kind == "liquid"
        at = places.room_near(terrain, actor.at, taken, wet=wet) or actor.at
        actor.change(at=at, swum=actor.state.swum if wet else None)


def put(actor: Actor, square: Square) -> None:
    places.require_room(actor, square, places.others(actor), or_liquid=True)
    start, was_wet, wet = actor.at, actor.state.swum is not None, actor.terrain.tiles[square].kind == "liquid"
    harm.disengage(actor)
    actor.unmark("hanging")
    actor.once(deployment.PLACED)
    actor.change(at=square, swum=actor.state.swum if wet else None)
    if not positions.by_cover(actor):
        hiding.reveal(actor)
    with hiding.privately_if_hidden(actor):
        actor.game.emit(events.Went(actor.id, "placed", start, square))
    if wet and not was_wet:
        hiding.reveal(actor)
        swimming.plunge(actor)
    hiding.notice_foes(actor)
