"""Where fighters start on a map. Nobody is waited for: each is set down, and may be moved before play."""

from collections.abc import Callable, Iterable, Sequence

from rules.errors import Refusal
from rules.underhive import territory
from rules.underhive.battle import events
from rules.underhive.battle.actors import Actor, everyone, terrain
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.layout import Field
from rules.underhive.battle.field.paths import mainland
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.movement import hiding, places
from rules.underhive.battle.records import Battle, Combatant
from rules.underhive.catalogue import Game

EDGES = ("north", "south", "west", "east")
ZONE = 4
CLEARANCE = 8
# Those who steal in like to be about this far from the foe: in short range, and out of a charge's.
STALKING = 12
THROUGH_TUNNELS = 3


def edge_of(battle: Battle, side: int) -> str:
    return EDGES[battle.sides.index(side) % len(EDGES)]


def from_edge(field: Field, edge: str, square: Square) -> int:
    x, y = square
    return (y, field.depth - 1 - y, x, field.width - 1 - x)[EDGES.index(edge)]


def anchor(field: Field, battle: Battle, side: int) -> tuple[float, float]:
    """Give the middle of a side's stretch of its edge. Past four sides, edges are shared."""
    lap, edge = divmod(battle.sides.index(side), len(EDGES))
    along = (lap + 1) / ((len(battle.sides) - 1 - edge) // len(EDGES) + 2)
    right, bottom = field.width - 1, field.depth - 1
    return ((along * right, 0), (along * right, bottom), (0, along * bottom), (right, along * bottom))[edge]


def place(actors: Sequence[Actor], badness: Callable[[Square], float], *, hidden: bool = False) -> None:
    """Set fighters down on the best free squares, keeping a little apart."""
    if not actors:
        return
    ground, ids = actors[0].terrain, {each.id for each in actors}
    taken = {at for at, each in places.others(actors[0]).items() if each.id not in ids}
    ranked = sorted((badness(at), at) for at in mainland(ground) if at not in taken)[: 9 * len(actors)]
    free = {at: score for score, at in ranked}
    for actor in actors:
        at = min(free, key=free.__getitem__, default=None) or places.room_near(ground, (0, 0), taken)
        if at is None:
            raise Refusal("The field has no room for everyone. Use a larger one, or fewer fighters.")
        taken.add(at)
        free.pop(at, None)
        free |= {near: free[near] + 1.5 for near in squares.around(at) if near in free}
        actor.change(at=at, hidden=hidden and bool(ground.shelter(at)))


def side_of(game: Game, battle: Battle, side: int) -> list[Actor]:
    return [each for each in everyone(game, battle.id) if each.state.side == side]


def at_home(game: Game, battle: Battle, actors: Iterable[Actor]) -> None:
    """Set fighters down within 4 m of their side's edge, in cover where there is any."""
    ground, actors = terrain(game, battle), list(actors)
    for side in dict.fromkeys(each.state.side for each in actors):
        edge, (x, y) = edge_of(battle, side), anchor(ground.field, battle, side)

        def badness(at: Square, edge: str = edge, x: float = x, y: float = y) -> float:
            depth = from_edge(ground.field, edge, at)
            aside = abs(at[0] - x) if edge in EDGES[:2] else abs(at[1] - y)
            return 20 * max(0, depth - ZONE + 1) + aside / 3 - depth / 2 - 2 * bool(ground.shelter(at))

        place([each for each in actors if each.state.side == side], badness)


def around(actors: Sequence[Actor], centre: Square, metres: float = 0, *, hidden: bool = False) -> None:
    """Set fighters down in cover, about `metres` from a square."""
    if actors:
        shelter = actors[0].terrain.shelter
        weight = 8 if hidden else 2
        place(
            actors,
            lambda at: abs(squares.apart(at, centre) - metres) - weight * bool(shelter(at)),
            hidden=hidden,
        )


def infiltrate(game: Game, battle: Battle) -> None:
    """Infiltrators, and three of a gang with a way in, come last: hidden, unseen, and 8 m from any foe."""
    for side in battle.sides:
        own = [
            each for each in side_of(game, battle, side) if each.state.standing and not each.has.loses_turn
        ]
        ways_in = [land for land in territory.lands_of(game, side) if land.entrance]
        guided = bool(ways_in) or any(each.has.knows_tunnels for each in own)
        rest = [each for each in own if not each.has.infiltrates and not each.has.leads]
        party = sorted(rest, key=lambda each: each.stats.bs - each.stats.ws)[: THROUGH_TUNNELS * guided]
        overhead = any(land.overhead for land in ways_in)
        _steal_in([each for each in own if each.has.infiltrates], overhead=None)
        _steal_in(party, overhead=overhead)


def _steal_in(actors: list[Actor], *, overhead: bool | None) -> None:
    if not actors:
        return
    ground, side = actors[0].terrain, actors[0].state.side
    foes = [at for at, each in places.others(actors[0]).items() if each.side != side]

    def badness(at: Square) -> float:
        nearest = min((squares.apart(at, foe) for foe in foes), default=CLEARANCE)
        if nearest <= CLEARANCE or not ground.shelter(at):
            return 1000 - nearest
        misplaced = overhead is not None and overhead != bool(ground.tiles[at].level)
        return (
            abs(nearest - STALKING)
            + 100 * misplaced
            + 30 * (overhead is None and any(ground.sees(foe, at) for foe in foes))
        )

    place(actors, badness, hidden=True)


def redeploy(actor: Actor, square: Square) -> None:
    """Until her side has acted, she may start somewhere else that is open to her.

    She notices nobody until her turn, or trying squares would be a free search.
    """
    game, battle, me, ground = actor.game, actor.battle, actor.state, actor.terrain
    own = [each for each in game.under(Combatant, battle.id) if each.side == me.side]
    if (
        battle.round > 1
        or any(each.acted or each.gait != "still" for each in own)
        or me.foes
        or me.body.marks
    ):
        raise Refusal(f"It is too late to change where {actor.name} starts. Use /move.")
    known = places.known(actor)
    if not ground.tiles[ground.field.require(square)].footing or square in known:
        raise Refusal(f"{actor.name} can't stand on {squares.name(square)}. Pick a free square.")
    foes, edge = [at for at, each in known.items() if each.side != me.side], edge_of(battle, me.side)
    if actor.has.infiltrates:
        if any(ground.sees(foe, square) for foe in foes):
            raise Refusal(f"A foe can see {squares.name(square)}. An infiltrator starts out of sight.")
    elif me.hidden:
        if not ground.shelter(square) or any(squares.apart(foe, square) <= CLEARANCE for foe in foes):
            raise Refusal(f"{actor.name} starts beside cover, and over {CLEARANCE} m from any foe.")
    elif from_edge(ground.field, edge, actor.at) >= ZONE:
        raise Refusal(f"The scenario sets where {actor.name} starts.")
    elif from_edge(ground.field, edge, square) >= ZONE:
        raise Refusal(f"{actor.name} starts within {ZONE} m of the {edge} edge.")
    start = actor.at
    actor.change(at=places.room_near(ground, square, places.others(actor)))
    with hiding.discreetly(actor):
        game.tell(events.Went(actor.id, "placed", start, actor.at))
