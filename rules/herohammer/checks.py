"""Skill and characteristic rolls, and spells and powers that are not attacks."""

from rules.errors import Refusal
from rules.herohammer import attacks
from rules.herohammer.deeds import HeroDeed
from rules.herohammer.heroes import Entry, Hero
from rules.herohammer.luck import SPELL_BOOST, Luck, Test
from rules.party.sheets import Game
from rules.play import Event


class HeroTested(Event):
    """The told words are the skill."""

    hero: int
    test: Test
    modifier: int = 0


class HeroCast(Event):
    hero: int
    active: int
    end: int


class HeroCheck(HeroDeed):
    needs_phase = False

    skill: str
    modifier: int = 0

    def resolve(self, game: Game, hero: Hero, luck: Luck) -> bool:
        test = luck.test(hero, hero.roll_for(self.skill) + self.modifier, "Skill")
        game.tell(HeroTested(hero.id, test, self.modifier), words=self.skill)
        return False


class HeroCasting(HeroDeed):
    power: Entry

    def resolve(self, game: Game, hero: Hero, luck: Luck) -> bool:
        if self.power.effect.damage:
            raise Refusal(f"{self.power.name} does damage, so use it as the weapon of /hero attack.")
        attacks.exert(game, hero, self.power.name, self.power.end)
        boosts = luck.extra("spell", "Active Points", hero) if self.power.kind == "spell" else 0
        game.tell(
            HeroCast(hero.id, self.power.active + SPELL_BOOST * boosts, self.power.end), words=self.power.name
        )
        return True
