"""The turn panel's picture, and the few good squares that are numbered both there and in its list."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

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


class Spot(NamedTuple):
    """`safety` runs from 0 to 1. `sees` is who of the nearest foes is in sight, and `gap` is in metres."""

    at: Square
    gait: Gait
    sheltered: bool
    safety: float
    sees: tuple[Actor, ...]
    gap: float
    level: int


def turn_guide(ctx: Context, actor: Actor) -> tuple[FieldPicture | None, list[SelectOption]]:
    """Return her picture, and a move to each of its numbered squares. In freeform there are neither."""
    if (still := picture(ctx, actor.battle)) is None:
        return None, []
    reach, foes = _reach(actor), enemies(actor)
    spots = _best(actor, reach, [each for each in foes if each.state.standing][: routes.FOES_MINDED])
    guide = Guide(
        at=actor.at,
        walk=tuple(at for at, gait in reach.items() if gait == "walk"),
        run=tuple(at for at, gait in reach.items() if gait == "run"),
        seen=tuple(foe.at for foe in foes if actor.terrain.sees(actor.at, foe.at)),
        numbered=tuple(spot.at for spot in spots),
    )
    others_wait = (
        it._replace(state="") if it.state == "up" and it.at != actor.at else it for it in still.tokens
    )
    picks = [_pick(actor, number, spot) for number, spot in enumerate(spots, start=1)]
    return replace(still, tokens=tuple(others_wait), guide=guide, close=True), picks


def _reach(actor: Actor) -> dict[Square, Gait]:
    """Return the squares that she can end a move on, going by what her side knows."""
    if not legal_actions.can_move(actor) or swimming.is_swimming(actor):
        return {}
    walk = moving.allowance(actor, "walk")
    search, reached = routes.RouteFinder(actor).within(moving.allowance(actor, "run"))
    return {at: "walk" if search.metres[at] <= walk else "run" for at in reached if at != actor.at}


def _best(actor: Actor, reach: dict[Square, Gait], foes: Sequence[Actor]) -> list[Spot]:
    terrain, placed = actor.terrain, {foe.at: foe for foe in foes}
    spots, chosen = [_rate(terrain, at, gait, placed) for at, gait in reach.items()], list[Spot]()
    for candidates, merit in _wishes(actor, spots):
        apart = (
            it for it in candidates if all(squares.apart(it.at, other.at) >= SPACING for other in chosen)
        )
        if len(chosen) < MOST_NUMBERED and (best := max(apart, key=merit, default=None)):
            move = fighter_actions.Move(actor.id, best.gait, Stance(), Goal("square", square=best.at))
            if not legal_actions.judge(actor, move).refusal:
                chosen.append(best)
    return sorted(chosen, key=lambda spot: spot.gait == "run")


def _wishes(actor: Actor, spots: list[Spot]) -> Iterator[tuple[list[Spot], Callable[[Spot], float]]]:
    """Yield each kind of square that a player might want, with how to choose the best of that kind."""
    walks = [it for it in spots if it.gait == "walk"]
    yield [it for it in walks if it.sees], lambda it: it.safety - it.gap / 40
    yield [it for it in spots if it.sheltered], lambda it: it.safety - it.gap / 8
    if objectives.open_to(actor):
        goal = objectives.nearest(actor)
        yield spots, lambda it: it.safety - squares.apart(it.at, goal)
    here = actor.terrain.tiles[actor.at].level
    yield [it for it in spots if it.level > here], lambda it: it.level + it.safety + len(it.sees) / 4
    yield [it for it in walks if it.sheltered], lambda it: it.safety - it.gap / 100
    yield [it for it in spots if it.sheltered], lambda it: it.safety + it.gap / 40
    yield spots, lambda it: -it.gap


def _rate(terrain: Terrain, at: Square, gait: Gait, foes: dict[Square, Actor]) -> Spot:
    theirs = list(foes)
    return Spot(
        at,
        gait,
        sheltered=bool(terrain.shelter(at)),
        safety=routes.safety(terrain, theirs, at) - routes.BESIDE_A_DROP * bool(terrain.drops(at)),
        sees=tuple(foe for there, foe in foes.items() if terrain.sees(at, there)),
        gap=min((terrain.distance(at, there) for there in theirs), default=0),
        level=terrain.tiles[at].level,
    )


def _pick(actor: Actor, number: int, spot: Spot) -> SelectOption:
    terrain, name = actor.terrain, squares.name(spot.at)
    facts = [f"level {spot.level}"] if spot.level else []
    if spot.sees:
        foe = min(spot.sees, key=lambda each: terrain.distance(spot.at, each.at))
        cover = terrain.cover(foe.at, spot.at)
        facts.append("no cover" if cover == "none" else f"{cover} cover")
        facts.append(f"sees {foe.name} at {terrain.distance(spot.at, foe.at):.0f} m")
    else:
        facts.append("beside cover" if spot.sheltered else "in the open")
        facts.append("no near foe in sight")
    return SelectOption(
        f"{spot.gait} {name.lower()}", f"{number}. {spot.gait.title()} to {name}", ", ".join(facts)
    )
