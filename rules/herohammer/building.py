"""Spending points. Every purchase is checked against the whole sheet, so none can overspend."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules.errors import Refusal
from rules.herohammer import characteristics, sessions, skills
from rules.herohammer.characteristics import CHARACTERISTICS
from rules.herohammer.damage import halved
from rules.herohammer.heroes import POINTS, Carried, Entry, Hero, settings
from rules.herohammer.skills import MOST_INCREASES, Skill
from rules.herohammer.weapons import Weapon
from rules.names import fold, spare_name
from rules.party import encounters, sheets
from rules.party.sheets import Game
from rules.play import Event

LEGACY_POINTS, LEGACY_COMPLICATIONS = 180, 50


class Bought(Event, tag="HeroBought"):
    """Something was bought or `dropped`, and the words say what. `left` is None for an NPC."""

    hero: int
    cost: int
    left: int | None
    dropped: bool = False


def create(
    game: Game,
    name: str,
    player: int | None,
    values: Mapping[str, int],
    *,
    dwarf: bool = False,
    replaces: Hero | None = None,
) -> Hero:
    hero = Hero(game.new_id(), sheets.new_name(game, name), player, dwarf=dwarf)
    if replaces:
        if not replaces.dead:
            encounters.require_not_fighting(replaces)
        hero = _heir(hero, replaces)
        sheets.retire(game, replaces)
    hero = replace(hero, bought=_bought(hero, values))
    require_affordable(hero)
    sheets.enter(game, hero)
    sessions.welcome(game, hero, replaces)
    return hero


def _heir(hero: Hero, old: Hero) -> Hero:
    hero = replace(hero, xp=old.xp - old.xp // 10, dtl=halved(old.dtl))
    if POINTS + old.xp < LEGACY_POINTS:
        return hero
    return replace(hero, xp=max(hero.xp, LEGACY_POINTS - POINTS), complications_due=LEGACY_COMPLICATIONS)


def _bought(hero: Hero, values: Mapping[str, int]) -> tuple[tuple[str, int], ...]:
    """Return her bought characteristics with these values set. Lost Sanity stays paid for."""
    bought = dict(hero.bought)
    for name, value in values.items():
        characteristics.check(name, value, npc=hero.player is None)
        bought[name] = value + (hero.sanity_lost if name == "SAN" else 0)
        if name == "SAN" and hero.player is not None and bought[name] < CHARACTERISTICS[name].base:
            raise Refusal(f"Sanity can't be sold back, so {hero.name}'s can't start below 10.")
    return tuple(
        (name, bought[name])
        for name, row in CHARACTERISTICS.items()
        if bought.get(name, row.base) != row.base
    )


def require_affordable(hero: Hero) -> None:
    if hero.player is not None and hero.spent > hero.points:
        owed = f" Taking {hero.owed} more points of complications frees as many." if hero.forfeit else ""
        raise Refusal(f"That would take {hero.name} to {hero.spent} points, out of {hero.points}.{owed}")


def _pay(game: Game, old: Hero, what: str, *, by_gm: bool, dropped: bool = False, **changes: Any) -> None:
    """Pay for a change. A character may be rebuilt freely until she earns experience."""
    new = replace(old, **changes)
    if new == old:
        raise Refusal(f"{old.name} has that already, so nothing changed.")
    if not by_gm:
        encounters.require_not_fighting(old)
        lowered = any(new[name] < old[name] for name in CHARACTERISTICS)
        if old.seasoned and (lowered or new.spent < old.spent or new.complications < old.complications):
            raise Refusal(f"{old.name} has earned experience, so only the GM can take things back.")
    if new.spent > old.spent:
        require_affordable(new)
    game.put(new)
    left = None if new.player is None else new.points - new.spent
    with game.among(old.audience):
        game.emit(Bought(old.id, new.spent - old.spent, left, dropped), words=what)


def set_characteristics(game: Game, hero: Hero, values: Mapping[str, int], *, by_gm: bool = False) -> None:
    what = ", ".join(f"{name} {value}" for name, value in values.items())
    _pay(game, hero, what, by_gm=by_gm, bought=_bought(hero, values))


def learn(
    game: Game, hero: Hero, typed: str, increases: int, basis: str | None = None, *, by_gm: bool = False
) -> None:
    if not 0 <= increases <= MOST_INCREASES:
        raise Refusal(f"A skill takes up to {MOST_INCREASES} increases, for 13 points in all.")
    skills.require_kind(typed)
    old = next((each for each in hero.skills if fold(each.name) == fold(skills.spelled(typed))), None)
    name = old.name if old else sheets.new_line(skills.spelled(typed), _names(hero))
    skill = Skill(name, basis or (old.basis if old else skills.basis_of(name)), increases)
    known = tuple(skill if each is old else each for each in hero.skills) if old else (*hero.skills, skill)
    _pay(game, hero, f"{name} {replace(hero, skills=known).skill(name)}-", by_gm=by_gm, skills=known)


def add(game: Game, hero: Hero, entry: Entry, *, by_gm: bool = False) -> None:
    """Add an entry and pay for it. Only the GM may go past the complications that are due."""
    entry = replace(entry, name=free_name(hero, entry.name))
    if entry.kind == "complication" and not by_gm and entry.cost > hero.owed:
        raise Refusal(f"{hero.name} has room for {hero.owed} more points of complications.")
    effect = f" ({entry.effect})" if str(entry.effect) else ""
    _pay(game, hero, f"the {entry.kind} {entry.name}{effect}", by_gm=by_gm, entries=(*hero.entries, entry))


def arm(game: Game, hero: Hero, weapon: Weapon, *, by_gm: bool = False) -> None:
    """Add a weapon. A second one of a kind gets a number."""
    taken = [each.name for each in hero.weapons]
    weapon = replace(weapon, name=free_name(hero, spare_name(weapon.name, taken)))
    _pay(game, hero, weapon.name, by_gm=by_gm, arms=(*hero.arms, Carried(weapon, weapon.shots)))


def tune(game: Game, hero: Hero, gun: Carried, bonus: int, *, by_gm: bool = False) -> None:
    if not settings(game).old_reload_rules:
        raise Refusal("Activation can be improved only under the old rules, which are off.")
    if gun.weapon.activation is None:
        raise Refusal(f"{gun.name} has no Activation roll.")
    if gun.weapon.activation + bonus > 17:
        raise Refusal(f"An 18 always fails, so {gun.name} gains nothing past +{17 - gun.weapon.activation}.")
    what = f"{gun.name} at Activation {gun.weapon.activation + bonus}-"
    _pay(game, hero, what, by_gm=by_gm, arms=hero.with_arm(replace(gun, tuned=bonus)))


def drop(game: Game, hero: Hero, name: str, *, by_gm: bool = False) -> None:
    parts = {part: getattr(hero, part) for part in ("skills", "entries", "arms")}
    kept = {part: tuple(each for each in lines if each.name != name) for part, lines in parts.items()}
    _pay(game, hero, name, by_gm=by_gm, dropped=True, **kept)


def lines(hero: Hero) -> list[Skill | Entry | Carried]:
    return [*hero.skills, *hero.entries, *hero.arms]


def _names(hero: Hero) -> list[str]:
    return [*(each.name for each in lines(hero)), hero.weapons[-1].name]


def free_name(hero: Hero, typed: str) -> str:
    return sheets.new_line(typed, _names(hero))
