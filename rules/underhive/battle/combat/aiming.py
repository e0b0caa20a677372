"""Whether a shot can be taken, with what, and how likely it is to take its target down."""

from functools import lru_cache

from rules.errors import Refusal
from rules.underhive import odds
from rules.underhive.battle.combat import firing, weapons
from rules.underhive.battle.combat.weapons import Gun
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.state import positions
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.records import Situation
from rules.underhive.shooting import Volley
from rules.underhive.wounds import Blow, Guard

BURST_SPREAD = 4
# The Ballistic Skill that never misses.
SURE_HIT = 10


def choose_gun(actor: Actor, key: str | None, metres: float | None = None, *, area: bool = False) -> Gun:
    """Return the named gun, or else the first that she can fire, preferring one that reaches."""
    carried = [gun for gun in weapons.guns(actor.fighter, actor.game.catalogue) if key in (None, gun.key)]
    carried.sort(key=lambda gun: area and not gun.area)
    if not carried:
        raise Refusal(f"{actor.name} has nothing to fire. Use /melee, or buy a gun with /character shop.")
    if ready := [gun for gun in carried if not weapons.cannot_fire(actor, gun)]:
        return next((gun for gun in ready if weapons.reaches(actor, gun, metres)), ready[0])
    raise Refusal(weapons.cannot_fire(actor, carried[0]))


def view(actor: Actor, target: Actor, metres: int | None) -> Situation:
    """Return enough to weigh a shot by. `metres` is the range in freeform."""
    if actor.mapped:
        return positions.line_of_fire(actor, target)
    return positions.situation(target, by=actor, range=metres)


def require_seen(actor: Actor, target: Actor, situation: Situation) -> None:
    if target.state.hidden and actor.is_enemy(target):
        raise Refusal(f"{target.name} is hidden, and can't be picked out. Get close enough to notice.")
    if not situation.in_sight:
        raise Refusal(f"{actor.name} can't see {target.name} from {squares.name(actor.at)}. Move first.")


def require_clear_shot(actor: Actor, target: Actor, gun: Gun, situation: Situation) -> None:
    require_seen(actor, target, situation)
    if target == actor and gun.mode.strength:
        raise Refusal(f"{actor.name} can't be both shooter and target.")
    _require_able(actor, gun, situation)
    if situation.smoke and not (actor.has.visor or gun.area):
        raise Refusal(f"{actor.name} can't aim through smoke without a photo visor.")


def _require_able(actor: Actor, gun: Gun, situation: Situation) -> None:
    """Refuse a shot from hand-to-hand combat or, on a map, out of range. In freeform that is a miss."""
    if actor.state.foes:
        raise Refusal(f"{actor.name} is fighting hand to hand, and can't fire. Use /melee.")
    if actor.mapped and not weapons.reaches(actor, gun, situation.range):
        name, reach = gun.name.lower(), weapons.ranges(actor, gun)[1]
        raise Refusal(f"That is {situation.range:.1f} m away, and the {name} reaches {reach:g} m.")


def at_square(actor: Actor, gun: Gun, square: Square) -> Situation:
    """Check a blast or a template that is aimed at the ground."""
    if not actor.mapped:
        raise Refusal("This battle has no map. Name a fighter as the target.")
    terrain = actor.terrain
    if not gun.area:
        raise Refusal(f"Only a blast or a template can be aimed at a square, and the {gun.name} is neither.")
    if terrain.tiles[terrain.field.require(square)].kind == "wall" or not terrain.sees(actor.at, square):
        raise Refusal(f"{actor.name} can't see {squares.name(square)}. Move first, or pick another square.")
    if gun.mode.template and square == actor.at:
        raise Refusal(f"{actor.name} is standing on {squares.name(square)}. Aim somewhere else.")
    smoke = positions.smoke_between(actor.game, actor.battle, actor.at, square)
    _require_able(actor, gun, situation := Situation(terrain.distance(actor.at, square), smoke=smoke))
    return situation


def require_in_burst(actor: Actor, gun: Gun, target: Actor, other: Actor) -> None:
    require_clear_shot(actor, other, gun, positions.situation(other, by=actor))
    if positions.distance(target, other) > BURST_SPREAD:
        raise Refusal(f"A burst spreads {BURST_SPREAD} m, and {other.name} is further from {target.name}.")


def can_shoot(actor: Actor, target: Actor, gun: Gun, situation: Situation) -> bool:
    try:
        require_clear_shot(actor, target, gun, situation)
    except Refusal:
        return False
    return weapons.reaches(actor, gun, situation.range) and not weapons.cannot_fire(actor, gun)


def takedown(actor: Actor, gun: Gun, target: Actor, situation: Situation) -> float:
    """Return the chance that a shot leaves its target Down or Out. A blast scatters as if on open ground."""
    if not gun.mode.strength:
        return 0
    guard = firing.attack_with(actor, gun).guard_of(target, situation)
    bs, blow, shots, ducks = _volley(actor, gun, target, situation)
    if gun.area:
        return _chance_caught(actor, gun, situation, bs, ducks) * chance_down(SURE_HIT, blow, guard)
    then: tuple[Volley, ...] = ()
    second = firing.second_pistol(actor, gun)
    if second and second.mode.strength and not second.area and can_shoot(actor, target, second, situation):
        then = (_volley(actor, second, target, situation),)
    return chance_down(bs, blow, guard, shots, gun.mode.sustained, ducks, then)


def _volley(actor: Actor, gun: Gun, target: Actor, situation: Situation) -> Volley:
    return Volley(
        SURE_HIT if gun.mode.template else _skill(actor, gun, target, situation),
        firing.attack_with(actor, gun).blow,
        weapons.shots(actor, gun, burst=False),
        tuple(need for need, _ in weapons.ducks(actor, gun, target, situation)),
    )


def _chance_caught(actor: Actor, gun: Gun, situation: Situation, bs: int, ducks: tuple[int, ...]) -> float:
    stray = _strays_on(gun.mode.blast, firing.range_fired(actor, gun, situation), thrown=gun.mode.thrown)
    return _hits(bs, ducks) + (1 - _hits(bs)) * stray


@lru_cache(maxsize=4096)
def _strays_on(radius: float, fired: float, *, thrown: bool) -> float:
    return float(odds.of_stray_blast(radius, fired, thrown=thrown))


def chance_to_hit(actor: Actor, gun: Gun, target: Actor, situation: Situation) -> float:
    return _hits(_skill(actor, gun, target, situation))


def _skill(actor: Actor, gun: Gun, target: Actor, situation: Situation) -> int:
    """Return her BS for this shot, as a burst if the gun can fire one."""
    return weapons.to_hit(actor, gun, target, situation, burst=gun.mode.sustained > 0)[0]


@lru_cache(maxsize=64)
def _hits(bs: int, ducks: tuple[int, ...] = ()) -> float:
    return float(1 - odds.of_shot(bs, Blow(1), Guard(9), ducks=ducks)["miss"])


@lru_cache(maxsize=16384)
def chance_down(
    bs: int,
    blow: Blow,
    guard: Guard,
    shots: int = 1,
    sustained: int = 0,
    ducks: tuple[int, ...] = (),
    then: tuple[Volley, ...] = (),
) -> float:
    found = odds.of_shot(bs, blow, guard, shots=shots, sustained=sustained, ducks=ducks, then=then)
    return float(found["down"] + found["out"])
