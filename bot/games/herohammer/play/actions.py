"""Rolls, attacks and the spending of Heroic Action Points."""

from typing import Annotated, Literal

from pydantic import Field

from bot.core.requests import Action, Ref, SlashOnlyAction
from bot.party import access
from bot.store.context import CampaignContext
from bot.ui.matching import match
from rules.errors import Refusal
from rules.herohammer import (
    action_points,
    attacks,
    hero_actions,
    manoeuvres,
    phases,
    recovery,
    sessions,
    skills,
)
from rules.herohammer.action_points import SpendingChance, Use
from rules.herohammer.attacks import Attack, Manoeuvre
from rules.herohammer.characteristics import ROLLED
from rules.herohammer.checks import Casting, SkillRoll
from rules.herohammer.hero_actions import LatestAction
from rules.herohammer.heroes import PERCEPTION, Entry, Hero, Stance
from rules.herohammer.locations import AIMS
from rules.herohammer.presence import PresenceAttack
from rules.herohammer.reloading import Reload
from rules.herohammer.rolls import FURTHEST
from rules.herohammer.skills import Skill
from rules.herohammer.wounds import FirstAid
from rules.names import fold
from rules.party import sheets, turns

LARGEST_MODIFIER = 20


def rollable(hero: Hero) -> list[str]:
    return [*dict.fromkeys([*(each.name for each in hero.skills), PERCEPTION, *ROLLED, *skills.COMMON])]


def castable(hero: Hero) -> list[Entry]:
    return [each for each in hero.entries if each.kind in {"spell", "power"} or each.once]


class RollSkill(SlashOnlyAction, tag="HeroRoll"):
    sheet: Ref | None
    skill: str
    modifier: int

    def run(self, ctx: CampaignContext) -> None:
        hero = access.playable_sheet(ctx, Hero, self.sheet)
        skill = match(skills.spelled(self.skill), (Skill(name, "") for name in rollable(hero)), "skill")
        hero_actions.perform(ctx, SkillRoll(hero.id, skill.name, self.modifier))


class MakeAttack(Action, tag="HeroStrike"):
    """Attack a target, with `weapon` or else the first that is ready."""

    sheet: Ref | None
    weapon: Ref | None
    step: int | None = None
    target: str = ""
    metres: Annotated[int, Field(le=FURTHEST)] = 0
    aim: str | None = None
    modifier: Annotated[int, Field(le=LARGEST_MODIFIER)] = 0
    immune: bool = False
    picked: tuple[int, ...] = ()
    manoeuvre: Manoeuvre = "Strike"

    def hero_action(self, ctx: CampaignContext) -> Attack:
        hero = access.playable_sheet(ctx, Hero, self.sheet, acting=True)
        target = access.target(ctx, hero, self.target, self.picked)
        weapons = attacks.ready_weapons(hero) if self.weapon is None else hero.weapons
        weapon = access.one_of(self.weapon, weapons, "weapon on that sheet")
        aim = ""
        if self.aim and fold(self.aim) not in ("", "anywhere"):
            aim = match(self.aim, AIMS.values(), "hit location").name
        return Attack(
            hero.id, target.id, weapon, self.metres, aim, self.modifier, self.immune, self.manoeuvre
        )

    def run(self, ctx: CampaignContext) -> None:
        hero_actions.perform(ctx, self.hero_action(ctx), self.step)


class UsePower(Action, tag="HeroUsePower"):
    sheet: Ref | None
    name: str

    def run(self, ctx: CampaignContext) -> None:
        hero = access.playable_sheet(ctx, Hero, self.sheet, acting=True)
        power = match(self.name, castable(hero), "spell, power or potion")
        hero_actions.perform(ctx, Casting(hero.id, power))


class MakePresenceAttack(SlashOnlyAction, tag="HeroLoom"):
    sheet: Ref | None
    targets: str
    dice: int

    def run(self, ctx: CampaignContext) -> None:
        hero = access.playable_sheet(ctx, Hero, self.sheet, acting=True)
        targets = tuple(each.id for each in access.targets(ctx, hero, self.targets))
        hero_actions.perform(ctx, PresenceAttack(hero.id, targets, self.dice))


class LoadWeapon(Action, tag="HeroLoad"):
    sheet: Ref | None
    weapon: str | None = None
    step: int | None = None

    def run(self, ctx: CampaignContext) -> None:
        hero = access.playable_sheet(ctx, Hero, self.sheet, acting=True)
        emptiest = sorted(hero.arms, key=lambda each: (not each.wants_loading, each.loaded))
        arm = access.one_of(self.weapon, emptiest, "gun or crossbow on that sheet")
        hero_actions.perform(ctx, Reload(hero.id, arm.name), self.step)


