"""An attack, from the Activation roll to the Presence Attack that the smoke brings."""

from dataclasses import replace
from typing import Literal

from rules.errors import Refusal
from rules.herohammer import damage, hero_actions, locations, manoeuvres, presence, rolls, skills, wounds
from rules.herohammer.action_points import PointSpending
from rules.herohammer.characteristics import SEGMENTS
from rules.herohammer.hero_actions import HeroAction
from rules.herohammer.heroes import Carried, Haymaker, Hero, settings
from rules.herohammer.locations import AIMS
from rules.herohammer.weapons import Weapon
from rules.party import encounters, sheets
from rules.party.sheets import Game
from rules.play import Event
from rules.references import Id, SafeText
from rules.state import State

# In metres.
ARMS_LENGTH = 2
BRACE_OCV = 2

Manoeuvre = Literal["Strike", "Haymaker", "Brace"]


class Attacked(Event, tag="HeroAttacked"):
    """An attack roll, with the weapon as its words. `guarded` is what the target spent to make it miss."""

    attacker: int
    target: int
    result: Literal["hit", "miss", "misfire", "immune", "blocked"]
    ocv: int
    dcv: int
    modifiers: tuple[tuple[str, int], ...] = ()
    guarded: int = 0


class GunBurst(Event, tag="HeroGunBurst"):
    hero: int
    averted: bool


def activation(state: State, hero: Hero, arm: Carried) -> int | None:
    """Return the gun's own roll, or a skill in its place if that is better."""
    if arm.weapon.activation is None:
        return None
    own = arm.weapon.activation + (arm.tuned if settings(state).old_reload_rules else 0)
    return max(own, hero.skill(skills.ENGINEERING) or 0, hero.skill(skills.BLACKPOWDER) or 0)


def ready_weapons(hero: Hero) -> list[Weapon]:
    """Return the weapons that she can use now, single-use ones last so that none is thrown by default."""
    spent = {each.name for each in hero.arms if each.burst or not each.loaded}
    ready = (each for each in hero.weapons if each.name not in spent)
    return sorted(ready, key=lambda each: bool((entry := hero.entry(each.name)) and entry.once))


def spend_end(game: Game, hero: Hero, using: str, cost: int) -> None:
    """Spend END, and the thing itself if it has only one use."""
    if cost and cost > hero.end:
        raise Refusal(f"That takes {cost} END, and {hero.name} has {hero.end}. Take a Recovery.")
    entries = tuple(each for each in hero.entries if not (each.once and each.name == using))
    sheets.change(game, hero, end_lost=hero.end_lost + cost, entries=entries)


