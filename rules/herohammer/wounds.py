"""Taking damage: Stunned, Knocked Out, dying and dead, and first aid."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from rules.errors import Refusal
from rules.herohammer import damage, hero_actions, skills
from rules.herohammer.action_points import PointSpending
from rules.herohammer.damage import Damage, Harm
from rules.herohammer.hero_actions import HeroAction
from rules.herohammer.heroes import Hero
from rules.herohammer.locations import Location
from rules.party import sheets, turns
from rules.party.sheets import Game
from rules.play import Event
from rules.references import Id

Condition = Literal["stunned", "tough", "out", "dying", "dead"]


class Harmed(Event, tag="HeroHarmed"):
    """A hero took damage. `left` is the STUN and BODY that she has now."""

    hero: int
    rolled: Harm
    taken: Harm
    left: Harm
    location: str
    states: tuple[Condition, ...]


class Aided(Event, tag="HeroAided"):
    medic: int
    patient: int
    passed: bool


def suffer(
    game: Game,
    hero: Hero,
    kind: Damage,
    rolled: Harm,
    spending: PointSpending,
    location: Location | None = None,
) -> None:
    taken = damage.after_defences(rolled, kind, hero.defence(energy=kind.energy), location, out=hero.out)
    stun, body = hero.stun_lost + taken.stun, hero.body_lost + taken.body
    hero = sheets.change(game, hero, stun_lost=stun, body_lost=body, stable=hero.stable and not taken.body)
    states: list[Condition] = ["dead"] if hero.dead else ["dying"] if hero.dying else []
    if not hero.incapacity and taken.stun and hero.stun <= 0:
        passed = spending.test(hero, hero.roll_for(skills.TOUGHNESS), skills.TOUGHNESS).passed
        if not passed:
            hero = game.put(replace(game.get(Hero, hero.id).interrupted(), out=True))
        states.append("tough" if passed else "out")
    if not hero.incapacity and taken.stun > hero["CON"]:
        game.put(replace(hero.interrupted(), stunned=bool(hero.encounter)))
        states.append("stunned")
    place = location.name if location else ""
    game.emit(Harmed(hero.id, rolled, taken, Harm(hero.stun, hero.body), place, tuple(states)))


def require_alive(hero: Hero) -> None:
    if hero.dead:
        raise Refusal(f"{hero.name} is dead already.")


class Mishap(HeroAction, tag="HeroMishap"):
    """Damage from nobody, such as a fall or a grenade's blast. It is rolled for each victim."""

    victims: tuple[Id, ...]
    kind: Damage

    @property
    def others(self) -> tuple[int, ...]:
        return self.victims

    def resolve(self, game: Game, hero: Hero, spending: PointSpending) -> bool:
        for id in self.victims:
            require_alive(victim := game.get(Hero, id))
            suffer(game, victim, self.kind, damage.roll(game.dice, self.kind), spending)
        return False


def hazard(game: Game, victims: list[Hero], kind: Damage) -> None:
    for encounter in dict.fromkeys(each.encounter for each in victims):
        together = tuple(each.id for each in victims if each.encounter == encounter)
        hero_actions.perform_unchecked(game, Mishap(together[0], together, kind))


def overrule(game: Game, hero: Hero, now: Mapping[str, int]) -> None:
    """Set the STUN, BODY or END that she has left. STUN decides whether she is Knocked Out."""
    if over := next((name for name, value in now.items() if value > hero[name]), None):
        raise Refusal(f"{hero.name}'s full {over} is {hero[over]}. Raise that with /hero buy.")
    lost = {f"{name.lower()}_lost": hero[name] - value for name, value in now.items()}
    out = now["STUN"] <= 0 if "STUN" in now else hero.out
    with turns.involving(game, hero):
        sheets.overrule(game, hero, (f"{name} {value}" for name, value in now.items()), out=out, **lost)


class FirstAid(HeroAction, tag="HeroFirstAid"):
    patient: Id

    @property
    def others(self) -> tuple[int, ...]:
        return (self.patient,)

    def resolve(self, game: Game, hero: Hero, spending: PointSpending) -> bool:
        """Roll Paramedics to stabilise the patient, at -1 for every 2 BODY below zero."""
        patient = game.get(Hero, self.patient)
        if not patient.dying:
            raise Refusal(f"First aid is for the dying, and {patient.name} is not.")
        target = hero.roll_for(skills.PARAMEDICS) - abs(patient.body) // 2
        passed = spending.test(hero, target, skills.PARAMEDICS).passed
        sheets.change(game, patient, stable=passed)
        game.emit(Aided(hero.id, patient.id, passed))
        return True