class UsePhase(Action, tag="HeroUsePhase"):
    sheet: Ref | None
    how: Literal["recover", "hold"]
    step: int | None = None

    def run(self, ctx: CampaignContext) -> None:
        use = phases.hold if self.how == "hold" else phases.take_recovery
        use(ctx, access.playable_sheet(ctx, Hero, self.sheet, acting=True), self.step)


class Defend(Action, tag="HeroDefend"):
    sheet: Ref | None
    stance: Stance
    step: int | None = None

    def run(self, ctx: CampaignContext) -> None:
        hero = access.playable_sheet(ctx, Hero, self.sheet, acting=True)
        manoeuvres.defend(ctx, hero, self.stance, self.step)


class OrderAborts(SlashOnlyAction, tag="HeroOrderAborts"):
    sheet: Ref | None
    stance: Stance | None

    def run(self, ctx: CampaignContext) -> None:
        manoeuvres.order_aborts(ctx, access.playable_sheet(ctx, Hero, self.sheet), self.stance)


class TakeAim(SlashOnlyAction, tag="HeroTakeAim"):
    sheet: Ref | None
    target: str

    def run(self, ctx: CampaignContext) -> None:
        hero = access.playable_sheet(ctx, Hero, self.sheet, acting=True)
        if not self.target:
            raise Refusal("Set needs a target to aim at.")
        manoeuvres.take_aim(ctx, hero, access.target(ctx, hero, self.target, ()))


class GiveAid(Action, tag="HeroGiveAid"):
    sheet: Ref | None
    patient: Ref

    def run(self, ctx: CampaignContext) -> None:
        medic = access.playable_sheet(ctx, Hero, self.sheet, acting=True)
        hero_actions.perform(ctx, FirstAid(medic.id, access.find(ctx, Hero, self.patient).id))


class Rest(SlashOnlyAction, tag="HeroRest"):
    sheet: Ref | None
    months: int

    def run(self, ctx: CampaignContext) -> None:
        recovery.rest(ctx, access.playable_sheet(ctx, Hero, self.sheet), self.months)


class Mount(Action, tag="HeroMount"):
    sheet: Ref | None

    def run(self, ctx: CampaignContext) -> None:
        hero = access.playable_sheet(ctx, Hero, self.sheet, acting=True)
        sheets.require_able(hero)
        with turns.involving(ctx, hero):
            sheets.amend(ctx, hero, "dismounts" if hero.mounted else "mounts", mounted=not hero.mounted)


class SetGuard(SlashOnlyAction, tag="HeroGuard"):
    sheet: Ref | None
    most: int

    def run(self, ctx: CampaignContext) -> None:
        sessions.set_guard(ctx, access.playable_sheet(ctx, Hero, self.sheet), self.most)


class TakeOffer(Action, tag="HeroTakeOffer"):
    """Spend the points that a button on a roll offers. For an `ally`, whoever presses it pays."""

    latest_action: int
    index: int
    ally: bool

    def run(self, ctx: CampaignContext) -> None:
        latest = ctx.find(LatestAction, self.latest_action)
        if latest is None or not 0 <= self.index < len(latest.chances):
            raise Refusal(hero_actions.MOVED_ON)
        chance = latest.chances[self.index]
        spender = _helper(ctx, latest, chance) if self.ally else access.playable_sheet(ctx, Hero, chance.hero)
        hero_actions.spend(ctx, latest, chance, spender, chance.needed)


def _helper(ctx: CampaignContext, latest: LatestAction, chance: SpendingChance) -> Hero:
    """Return the caller's character who could help, and has the most points."""
    own = (each for each in sheets.party(ctx, Hero) if access.is_own(ctx, each))
    if not (helpers := [each for each in own if latest.may_help(ctx, each, chance)]):
        raise Refusal("That button is for an ally's player, and you have no character who could help.")
    return max(helpers, key=lambda each: action_points.points(ctx, each.id))


class SpendPoints(SlashOnlyAction, tag="HeroSpend"):
    """Spend any number of points on the latest roll that they could change."""

    sheet: Ref | None
    use: Use
    amount: int
    ally: str | None

    def run(self, ctx: CampaignContext) -> None:
        spender = access.playable_sheet(ctx, Hero, self.sheet)
        whose = access.find(ctx, Hero, self.ally) if self.ally else spender
        chances = [
            (latest.id, bool(chance.needed), at, latest)
            for latest in ctx.all(LatestAction)
            for at, chance in enumerate(latest.chances)
            if (chance.hero, chance.use) == (whose.id, self.use)
        ]
        if not chances:
            raise Refusal(f"{whose.name} has no recent roll that points could change in that way.")
        *_, at, latest = max(chances, key=lambda each: each[:3])
        hero_actions.spend(ctx, latest, latest.chances[at], spender, self.amount)
