"""Where fighters start on a map. Nobody is waited for: each is set down, and may be moved before play."""

from collections.abc import Callable, Iterable, Sequence
from heapq import nsmallest

from rules.errors import Refusal
from rules.play import Event
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.layout import Field
from rules.underhive.battle.field.paths import Mobility, Search, largest_connected_area
from rules.underhive.battle.field.playable import START_SQUARES
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.field.terrain import Terrain
from rules.underhive.battle.state import events, hiding, places
from rules.underhive.battle.state.actors import Actor, everyone, on_side, terrain
from rules.underhive.battle.state.records import Battle
from rules.underhive.catalogue import Game

EDGES = ("north", "south", "west", "east")
ZONE = 4
# How much a square counts against a fighter for each friend who was set down beside it.
CROWDING = 1.5
# A hiding place is rolled for, among the squares that count no more than this against the best.
LEEWAY = 3
# What a fighter has spent once someone has chosen her square, so that autopilot leaves her on it.
PLACED = "placed"


class LayInWait(Event, tag="LayInWait"):
    fighter: int
    at: Square


def edge_of(battle: Battle, side: int) -> str:
    return EDGES[battle.sides.index(side) % len(EDGES)]


def from_edge(field: Field, edge: str, square: Square) -> int:
    x, y = square
    return (y, field.depth - 1 - y, x, field.width - 1 - x)[EDGES.index(edge)]


def marked_start(actor: Actor) -> list[Square]:
    """Return where her side starts, if the field marks starts. A side with none gets the end of its edge."""
    field = actor.terrain.field
    if not field.starts:
        return []
    area, battle, side = largest_connected_area(actor.terrain), actor.battle, actor.state.side
    marked = set(field.start_squares.get(battle.sides.index(side) % len(EDGES), ()))
    edge = edge_of(battle, side)
    start = [at for at in area if at in marked]
    return start or nsmallest(START_SQUARES, area, key=lambda at: from_edge(field, edge, at))


def in_zone(actor: Actor, square: Square) -> bool:
    """Return whether a square is in her side's marked start, or else within 4 m of its edge."""
    if start := marked_start(actor):
        return square in start
    return from_edge(actor.terrain.field, edge_of(actor.battle, actor.state.side), square) < ZONE


def zone(actor: Actor) -> list[Square]:
    """Return the squares of her side's zone from which the rest of the field can be reached."""
    field, edge = actor.terrain.field, edge_of(actor.battle, actor.state.side)
    area = largest_connected_area(actor.terrain)
    return marked_start(actor) or [at for at in area if from_edge(field, edge, at) < ZONE]


def is_in_time(actor: Actor) -> bool:
    """Return whether her start can still be changed: her side hasn't acted, nor anything befallen her."""
    me = actor.state
    own = on_side(actor.game, me.battle, me.side)
    begun = actor.battle.round > 1 or any(each.acted or each.gait != "still" for each in own)
    return me.standing and not (begun or me.foes or me.body.marks)


def move_start(actor: Actor, square: Square, *, hidden: bool = False) -> None:
    """Change her starting square. If a hidden foe is on it, she finds that foe and starts beside her."""
    others, start = places.others(actor), actor.at
    actor.once(PLACED)
    actor.change(at=places.room_near(actor.terrain, square, others))
    with hiding.privately_if_hidden(actor):
        actor.game.emit(events.Went(actor.id, "placed", start, actor.at))
    if not hidden:
        hiding.reveal(actor)
    if square in others:
        hiding.reveal(Actor(actor.game, others[square].id), actor)
        hiding.notice_foes(actor)


