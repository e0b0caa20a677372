"""In the river: the current, the swim to the bank, and what each recovery phase there costs."""

from dataclasses import replace
from heapq import heappop, heappush

from rules.errors import Refusal
from rules.underhive.battle.consequences import harm
from rules.underhive.battle.field import liquids, squares
from rules.underhive.battle.field.liquids import Hazard, River
from rules.underhive.battle.field.paths import DIAGONAL, Route
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.state import events, places, positions
from rules.underhive.battle.state.actors import Actor, update
from rules.underhive.battle.state.records import Stance
from rules.underhive.catalogue import WEAPONS, Mode
from rules.underhive.records import Injury, without

FLAMES = harm.Attack(None, "burning", Mode(strength=3))
# What a GM's liquid is, on a field with no river.
PUDDLE = River("harmless", "pond")
# The mark of one who has not yet tested against the liquid that she fell into.
UNTESTED = "floundering"


def river_of(actor: Actor) -> River:
    return actor.battle.river or PUDDLE


def is_swimming(actor: Actor) -> bool:
    """Return whether she is swimming. One who is at home in the liquid walks in it instead."""
    return actor.state.swum is not None and not positions.wading(actor)


def plunge(actor: Actor) -> None:
    """Put her in the liquid, where she loses her cover and her height, and meets the current."""
    game, river = actor.game, river_of(actor)
    harm.disengage(actor)
    actor.change(swum=0.0, watch=None, stance=Stance(brink=actor.state.stance.brink))
    actor.unmark("pinned", "hanging", UNTESTED, *(() if river.kind.burns else ("burning",)))
    if "filth" in river.kind.hazards and river.drag is None:
        drag = game.dice.chart(liquids.THICKNESS, "Thickness")
        update(game, actor.state.battle, river=replace(river, drag=drag))
        game.emit(events.SewageThicknessRolled(drag))
    if not positions.wading(actor):
        if hazards_to(actor) or river.kind.burns:
            actor.mark(UNTESTED)
        _meet_current(actor, river)


def _meet_current(actor: Actor, river: River) -> None:
    catalogue, fighter = actor.game.catalogue, actor.fighter
    heavy = catalogue.roles[fighter.role].rank == "heavy"
    laden = any(catalogue.items[key].kind == "heavy" for key in fighter.kit)
    if river.current in ("medium", "strong") and (laden if heavy else river.current == "strong"):
        _keep_hold(actor)
    if river.current == "strong" and heavy:
        _sweep(actor, river, actor.game.dice.die("Swept"))


def _keep_hold(actor: Actor) -> None:
    game, fighter = actor.game, actor.fighter
    items = (game.catalogue.items[key] for key in fighter.kit)
    loose = [item.key for item in items if item.kind in WEAPONS and not item.natural and item.key != "knife"]
    if not loose:
        return
    lost = ""
    if not game.dice.at_least(2, "Grip"):
        lost = game.pick(loose, "Which")
        game.put(replace(fighter, kit=without(fighter.kit, lost)))
    game.emit(events.Dropped(actor.id, lost))


def _sweep(actor: Actor, river: River, metres: int) -> None:
    if actor.mapped:
        x, y = actor.at
        wanted = actor.terrain.field.clamp((x + (metres if river.flow == "east" else -metres), y))
        wanted = [actor.at, *actor.terrain.straight(actor.at, wanted)][-1]
        actor.change(at=places.room_near(actor.terrain, wanted, places.others(actor), wet=True))
    actor.game.emit(events.Swam(actor.id, "is swept", metres, actor.state.at))


def may_steer(actor: Actor) -> bool:
    """Return whether she may pick her bank, which takes a map and at most a weak current."""
    return actor.mapped and river_of(actor).current in ("none", "weak")


def require_able(actor: Actor, toward: Square | None) -> None:
    if toward and not may_steer(actor):
        raise Refusal(f"The current leaves {actor.name} no choice but the nearest bank.")


