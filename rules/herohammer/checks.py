"""Skill and characteristic rolls, and spells and powers that are not attacks."""

from rules.errors import Refusal
from rules.herohammer import attacks
from rules.herohammer.action_points import SPELL_BOOST, PointSpending, Test
from rules.herohammer.hero_actions import HeroAction
from rules.herohammer.heroes import Entry, Hero
from rules.party.sheets import Game
from rules.play import Event
from rules.references import SafeText


class Tested(Event, tag="HeroTested"):
    """A skill or characteristic was tested. The event's words are the skill."""

    hero: int
    test: Test
    modifier: int = 0


class Cast(Event, tag="HeroCast"):
    hero: int
    active: int
    end: int


class SkillRoll(HeroAction, tag="HeroCheck"):
    needs_phase = False

    skill: SafeText
    modifier: int = 0

    def resolve(self, game: Game, hero: Hero, spending: PointSpending) -> bool:
        test = spending.test(hero, hero.roll_for(self.skill) + self.modifier, "Skill")
        game.emit(Tested(hero.id, test, self.modifier), words=self.skill)
        return False


class Casting(HeroAction, tag="HeroCasting"):
    power: Entry

    def resolve(self, game: Game, hero: Hero, spending: PointSpending) -> bool:
        if self.power.effect.damage:
            raise Refusal(f"{self.power.name} does damage, so use it as the weapon of /hero attack.")
        attacks.spend_end(game, hero, self.power.name, self.power.end)
        boosts = spending.extra("spell", "Active Points", hero) if self.power.kind == "spell" else 0
        active = self.power.active + SPELL_BOOST * boosts
        game.emit(Cast(hero.id, active, self.power.end), words=self.power.name)
        return True
