"""Rolls, attacks and the spending of Heroic Action Points."""

from typing import Annotated, Literal

from pydantic import Field

from bot.party import access
from bot.requests import Action, Ref, Typed
from bot.store.visit import Visit
from bot.ui.matching import match
from rules.errors import Refusal
from rules.herohammer import attacks, deeds, luck, manoeuvres, phases, recovery, sessions, skills
from rules.herohammer.attacks import HeroAttack, Manoeuvre
from rules.herohammer.characteristics import ROLLED
from rules.herohammer.checks import HeroCasting, HeroCheck
from rules.herohammer.deeds import HeroMoment
from rules.herohammer.heroes import PERCEPTION, Entry, Hero, Stance
from rules.herohammer.locations import AIMS
from rules.herohammer.luck import Opening, Use
from rules.herohammer.presence import HeroPresence
from rules.herohammer.reloading import HeroReload
from rules.herohammer.rolls import FURTHEST
from rules.herohammer.skills import Skill
from rules.herohammer.wounds import HeroFirstAid
from rules.names import fold
from rules.party import sheets, turns

LARGEST_MODIFIER = 20


def rollable(hero: Hero) -> list[str]:
    return [*dict.fromkeys([*(each.name for each in hero.skills), PERCEPTION, *ROLLED, *skills.COMMON])]


def castable(hero: Hero) -> list[Entry]:
    return [each for each in hero.entries if each.kind in {"spell", "power"} or each.once]


class HeroRoll(Typed):
    sheet: Ref | None
    skill: str
    modifier: int

    def run(self, visit: Visit) -> None:
        hero = access.played(visit, Hero, self.sheet)
        skill = match(skills.spelled(self.skill), (Skill(name, "") for name in rollable(hero)), "skill")
        deeds.perform(visit, HeroCheck(hero.id, skill.name, self.modifier))


class HeroStrike(Action):
    """With no `weapon`, it is the first that is ready."""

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

    def deed(self, visit: Visit) -> HeroAttack:
        hero = access.played(visit, Hero, self.sheet, acting=True)
        target = access.target(visit, hero, self.target, self.picked)
        weapons = attacks.ready_weapons(hero) if self.weapon is None else hero.weapons
        weapon = access.one_of(self.weapon, weapons, "weapon on that sheet")
        aimed = self.aim is not None and fold(self.aim) not in ("", "anywhere")
        aim = match(self.aim or "", AIMS.values(), "hit location").name if aimed else ""
        return HeroAttack(
            hero.id, target.id, weapon, self.metres, aim, self.modifier, self.immune, self.manoeuvre
        )

    def run(self, visit: Visit) -> None:
        deeds.perform(visit, self.deed(visit), self.step)


class HeroUsePower(Action):
    sheet: Ref | None
    name: str

    def run(self, visit: Visit) -> None:
        hero = access.played(visit, Hero, self.sheet, acting=True)
        deeds.perform(visit, HeroCasting(hero.id, match(self.name, castable(hero), "spell, power or potion")))


class HeroLoom(Typed):
    sheet: Ref | None
    targets: str
    dice: int

    def run(self, visit: Visit) -> None:
        hero = access.played(visit, Hero, self.sheet, acting=True)
        targets = tuple(each.id for each in access.targets(visit, hero, self.targets))
        deeds.perform(visit, HeroPresence(hero.id, targets, self.dice))


class HeroLoad(Action):
    sheet: Ref | None
    weapon: str | None = None
    step: int | None = None

    def run(self, visit: Visit) -> None:
        hero = access.played(visit, Hero, self.sheet, acting=True)
        emptiest = sorted(hero.arms, key=lambda each: (not each.wants_loading, each.loaded))
        arm = access.one_of(self.weapon, emptiest, "gun or crossbow on that sheet")
        deeds.perform(visit, HeroReload(hero.id, arm.name), self.step)


