"""Crafting: what it costs in Days to Live, and how hard a gun or a brew is to make."""

from dataclasses import replace
from typing import Literal

from rules.errors import Refusal
from rules.herohammer import building, sessions, skills
from rules.herohammer.action_points import PointSpending
from rules.herohammer.damage import Damage
from rules.herohammer.effects import Effect
from rules.herohammer.hero_actions import HeroAction
from rules.herohammer.heroes import Carried, Entry, Hero
from rules.herohammer.weapons import ARMOURY, Weapon
from rules.party import encounters, sheets
from rules.party.sheets import Game
from rules.play import Event
from rules.references import SafeText
from rules.value import Value

Work = Literal["alchemical", "scroll", "special", "enchantable", "masterwork"]

DAYS: dict[Work, int] = {"alchemical": 5, "scroll": 8, "special": 10, "enchantable": 18, "masterwork": 30}


class Workshop(Value):
    """What makes the work easier."""

    dwarven: bool = False
    magical: bool = False
    superb_parts: bool = False
    superb_shop: bool = False
    double_time: bool = False

    @property
    def help(self) -> int:
        parts = (6 if self.dwarven else 0) + (5 if self.magical else 0)
        return parts + 3 * sum((self.superb_parts, self.superb_shop, self.double_time))


class GunPlan(Value):
    """A gun to be crafted. `shots` are a repeating mechanism's. One that is not `killing` is a Blast."""

    pistol: bool
    killing: bool = True
    charges: bool = False
    shots: int = 0
    psl: int = 0
    ocv: int = 0

    @property
    def difficulty(self) -> int:
        damage = 1 if self.killing else -1
        return self.pistol + damage - self.charges + 2 * self.shots + self.psl + 2 * self.ocv

    def weapon(self, name: str) -> Weapon:
        """Return the finished gun, based on a wheellock. A Blast has a normal die for each Damage Class."""
        model = ARMOURY["Wheellock Pistol" if self.pistol else "Wheellock Rifle"]
        damage = model.damage if self.killing else Damage(3 if self.pistol else 5, piercing=True)
        gun = replace(model, name=name, damage=damage, shots=max(1, self.shots), charges=self.charges)
        return replace(gun, psl=self.psl, ocv=self.ocv)


class BrewPlan(Value):
    thrown: bool = False
    killing: bool = False
    metres: int = 0

    @property
    def difficulty(self) -> int:
        return self.thrown + self.killing + 3 * self.metres


def modifier(plan: GunPlan | BrewPlan, workshop: Workshop) -> int:
    """Return what is added to the crafting roll's target. Dwarven parts are no use to an alchemist."""
    return replace(workshop, dwarven=workshop.dwarven and isinstance(plan, GunPlan)).help - plan.difficulty


class Crafted(Event, tag="HeroCrafted"):
    """An attempt at crafting, with the thing as its words. `modifier` is None if no roll was needed."""

    hero: int
    made: bool
    modifier: int | None
    xp: int


class Craft(HeroAction, tag="HeroCraft"):
    """Make something. The days are spent whether or not it works, and the experience only if it does."""

    needs_phase = False

    name: SafeText
    work: Work
    xp: int
    effect: Effect
    workshop: Workshop
    gun: GunPlan | None = None
    brew: BrewPlan | None = None

    @property
    def modifier(self) -> int | None:
        return modifier(plan, self.workshop) if (plan := self.gun or self.brew) else None

    def target(self, hero: Hero) -> int:
        return hero.roll_for(skills.GUNSMITHING if self.gun else skills.ALCHEMY) + (self.modifier or 0)

    def resolve(self, game: Game, hero: Hero, spending: PointSpending) -> bool:
        encounters.require_not_fighting(hero)
        name = building.free_name(hero, self.name)
        if self.xp:
            building.require_affordable(replace(hero, xp_used_up=hero.xp_used_up + self.xp))
        if self.gun and (self.gun.shots or self.gun.psl) and hero.skill(skills.ENGINEERING) is None:
            raise Refusal(f"Held shots and Penalty Skill Levels take Engineering, which {hero.name} lacks.")
        sessions.change_days(game, hero, -DAYS[self.work])
        made = self.modifier is None or spending.test(hero, self.target(hero), "Crafting").passed
        if made:
            self._hand_over(game, hero, name)
        game.emit(Crafted(hero.id, made, self.modifier, self.xp if made else 0), words=name)
        return False

    def _hand_over(self, game: Game, hero: Hero, name: str) -> None:
        sheets.change(game, hero, xp_used_up=hero.xp_used_up + self.xp)
        if self.gun:
            gun = self.gun.weapon(name)
            sheets.change(game, hero, arms=(*hero.arms, Carried(gun, gun.shots)))
        else:
            entry = Entry("gear", name, 0, self.effect, once=self.work in {"alchemical", "scroll"})
            sheets.change(game, hero, entries=(*hero.entries, entry))