def take_first_test(actor: Actor) -> None:
    """Test her against the liquid before her first stroke, if she has had no recovery phase in it yet."""
    if UNTESTED in actor.body.marks:
        endure(actor)


def swim(actor: Actor, toward: Square | None = None) -> None:
    """Swim for the bank, and climb out on reaching it. Part of a metre carries over to the next turn."""
    take_first_test(actor)
    if not actor.state.present:
        return
    stroke = liquids.STROKE - (river_of(actor).drag or 0)
    swum = (actor.state.swum or 0) + stroke
    harm.disengage(actor)
    if actor.mapped:
        at, far = _furthest(actor, _way_out(actor, toward), swum)
        out = actor.terrain.tiles[at].kind != "liquid"
        actor.change(at=at, swum=None if out else swum - far)
    else:
        out = swum >= positions.from_bank(actor)
        actor.change(swum=None if out else swum, stance=Stance(from_river=1) if out else actor.state.stance)
    actor.change(gait="run")
    actor.game.emit(events.Swam(actor.id, "climbs out" if out else "swims", stroke, actor.state.at))


def _furthest(actor: Actor, way: Route, metres: float) -> tuple[Square, float]:
    """Return the furthest stop within `metres`, and its distance. She can't stop under a bridge."""
    tiles, taken = actor.terrain.tiles, places.others(actor)
    for at, far in reversed(way):
        if far <= metres and at not in taken and (tiles[at].kind == "liquid" or at == way[-1][0]):
            return at, far
    return actor.at, 0


def _way_out(actor: Actor, toward: Square | None) -> Route:
    """Return the way through the liquid, and under any bridge, to a free square of the bank."""
    tiles, taken = actor.terrain.tiles, places.others(actor)
    queue: list[tuple[float, Route]] = [(0, [(actor.at, 0)])]
    seen: set[Square] = set()
    banks: list[Route] = []
    while queue and (toward or not banks):
        far, way = heappop(queue)
        if (here := way[-1][0]) in seen:
            continue
        seen.add(here)
        if tiles[here].wet:
            for to in squares.around(here):
                if to in tiles and to not in seen and not actor.terrain.walled_off(here, to):
                    further = far + (1 if squares.apart(here, to) == 1 else DIAGONAL)
                    heappush(queue, (further, [*way, (to, further)]))
        elif tiles[here].footing and not tiles[here].level and here not in taken:
            banks.append(way[1:])
    return min(banks, key=lambda way: squares.apart(way[-1][0], toward or actor.at), default=[])


def hazards_to(actor: Actor) -> tuple[Hazard, ...]:
    has = actor.has
    proof = {"heat": has.resists_heat, "filth": has.resists_filth, "chemicals": has.resists_chemicals}
    return tuple(each for each in river_of(actor).kind.hazards if not (has.sealed or proof[each]))


def endure(actor: Actor) -> None:
    """Spend a recovery phase in the liquid."""
    game, river = actor.game, river_of(actor)
    actor.unmark(UNTESTED)
    if hazards := hazards_to(actor):
        soaking = liquids.soak(game.dice, hazards, actor.stats.toughness)
        game.emit(events.Soaked(actor.id, river.liquid, soaking))
        _suffer(actor, soaking)
    if river.kind.burns and actor.state.present and not (actor.has.sealed or actor.has.resists_gas_blasts):
        harm.suffer_hazard(actor, FLAMES, keeps_victor=True)


def _suffer(actor: Actor, soaking: liquids.Soaking) -> None:
    fighter, sickness = actor.fighter, Injury("sewage_sickness")
    if soaking.sick and sickness not in fighter.injuries:
        actor.game.put(replace(fighter, injuries=(*fighter.injuries, sickness)))
    if soaking.outcome in ("unconscious", "out"):
        actor.change(stunned=soaking.outcome == "unconscious")
        harm.fall(actor, out=True)
    else:
        actor.change_body(flesh_wounds=actor.body.flesh_wounds + liquids.OUTCOMES.index(soaking.outcome))