class HeroUsePhase(Action):
    sheet: Ref | None
    how: Literal["recover", "hold"]
    step: int | None = None

    def run(self, visit: Visit) -> None:
        use = phases.hold if self.how == "hold" else phases.take_recovery
        use(visit, access.played(visit, Hero, self.sheet, acting=True), self.step)


class HeroDefend(Action):
    sheet: Ref | None
    stance: Stance
    step: int | None = None

    def run(self, visit: Visit) -> None:
        manoeuvres.defend(visit, access.played(visit, Hero, self.sheet, acting=True), self.stance, self.step)


class HeroOrderAborts(Typed):
    sheet: Ref | None
    stance: Stance | None

    def run(self, visit: Visit) -> None:
        manoeuvres.order_aborts(visit, access.played(visit, Hero, self.sheet), self.stance)


class HeroTakeAim(Typed):
    sheet: Ref | None
    target: str

    def run(self, visit: Visit) -> None:
        hero = access.played(visit, Hero, self.sheet, acting=True)
        if not self.target:
            raise Refusal("Set needs a target to aim at.")
        manoeuvres.take_aim(visit, hero, access.target(visit, hero, self.target, ()))


class HeroGiveAid(Action):
    sheet: Ref | None
    patient: Ref

    def run(self, visit: Visit) -> None:
        medic = access.played(visit, Hero, self.sheet, acting=True)
        deeds.perform(visit, HeroFirstAid(medic.id, access.find(visit, Hero, self.patient).id))


class HeroRest(Typed):
    sheet: Ref | None
    months: int

    def run(self, visit: Visit) -> None:
        recovery.rest(visit, access.played(visit, Hero, self.sheet), self.months)


class HeroMount(Action):
    sheet: Ref | None

    def run(self, visit: Visit) -> None:
        hero = access.played(visit, Hero, self.sheet, acting=True)
        sheets.require_able(hero)
        with turns.involving(visit, hero):
            sheets.amend(visit, hero, "dismounts" if hero.mounted else "mounts", mounted=not hero.mounted)


class HeroGuard(Typed):
    sheet: Ref | None
    most: int

    def run(self, visit: Visit) -> None:
        sessions.set_guard(visit, access.played(visit, Hero, self.sheet), self.most)


class HeroTakeOffer(Action):
    """A button on a roll. For an `ally`, whoever presses it pays."""

    moment: int
    index: int
    ally: bool

    def run(self, visit: Visit) -> None:
        moment = visit.find(HeroMoment, self.moment)
        if moment is None or not 0 <= self.index < len(moment.openings):
            raise Refusal(deeds.MOVED_ON)
        opening = moment.openings[self.index]
        spender = _helper(visit, moment, opening) if self.ally else access.played(visit, Hero, opening.hero)
        deeds.spend(visit, moment, opening, spender, opening.needed)


def _helper(visit: Visit, moment: HeroMoment, opening: Opening) -> Hero:
    """Give the caller's character who could help, and has the most points."""
    own = (each for each in sheets.party(visit, Hero) if access.is_own(visit, each))
    if not (helpers := [each for each in own if moment.may_help(visit, each, opening)]):
        raise Refusal("That button is for an ally's player, and you have no character who could help.")
    return max(helpers, key=lambda each: luck.points(visit, each.id))


class HeroSpend(Typed):
    """Any number of points, on the latest roll that they could change."""

    sheet: Ref | None
    use: Use
    amount: int
    ally: str | None

    def run(self, visit: Visit) -> None:
        spender = access.played(visit, Hero, self.sheet)
        whose = access.find(visit, Hero, self.ally) if self.ally else spender
        chances = [
            (moment.id, bool(opening.needed), at, moment)
            for moment in visit.all(HeroMoment)
            for at, opening in enumerate(moment.openings)
            if (opening.hero, opening.use) == (whose.id, self.use)
        ]
        if not chances:
            raise Refusal(f"{whose.name} has no recent roll that points could change in that way.")
        *_, at, moment = max(chances, key=lambda each: each[:3])
        deeds.spend(visit, moment, moment.openings[at], spender, self.amount)
