"""Building and crafting, sessions, and the GM's rulings."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from bot.party import access
from bot.requests import Action, Ref, Typed
from bot.store.visit import Visit
from bot.ui.matching import match
from rules.errors import Refusal, Unchanged
from rules.herohammer import building, characteristics, deeds, effects, sessions, wounds
from rules.herohammer.crafting import BrewPlan, GunPlan, HeroCraft, Work, Workshop
from rules.herohammer.heroes import Entry, Hero, Kind, settings
from rules.herohammer.sessions import HeroRulesSet
from rules.herohammer.weapons import ARMOURY
from rules.party import sheets, turns

MOST_POINTS = 999


class HeroCreate(Typed):
    name: str
    stats: str
    dwarf: bool
    npc: bool
    replaces: str | None

    def run(self, visit: Visit) -> None:
        old = access.played(visit, Hero, self.replaces) if self.replaces else None
        player = old.player if old else access.owner(visit, npc=self.npc)
        building.create(
            visit, self.name, player, characteristics.read(self.stats), dwarf=self.dwarf, replaces=old
        )


class HeroPurchase(Typed):
    sheet: Ref | None

    def run(self, visit: Visit) -> None:
        hero = access.played(visit, Hero, self.sheet)
        with turns.involving(visit, hero):
            self.buy(visit, hero)

    def buy(self, visit: Visit, hero: Hero) -> None:
        raise NotImplementedError


class HeroBuyStats(HeroPurchase):
    stats: str

    def buy(self, visit: Visit, hero: Hero) -> None:
        building.set_characteristics(visit, hero, characteristics.read(self.stats), by_gm=visit.is_gm)


class HeroLearn(HeroPurchase):
    skill: str
    increases: int
    basis: str | None

    def buy(self, visit: Visit, hero: Hero) -> None:
        building.learn(visit, hero, self.skill, self.increases, self.basis, by_gm=visit.is_gm)


class HeroAddEntry(HeroPurchase):
    kind: Kind
    name: str
    cost: int
    effect: str
    active: int | None

    def buy(self, visit: Visit, hero: Hero) -> None:
        active = self.cost * (self.kind in {"power", "spell"}) if self.active is None else self.active
        entry = Entry(self.kind, self.name, self.cost, effects.read(self.effect), active)
        building.add(visit, hero, entry, by_gm=visit.is_gm)


class HeroEquip(HeroPurchase):
    weapon: str

    def buy(self, visit: Visit, hero: Hero) -> None:
        typed = " ".join(reversed(self.weapon.split(",")))
        building.arm(visit, hero, match(typed, ARMOURY.values(), "gun or crossbow"), by_gm=visit.is_gm)


class HeroTune(HeroPurchase):
    gun: str
    bonus: int

    def buy(self, visit: Visit, hero: Hero) -> None:
        building.tune(
            visit, hero, match(self.gun, hero.arms, "gun on that sheet"), self.bonus, by_gm=visit.is_gm
        )


class HeroDrop(HeroPurchase):
    name: str

    def buy(self, visit: Visit, hero: Hero) -> None:
        line = match(self.name, building.lines(hero), "skill, entry or weapon")
        building.drop(visit, hero, line.name, by_gm=visit.is_gm)


class HeroMake(Typed):
    sheet: Ref | None
    name: str
    work: Work
    xp: int
    effect: str = ""
    workshop: Workshop = Workshop()
    gun: GunPlan | None = None
    brew: BrewPlan | None = None

    def deed(self, visit: Visit) -> HeroCraft:
        hero, effect = access.played(visit, Hero, self.sheet), effects.read(self.effect)
        brew = self.brew and replace(self.brew, killing=bool(effect.damage and effect.damage.killing))
        effect = replace(effect, ranged=True) if brew and brew.thrown else effect
        return HeroCraft(hero.id, self.name, self.work, self.xp, effect, self.workshop, self.gun, brew)

    def run(self, visit: Visit) -> None:
        deeds.perform(visit, self.deed(visit))


class HeroOpenSession(Action):
    def run(self, visit: Visit) -> None:
        visit.require_gm()
        sessions.open_session(visit)


class HeroCloseSession(Action):
    xp: Annotated[int, Field(le=MOST_POINTS)] = 0
    session: int | None = None

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        if self.session and not visit.find(sessions.HeroSession, self.session):
            raise Refusal("That session is closed already, so nothing changed.")
        sessions.close_session(visit, self.xp)


class HeroGrant(Typed):
    what: Literal["XP", "DTL", "SAN"]
    amount: int
    sheets: str | None

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        living = [each for each in sheets.party(visit, Hero) if not each.dead]
        heroes = access.find_all(visit, Hero, self.sheets) if self.sheets else living
        if not self.amount or not heroes:
            raise Refusal("That would change nothing. Give an amount, and somebody to get it.")
        grant = {"XP": sessions.award, "DTL": sessions.change_days, "SAN": sessions.change_sanity}[self.what]
        for hero in heroes:
            grant(visit, hero, self.amount)
        if not visit.told:
            raise Unchanged


class HeroHazard(Typed):
    sheets: str
    damage: str

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        if (damage := effects.read(self.damage).damage) is None:
            raise Refusal("Damage needs dice, as in 4d6 or 1d6+1 killing.")
        wounds.hazard(visit, access.find_all(visit, Hero, self.sheets), damage)


class HeroOverrule(Action):
    sheet: Ref
    now: dict[str, int]

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        wounds.overrule(visit, access.find(visit, Hero, self.sheet), self.now)


class HeroSetRules(Action):
    old_reload_rules: bool

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        if (old := settings(visit)).old_reload_rules == self.old_reload_rules:
            raise Unchanged
        visit.put(replace(old, id=old.id or visit.new_id(), old_reload_rules=self.old_reload_rules))
        visit.tell(HeroRulesSet(self.old_reload_rules))
