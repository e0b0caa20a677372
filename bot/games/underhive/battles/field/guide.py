"""The turn panel's picture, and the few good squares that are numbered both there and in its list."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from bot.games.underhive.battles.field.art.drawing import FieldPicture
from bot.games.underhive.battles.field.art.parts import Guide
from bot.games.underhive.battles.field.picture import picture
from bot.games.underhive.context import Context
from bot.ui.messages import SelectOption
from rules.underhive.battle.consequences import swimming
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.field.terrain import Terrain
from rules.underhive.battle.movement import moving, routes
from rules.underhive.battle.scenarios import objectives
from rules.underhive.battle.state.actors import Actor, enemies
from rules.underhive.battle.state.orders import Goal
from rules.underhive.battle.state.records import Gait, Stance
from rules.underhive.battle.turn import fighter_actions, legal_actions

MOST_NUMBERED = 5
# Numbers that are closer than this many metres would offer much the same thing.
SPACING = 2


class Destination:
    """A square that she can reach, `gap` metres from the nearest foe. Costlier facts are found on demand."""

    def __init__(self, terrain: Terrain, at: Square, gait: Gait, foes: dict[Square, Actor]) -> None:
        self.at, self.gait, self._terrain, self._foes = at, gait, terrain, foes
        self.sheltered, self.level = bool(terrain.shelter(at)), terrain.tiles[at].level
        self.gap = min([terrain.distance(at, there) for there in foes], default=0)

    @cached_property
    def safety(self) -> float:
        """The square's cover from the foes, rated from 0 to 1, less a little if it is beside a drop."""
        penalty = routes.BESIDE_A_DROP if self._terrain.drops(self.at) else 0
        return routes.safety(self._terrain, list(self._foes), self.at) - penalty

    @cached_property
    def sees(self) -> list[Actor]:
        """The near foes in sight."""
        return [foe for there, foe in self._foes.items() if self._terrain.sees(self.at, there)]


Score = Callable[[Destination], float]


def turn_guide(ctx: Context, actor: Actor) -> tuple[FieldPicture | None, list[SelectOption]]:
    """Return her picture, and a move to each of its numbered squares. In freeform there are neither."""
    if (whole := picture(ctx, actor.battle)) is None:
        return None, []
    reach, foes = _reach(actor), enemies(actor)
    places = _best(actor, reach, [each for each in foes if each.state.standing][: routes.FOES_MINDED])
    guide = Guide(
        at=actor.at,
        walk=tuple(at for at, gait in reach.items() if gait == "walk"),
        run=tuple(at for at, gait in reach.items() if gait == "run"),
        seen=tuple(foe.at for foe in foes if actor.terrain.sees(actor.at, foe.at)),
        numbered=tuple(place.at for place in places),
    )
    tokens = (it._replace(state="") if it.state == "up" and it.at != actor.at else it for it in whole.tokens)
    picks = [_pick(actor, number, place) for number, place in enumerate(places, start=1)]
    return replace(whole, tokens=tuple(tokens), guide=guide, close=True), picks


def _reach(actor: Actor) -> dict[Square, Gait]:
    """Return the squares that she can end a move on, going by what her side knows."""
    if not legal_actions.can_move(actor) or swimming.is_swimming(actor):
        return {}
    walk = moving.allowance(actor, "walk")
    search, reached = routes.RouteFinder(actor).within(moving.allowance(actor, "run"))
    return {at: "walk" if search.metres[at] <= walk else "run" for at in reached if at != actor.at}


def _best(actor: Actor, reach: dict[Square, Gait], foes: Sequence[Actor]) -> list[Destination]:
    terrain, by_square = actor.terrain, {foe.at: foe for foe in foes}
    places = [Destination(terrain, at, gait, by_square) for at, gait in reach.items()]
    chosen: list[Destination] = []
    for candidates, score in _criteria(actor, places):
        apart = (
            it for it in candidates if all(squares.apart(it.at, other.at) >= SPACING for other in chosen)
        )
        if len(chosen) < MOST_NUMBERED and (best := max(apart, key=score, default=None)):
            move = fighter_actions.Move(actor.id, best.gait, Stance(), Goal("square", square=best.at))
            if not legal_actions.judge(actor, move).refusal:
                chosen.append(best)
    return sorted(chosen, key=lambda place: place.gait == "run")


def _criteria(actor: Actor, places: list[Destination]) -> Iterator[tuple[list[Destination], Score]]:
    """Yield each kind of square that a player might want, with how to choose the best of that kind."""
    walks = [it for it in places if it.gait == "walk"]
    sheltered = [it for it in places if it.sheltered]
    yield [it for it in walks if it.sees], lambda it: it.safety - it.gap / 40
    yield sheltered, lambda it: it.safety - it.gap / 8
    if objectives.open_to(actor):
        goal = objectives.nearest(actor)
        yield places, lambda it: it.safety - squares.apart(it.at, goal)
    here = actor.terrain.tiles[actor.at].level
    yield [it for it in places if it.level > here], lambda it: it.level + it.safety + len(it.sees) / 4
    yield [it for it in walks if it.sheltered], lambda it: it.safety - it.gap / 100
    yield sheltered, lambda it: it.safety + it.gap / 40
    yield places, lambda it: -it.gap


def _pick(actor: Actor, number: int, place: Destination) -> SelectOption:
    terrain, name = actor.terrain, squares.name(place.at)
    facts = [f"level {place.level}"] if place.level else []
    if place.sees:
        foe = min(place.sees, key=lambda each: terrain.distance(place.at, each.at))
        cover = terrain.cover(foe.at, place.at)
        facts.append("no cover" if cover == "none" else f"{cover} cover")
        facts.append(f"sees {foe.name} at {terrain.distance(place.at, foe.at):.0f} m")
    else:
        facts.append("beside cover" if place.sheltered else "in the open")
        facts.append("no near foe in sight")
    label = f"{number}. {place.gait.title()} to {name}"
    return SelectOption(f"{place.gait} {name.lower()}", label, ", ".join(facts))