def _anchor(field: Field, battle: Battle, side: int) -> tuple[float, float]:
    """Return the middle of a side's stretch of its edge. Past four sides, edges are shared."""
    lap, edge = divmod(battle.sides.index(side), len(EDGES))
    along = (lap + 1) / ((len(battle.sides) - 1 - edge) // len(EDGES) + 2)
    right, bottom = field.width - 1, field.depth - 1
    return ((along * right, 0), (along * right, bottom), (0, along * bottom), (right, along * bottom))[edge]


def place(actors: Sequence[Actor], penalty: Callable[[Square], float], *, hidden: bool = False) -> None:
    """Set fighters down on the best free squares, keeping a little apart."""
    if not actors:
        return
    ground, ids = actors[0].terrain, {each.id for each in actors}
    taken = {at for at, each in places.others(actors[0]).items() if each.id not in ids}
    ranked = sorted((penalty(at), at) for at in largest_connected_area(ground) if at not in taken)
    free = {at: score for score, at in (ranked if hidden else ranked[: 9 * len(actors)])}
    for actor in actors:
        at = min(free, key=free.__getitem__, default=None) or places.room_near(ground, (0, 0), taken)
        if hidden and at in free and ground.shelter(at):
            worst = free[at] + LEEWAY
            at = _roll_for(actor, [each for each in free if free[each] <= worst and ground.shelter(each)])
        if at is None:
            raise Refusal("The field has no room for everyone. Use a larger one, or fewer fighters.")
        taken.add(at)
        free.pop(at, None)
        free |= {near: free[near] + CROWDING for near in squares.around(at) if near in free}
        actor.change(at=at, hidden=hidden and bool(ground.shelter(at)))


def _roll_for(actor: Actor, hiding_places: list[Square]) -> Square:
    """Choose with the hidden dice, so that setting up the same battle elsewhere shows a rival nothing."""
    game = actor.game
    with game.unposted(), game.privately(*hiding.insiders(game, actor.state)):
        at = hiding_places[game.dice.die("Hiding place", sides=len(hiding_places)) - 1]
        game.emit(LayInWait(actor.id, at))
    return at


def side_of(game: Game, battle: Battle, side: int) -> list[Actor]:
    return [each for each in everyone(game, battle.id) if each.state.side == side]


def attackers(game: Game, battle: Battle) -> list[Actor]:
    return side_of(game, battle, battle.sides[0])


def defenders(game: Game, battle: Battle) -> list[Actor]:
    return side_of(game, battle, battle.sides[1])


def at_home(game: Game, battle: Battle, actors: Iterable[Actor]) -> None:
    """Set fighters down within 4 m of their side's edge, in cover where there is any."""
    arrivals = list(actors)
    for side in dict.fromkeys(each.state.side for each in arrivals):
        own = [each for each in arrivals if each.state.side == side]
        if start := marked_start(own[0]):
            _in_start(terrain(game, battle), set(start), own)
        else:
            _along_edge(terrain(game, battle), battle, side, own)


def _in_start(ground: Terrain, start: set[Square], actors: list[Actor]) -> None:
    """Set fighters down in a marked start, and any who don't fit the shortest walk from it."""
    middle = sorted(start)[len(start) // 2]
    search = Search(ground, middle, Mobility())
    walk = {at: search.metres[at] for at in search.spread()}
    place(
        actors, lambda at: (0 if at in start else 20) + walk.get(at, 0) / 3 - (2 if ground.shelter(at) else 0)
    )


def _along_edge(ground: Terrain, battle: Battle, side: int, actors: list[Actor]) -> None:
    edge, (x, y) = edge_of(battle, side), _anchor(ground.field, battle, side)

    def penalty(at: Square) -> float:
        depth = from_edge(ground.field, edge, at)
        aside = abs(at[0] - x) if edge in ("north", "south") else abs(at[1] - y)
        return 20 * max(0, depth - ZONE + 1) + aside / 3 - depth / 2 - (2 if ground.shelter(at) else 0)

    place(actors, penalty)


def around(actors: Sequence[Actor], centre: Square, metres: float = 0, *, hidden: bool = False) -> None:
    """Set fighters down in cover, about `metres` from a square."""

    def penalty(at: Square) -> float:
        cover = 8 if hidden else 2
        return abs(squares.apart(at, centre) - metres) - (cover if ground.shelter(at) else 0)

    if actors:
        ground = actors[0].terrain
        place(actors, penalty, hidden=hidden)
