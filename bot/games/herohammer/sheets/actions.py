"""Building and crafting, sessions, and the GM's rulings."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from bot.core.requests import Action, Ref, SlashOnlyAction
from bot.party import access
from bot.store.context import CampaignContext
from bot.ui.matching import match
from rules.errors import Refusal, Unchanged
from rules.herohammer import building, characteristics, effects, hero_actions, sessions, wounds
from rules.herohammer.crafting import BrewPlan, Craft, GunPlan, Work, Workshop
from rules.herohammer.heroes import Entry, Hero, Kind, settings
from rules.herohammer.sessions import RulesSet
from rules.herohammer.weapons import ARMOURY
from rules.party import sheets, turns

MOST_POINTS = 999


class CreateHero(SlashOnlyAction, tag="HeroCreate"):
    name: str
    stats: str
    dwarf: bool
    npc: bool
    replaces: str | None

    def run(self, ctx: CampaignContext) -> None:
        old = access.playable_sheet(ctx, Hero, self.replaces) if self.replaces else None
        player = old.player if old else access.owner(ctx, npc=self.npc)
        stats = characteristics.read(self.stats)
        building.create(ctx, self.name, player, stats, dwarf=self.dwarf, replaces=old)


class Purchase(SlashOnlyAction, tag="HeroPurchase"):
    sheet: Ref | None

    def run(self, ctx: CampaignContext) -> None:
        hero = access.playable_sheet(ctx, Hero, self.sheet)
        with turns.involving(ctx, hero):
            self.buy(ctx, hero)

    def buy(self, ctx: CampaignContext, hero: Hero) -> None:
        raise NotImplementedError


class BuyStats(Purchase, tag="HeroBuyStats"):
    stats: str

    def buy(self, ctx: CampaignContext, hero: Hero) -> None:
        building.set_characteristics(ctx, hero, characteristics.read(self.stats), by_gm=ctx.is_gm)


class Learn(Purchase, tag="HeroLearn"):
    skill: str
    increases: int
    basis: str | None

    def buy(self, ctx: CampaignContext, hero: Hero) -> None:
        building.learn(ctx, hero, self.skill, self.increases, self.basis, by_gm=ctx.is_gm)


class AddEntry(Purchase, tag="HeroAddEntry"):
    kind: Kind
    name: str
    cost: int
    effect: str
    active: int | None

    def buy(self, ctx: CampaignContext, hero: Hero) -> None:
        active = (self.cost if self.kind in {"power", "spell"} else 0) if self.active is None else self.active
        entry = Entry(self.kind, self.name, self.cost, effects.read(self.effect), active)
        building.add(ctx, hero, entry, by_gm=ctx.is_gm)


class Equip(Purchase, tag="HeroEquip"):
    weapon: str

    def buy(self, ctx: CampaignContext, hero: Hero) -> None:
        typed = " ".join(reversed(self.weapon.split(",")))
        building.arm(ctx, hero, match(typed, ARMOURY.values(), "gun or crossbow"), by_gm=ctx.is_gm)


class Tune(Purchase, tag="HeroTune"):
    gun: str
    bonus: int

    def buy(self, ctx: CampaignContext, hero: Hero) -> None:
        building.tune(ctx, hero, match(self.gun, hero.arms, "gun on that sheet"), self.bonus, by_gm=ctx.is_gm)


class Drop(Purchase, tag="HeroDrop"):
    name: str

    def buy(self, ctx: CampaignContext, hero: Hero) -> None:
        line = match(self.name, building.lines(hero), "skill, entry or weapon")
        building.drop(ctx, hero, line.name, by_gm=ctx.is_gm)


class CraftItem(SlashOnlyAction, tag="HeroMake"):
    sheet: Ref | None
    name: str
    work: Work
    xp: int
    effect: str = ""
    workshop: Workshop = Workshop()
    gun: GunPlan | None = None
    brew: BrewPlan | None = None

    def hero_action(self, ctx: CampaignContext) -> Craft:
        hero, effect = access.playable_sheet(ctx, Hero, self.sheet), effects.read(self.effect)
        brew = self.brew and replace(self.brew, killing=bool(effect.damage and effect.damage.killing))
        effect = replace(effect, ranged=True) if brew and brew.thrown else effect
        return Craft(hero.id, self.name, self.work, self.xp, effect, self.workshop, self.gun, brew)

    def run(self, ctx: CampaignContext) -> None:
        hero_actions.perform(ctx, self.hero_action(ctx))


class OpenSession(Action, tag="HeroOpenSession"):
    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        sessions.open_session(ctx)


class CloseSession(Action, tag="HeroCloseSession"):
    xp: Annotated[int, Field(le=MOST_POINTS)] = 0
    session: int | None = None

    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        if self.session and not ctx.find(sessions.Session, self.session):
            raise Refusal("That session is closed already, so nothing changed.")
        sessions.close_session(ctx, self.xp)


class Grant(SlashOnlyAction, tag="HeroGrant"):
    what: Literal["XP", "DTL", "SAN"]
    amount: int
    sheets: str | None

    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        living = [each for each in sheets.party(ctx, Hero) if not each.dead]
        heroes = access.find_all(ctx, Hero, self.sheets) if self.sheets else living
        if not self.amount or not heroes:
            raise Refusal("That would change nothing. Give an amount, and somebody to get it.")
        grant = {"XP": sessions.award, "DTL": sessions.change_days, "SAN": sessions.change_sanity}[self.what]
        for hero in heroes:
            grant(ctx, hero, self.amount)
        if not ctx.events:
            raise Unchanged


class Hazard(SlashOnlyAction, tag="HeroHazard"):
    sheets: str
    damage: str

    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        if (damage := effects.read(self.damage).damage) is None:
            raise Refusal("Damage needs dice, as in 4d6 or 1d6+1 killing.")
        wounds.hazard(ctx, access.find_all(ctx, Hero, self.sheets), damage)


class Overrule(Action, tag="HeroOverrule"):
    sheet: Ref
    now: dict[str, int]

    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        wounds.overrule(ctx, access.find(ctx, Hero, self.sheet), self.now)


class SetRules(Action, tag="HeroSetRules"):
    old_reload_rules: bool

    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        if (old := settings(ctx)).old_reload_rules == self.old_reload_rules:
            raise Unchanged
        ctx.put(replace(old, id=old.id or ctx.new_id(), old_reload_rules=self.old_reload_rules))
        ctx.emit(RulesSet(self.old_reload_rules))
