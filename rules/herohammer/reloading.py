"""Reloading, with Fast Draw. A reload that takes several Phases goes on by itself."""

from dataclasses import replace

from rules.errors import Refusal
from rules.herohammer import phases, skills
from rules.herohammer.action_points import PointSpending
from rules.herohammer.hero_actions import HeroAction
from rules.herohammer.heroes import Hero, settings
from rules.herohammer.weapons import Weapon
from rules.party import sheets
from rules.party.sheets import Game
from rules.references import SafeText

# By the margin of the Fast Draw roll, the half Phases that a gun then takes.
SPEED_LOADING = {0: 4, 5: 2, 10: 0}


def half_phases(weapon: Weapon, speed: int, margin: int | None, *, old_rules: bool = False) -> int:
    """Return the time to load one shot. `margin` is that of a Fast Draw roll that passed."""
    if weapon.kind == "crossbow":
        return weapon.phases * (2 if margin is None else 1)
    if old_rules:
        return 2
    hurried = (time for least, time in SPEED_LOADING.items() if margin is not None and margin >= least)
    return min([2 * speed, *hurried])


class Reload(HeroAction, tag="HeroReload"):
    weapon: SafeText

    def resolve(self, game: Game, hero: Hero, spending: PointSpending) -> bool:
        arm = hero.carried(self.weapon)
        assert arm is not None
        if arm.burst or arm.weapon.charges:
            raise Refusal(f"{arm.name} can't be reloaded. It is ready again after a rest.")
        if arm.loaded == arm.weapon.shots:
            raise Refusal(f"{arm.name} is loaded already.")
        if hero.mounted and arm.weapon.kind == "gun":
            raise Refusal(f"{hero.name} can't load a gun in the saddle. Dismount first.")
        if not hero.encounter:
            phases.load(game, hero, replace(arm, loaded=arm.weapon.shots - 1), 0)
            return False
        old_rules = settings(game).old_reload_rules
        margin = None if old_rules else _fast_draw(hero, arm.weapon, spending)
        halves = half_phases(arm.weapon, hero["SPD"], margin, old_rules=old_rules)
        in_hand = 1 if hero.has_half_a_phase else 2
        phases.load(game, hero, arm, (max(0, halves - in_hand) + 1) // 2, halves)
        if 0 < halves < in_hand:
            sheets.change(game, hero, half_spent=True)
        return halves >= in_hand


def _fast_draw(hero: Hero, weapon: Weapon, spending: PointSpending) -> int | None:
    if (target := hero.skill(skills.FAST_DRAW[weapon.kind])) is None:
        return None
    margins = tuple(SPEED_LOADING) if weapon.kind == "gun" else (0,)
    test = spending.test(hero, target, "Fast Draw", margins=margins)
    return test.margin if test.passed else None