class Attack(HeroAction, tag="HeroAttack"):
    """An attack with a weapon. An `immune` target has the defence that stops a No Normal Defense attack."""

    target: Id
    weapon: Weapon
    metres: int = 0
    aim: SafeText = ""
    modifier: int = 0
    immune: bool = False
    manoeuvre: Manoeuvre = "Strike"

    @property
    def others(self) -> tuple[int, ...]:
        return (self.target,)

    def modifiers(self, hero: Hero) -> tuple[tuple[str, int], ...]:
        weapon = self.weapon
        if self.metres > (reach := max(weapon.reach, ARMS_LENGTH)):
            raise Refusal(f"{weapon.name} reaches {reach} m, not {self.metres}.")
        if self.manoeuvre == ("Haymaker" if weapon.reach else "Brace"):
            kind = "hand-to-hand" if weapon.reach else "ranged"
            raise Refusal(f"{self.manoeuvre} is for {kind} attacks, and {weapon.name} isn't one.")
        for_range = 0 if weapon.damage.mental else rolls.range_modifier(self.metres, weapon.rmod)
        found = {
            "weapon": weapon.ocv,
            "range": for_range,
            "Brace": min(BRACE_OCV, -for_range) if self.manoeuvre == "Brace" else 0,
            "Set": int(hero.set_on == self.target and weapon.reach > 0),
            "STR minimum": min(0, (hero["STR"] - weapon.strength) // 5),
            self.aim: min(0, AIMS[self.aim].ocv + weapon.psl) if self.aim in AIMS else 0,
            "situation": self.modifier,
        }
        return tuple((label, value) for label, value in found.items() if value)

    def values(self, hero: Hero, target: Hero) -> tuple[int, int]:
        """Return the OCV, with its modifiers, and the DCV."""
        mental = self.weapon.damage.mental
        ocv = hero["OMCV" if mental else "OCV"] + sum(value for _, value in self.modifiers(hero))
        return ocv, target.dmcv if mental else target.dcv

    def resolve(self, game: Game, hero: Hero, spending: PointSpending) -> bool:
        target = game.get(Hero, self.target)
        wounds.require_alive(target)
        modifiers = self.modifiers(hero)
        arm = self._use_up(game, hero)
        if self.manoeuvre == "Haymaker":
            self._wind_up(game, hero, spending)
            return True
        if stance := manoeuvres.standing_abort(game, target, self.weapon):
            target = manoeuvres.abort(game, target, stance)
        ocv, dcv = self.values(hero, target)
        event = Attacked(hero.id, target.id, "misfire", ocv, dcv, modifiers)
        block = manoeuvres.block_target(target, self.weapon, ocv)
        if block is not None and manoeuvres.blocks(game, target, hero, block, spending):
            game.emit(replace(event, result="blocked"), words=self.weapon.name)
            return True
        if arm and (needs := activation(game, hero, arm)):
            test = spending.test(hero, needs, "Activation")
            if not test.passed:
                game.emit(event, words=self.weapon.name)
                self._risk_burst(game, hero, test.natural, spending)
                return True
        test, guarded = spending.attack(hero, target, rolls.to_hit(ocv, dcv))
        event = replace(event, result="hit" if test.passed else "miss", guarded=guarded)
        if test.passed and self.immune and self.weapon.damage.nnd:
            event = replace(event, result="immune")
        game.emit(event, words=self.weapon.name)
        if event.result == "hit":
            self._wound(game, hero, target, spending)
        self._risk_burst(game, hero, test.natural, spending)
        if self.weapon.powder:
            target = game.get(Hero, target.id)
            onlookers = [] if target.incapacity else [target]
            presence.make_attack(game, hero, onlookers, spending, powder=self.weapon.powder)
        return True

    def _wind_up(self, game: Game, hero: Hero, spending: PointSpending) -> None:
        """Start a Haymaker. It lands at the end of the next Segment, or at once outside a fight."""
        blow = self.weapon.damage.with_haymaker()
        weapon = replace(self.weapon, name=f"{self.weapon.name} (Haymaker)", damage=blow, end=0)
        if not (encounter := encounters.encounter_of(game, hero.id)):
            replace(self, weapon=weapon, manoeuvre="Strike").resolve(game, game.get(Hero, hero.id), spending)
            return
        turns_later, segment = divmod(encounter.segment, SEGMENTS)
        turn = encounter.round + turns_later
        swing = Haymaker(self.target, weapon, self.aim, self.modifier, turn, segment + 1, self.immune)
        sheets.amend(game, hero, "winds up a Haymaker at", game.get(Hero, self.target).name, haymaker=swing)

    def _use_up(self, game: Game, hero: Hero) -> Carried | None:
        spend_end(game, hero, self.weapon.name, self.weapon.end)
        if hero.set_on != self.target:
            sheets.change(game, hero, set_on=None)
        if self.manoeuvre == "Brace":
            sheets.change(game, hero, concentrating=bool(hero.encounter))
        if not (arm := hero.carried(self.weapon.name)):
            return None
        if arm.burst or (arm.weapon.charges and not arm.loaded):
            raise Refusal(f"{arm.name} is {'burst' if arm.burst else 'spent'} until {hero.name} rests.")
        if not arm.loaded:
            raise Refusal(f"{arm.name} is not loaded. Reload it, or use another weapon.")
        arms = hero.with_arm(replace(arm, loaded=arm.loaded - 1))
        sheets.change(game, hero, arms=arms, concentrating=bool(hero.encounter))
        return arm

    def _wound(self, game: Game, hero: Hero, target: Hero, spending: PointSpending) -> None:
        kind, entry = self.weapon.damage, hero.entry(self.weapon.name)
        location = locations.locate(game.dice, AIMS[self.aim]) if self.aim in AIMS else None
        body = 0 if kind.stun_only else spending.extra("body", "BODY", hero)
        boosts = spending.extra("spell", "Active Points", hero) if entry and entry.kind == "spell" else 0
        rolled = damage.roll(game.dice, kind, location, body=body, boosts=boosts)
        wounds.suffer(game, target, kind, rolled, spending, location)

    def _risk_burst(self, game: Game, hero: Hero, natural: int, spending: PointSpending) -> None:
        """Under the old rules an 18 may blow a gun up in anyone's hands but a Dwarf's."""
        if natural != 18 or self.weapon.kind != "gun" or hero.dwarf or not settings(game).old_reload_rules:
            return
        averted = spending.test(hero, hero.roll_for(skills.ENGINEERING), skills.ENGINEERING).passed
        game.emit(GunBurst(hero.id, averted))
        hero = game.get(Hero, hero.id)
        if not averted and (arm := hero.carried(self.weapon.name)):
            hero = sheets.change(game, hero, arms=hero.with_arm(replace(arm, burst=True)))
            wounds.suffer(
                game, hero, self.weapon.damage, damage.roll(game.dice, self.weapon.damage), spending
            )


class HaymakerBlow(Attack, tag="HaymakerBlow"):
    """The end of a Haymaker, whose Phase was used in winding it up."""

    def resolve(self, game: Game, hero: Hero, spending: PointSpending) -> bool:
        super().resolve(game, hero, spending)
        return False


def land_haymaker(game: Game, hero: Hero, swing: Haymaker) -> None:
    sheets.change(game, hero, haymaker=None)
    target = game.find(Hero, swing.target)
    if hero.incapacity or not target or target.dead or target.encounter != hero.encounter:
        game.emit(sheets.SheetAmended(hero.id, "has nobody to land the Haymaker on"))
        return
    blow = HaymakerBlow(
        hero.id, target.id, swing.weapon, aim=swing.aim, modifier=swing.modifier, immune=swing.immune
    )
    hero_actions.play_between_phases(game, blow)
