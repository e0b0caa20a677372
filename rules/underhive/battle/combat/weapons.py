"""Which guns a fighter can fire, how far, and how well."""

from collections.abc import Sequence
from functools import lru_cache

from rules.underhive import shooting
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.records import Situation
from rules.underhive.catalogue import TWO_HANDED, Catalogue, Item, Mode
from rules.underhive.profiles import can_use
from rules.underhive.records import Fighter
from rules.value import Value


class Gun(Value):
    """A ranged weapon on one of its settings."""

    item: Item
    setting: int

    @property
    def mode(self) -> Mode:
        return self.item.modes[self.setting]

    @property
    def area(self) -> bool:
        return self.mode.area

    @property
    def key(self) -> str:
        return f"{self.item.key}:{self.setting}"

    @property
    def name(self) -> str:
        return f"{self.item.name} ({self.mode.name})" if self.mode.name else self.item.name


@lru_cache(maxsize=512)
def guns(fighter: Fighter, catalogue: Catalogue) -> Sequence[Gun]:
    """Return all that she could fire: the first in her kit, then large guns, then pistols, then grenades."""
    items = [catalogue.items[key] for key in dict.fromkeys(fighter.kit)]
    found = [
        Gun(item, setting)
        for item in items
        if item.kind != "melee" and can_use(fighter, item, catalogue)
        for setting, mode in enumerate(item.modes)
        if not mode.needs or mode.needs in fighter.kit
    ]
    chosen = fighter.kit[:1]

    def rank(gun: Gun) -> tuple[bool, ...]:
        return gun.item.key not in chosen, gun.item.kind == "grenade", gun.item.kind not in TWO_HANDED

    return sorted(found, key=rank)


def has_ammo(actor: Actor, gun: Gun) -> bool:
    """Return whether a gun can still fire. A launcher can't once her grenades of that kind are used up."""
    jammed, kit = actor.state.jammed, actor.fighter.kit
    return all(jammed.count(key) < kit.count(key) for key in (gun.item.key, gun.mode.needs) if key)


def cannot_fire(actor: Actor, gun: Gun) -> str | None:
    state, has, item = actor.state, actor.has, gun.item
    name = item.name.lower()
    if not has_ammo(actor, gun):
        spent = gun.name.lower() if gun.mode.needs else name
        return f"{actor.name}'s {spent} can't be used again in this battle."
    if state.swum is not None and not has.sealed:
        return f"{actor.name} is in the river, and can't fire. Swim for the bank with /move."
    if state.recharging.get(item.key, 0) >= actor.battle.round:
        return f"{actor.name}'s {name} is recharging this turn."
    if len(actor.profile.hands) < (2 if item.kind in TWO_HANDED else 1):
        return f"{actor.name} has too few good hands for the {name}."
    if state.gait == "run" and not (has.fires_running and item.kind != "heavy" and not gun.mode.move_or_fire):
        return f"{actor.name} ran this turn, so can't fire the {name}."
    if state.gait == "walk" and needs_bracing(actor, gun):
        return f"{actor.name} moved this turn, so can't fire the {name}. Fire another weapon, or brace."
    return None


def ready(actor: Actor) -> list[Gun]:
    return [gun for gun in guns(actor.fighter, actor.game.catalogue) if not cannot_fire(actor, gun)]


def needs_bracing(actor: Actor, gun: Gun) -> bool:
    return not actor.has.fires_heavy_moving if gun.item.kind == "heavy" else gun.mode.move_or_fire


def ranges(actor: Actor, gun: Gun) -> tuple[float, float]:
    """Return where short range and long range end."""
    mode, kind = gun.mode, gun.item.kind
    if mode.thrown:
        weakness = actor.profile.arm_wounds(actor.profile.hands[0]) if actor.profile.hands else 0
        reach = shooting.throwing_range(actor.stats.strength - weakness + actor.has.throwing_strength)
        return reach, reach
    zoom = 2 if actor.has.telescopic and actor.stationary and kind in ("basic", "special") else 1
    return mode.short * zoom, mode.long * (1.5 if actor.has.long_shot and kind == "basic" else 1)


def reaches(actor: Actor, gun: Gun, metres: float | None) -> bool:
    """Return whether a gun reaches this far. With no range given, it does."""
    return metres is None or metres <= ranges(actor, gun)[1]


def is_long_range(actor: Actor, gun: Gun, metres: float | None) -> bool:
    return metres is not None and metres > ranges(actor, gun)[0]


def to_hit(
    actor: Actor, gun: Gun, target: Actor | None, situation: Situation, *, burst: bool
) -> tuple[int, str]:
    """Return her BS for this shot, and how it was worked out. A shot at a square has no target."""
    has, kind, gait = actor.has, gun.item.kind, actor.state.gait
    long = is_long_range(actor, gun, situation.range)
    sighted = _uses_sights(actor, gun)
    steady = sighted and actor.stationary
    evades = target is not None and situation.cover == "none" and _evades(target)
    modifiers = {
        "long range" if long else "short range": gun.mode.to_hit[long],
        **_own_to_hit(actor),
        "sights": (sighted and has.red_dot)
        + (has.to_hit_standing if steady and kind != "pistol" else 0)
        + (steady and has.sees_through_cover and situation.cover != "none" and not burst),
        "moving": -(gait == "run" or (gait == "walk" and (kind == "heavy" or gun.mode.move_or_fire))),
        "evading": (-1 if long else -2) if evades else 0,
        "blurred": -target.has.hard_to_hit if target else 0,
        "smoke": -situation.smoke,
        "overwatch": -situation.overwatch,
    }
    reasons = [f"BS {actor.stats.bs}", *(f"{name} {value:+}" for name, value in modifiers.items() if value)]
    return actor.stats.bs + sum(modifiers.values()), ", ".join(reasons)


def _own_to_hit(actor: Actor) -> dict[str, int]:
    """Return what each of her conditions adds to hit, by name, and then what all else does."""
    marks = (actor.game.catalogue.marks[key] for key in actor.body.marks)
    named = {mark.name: mark.effects.to_hit for mark in marks}
    return named | {"skills and gear": actor.has.to_hit - sum(named.values())}


def _uses_sights(actor: Actor, gun: Gun) -> bool:
    return gun.item.kind != "grenade" and actor.state.gait != "run"


def _evades(target: Actor) -> bool:
    return target.has.evades and target.state.standing and not target.has.helpless


def ducks(actor: Actor, gun: Gun, target: Actor, situation: Situation) -> list[tuple[int, str]]:
    """Return each roll that the target gets to avoid a hit, with its label."""
    dot = actor.has.red_dot and _uses_sights(actor, gun) and not gun.mode.template
    warned = situation.overwatch and target.has.senses_ambush
    return ([(6, "Spots the dot")] if dot else []) + ([(4, "Blindsnake")] if warned else [])


def shots(actor: Actor, gun: Gun, *, burst: bool) -> int:
    if burst:
        return actor.game.dice.total(gun.mode.sustained, "Shots", sides=3)
    if gun.item.kind not in ("pistol", "basic") or gun.area:
        return 1
    usual = 2 if actor.has.rapid_fire and actor.stationary else 1
    return max(usual, actor.stats.attacks) if actor.has.fast_shot else usual
