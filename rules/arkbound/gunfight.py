"""What characters do: rolls, attacks, cover and first aid."""

from rules.arkbound import shots
from rules.arkbound.characters import HEALTH, Character, Stat
from rules.arkbound.equipment import Cover, Kit
from rules.arkbound.shots import Outcome, Shot
from rules.errors import Refusal
from rules.party import encounters, sheets, turns
from rules.party.sheets import Game
from rules.play import Event


class Rolled(Event, tag="ArkRolled"):
    sheet: int
    stat: Stat
    passed: bool


class Attacked(Event, tag="ArkAttacked"):
    attacker: int
    target: int
    weapon: str
    shot: Shot
    outcome: Outcome


class Treated(Event, tag="ArkTreated"):
    medic: int
    patient: int
    passed: bool


class UnderFire(encounters.BySides, tag="UnderFire"):
    def release(self, game: Game, sheet: int) -> None:
        sheets.change(game, game.get(Character, sheet), cover="none")


def roll(game: Game, actor: Character, stat: Stat, complications: int, reason: str = "") -> None:
    sheets.require_able(actor)
    with turns.involving(game, actor):
        passed = shots.succeeds(game.dice, actor.score(stat, complications), stat.title())
        game.emit(Rolled(actor.id, stat, passed), words=reason)


def aim(
    attacker: Character, target: Character, weapon: Kit, complications: int = 0, cover: Cover | None = None
) -> Shot:
    """Work out a shot's numbers. `cover` overrules the target's own, which she loses while she is down."""
    cover = cover or ("none" if target.incapacity else target.cover)
    exposed = cover == "none" or weapon.melee or (cover == "flammable" and weapon.burns_cover)
    complications = max(0, complications - sum(each.steadies for each in attacker.carried))
    return Shot(
        attacker.score("brawn" if weapon.melee else "precision", complications),
        target.toughness,
        weapon.bonus or 0,
        target.armour if target.armour > weapon.pierces else 0,
        None if exposed else target.guile,
    )


def attack(
    game: Game,
    attacker: Character,
    target: Character,
    weapon: Kit,
    complications: int = 0,
    cover: Cover | None = None,
    step: int | None = None,
) -> None:
    with turns.acting(game, attacker, step):
        encounters.require_same_encounter(attacker, target)
        if target.health == "killed":
            raise Refusal(f"{target.name} is dead already.")
        shot = aim(attacker, target, weapon, complications, cover)
        outcome = shots.fire(game.dice, shot)
        # The results are in the same order as the states of health, and the worse one stands.
        sheets.change(game, target, health=max(target.health, HEALTH[outcome.result], key=HEALTH.index))
        game.emit(Attacked(attacker.id, target.id, weapon.name, shot, outcome))


def take_cover(game: Game, actor: Character, cover: Cover) -> None:
    sheets.require_able(actor)
    with turns.involving(game, actor):
        sheets.amend(game, actor, "leaves cover" if cover == "none" else f"takes {cover} cover", cover=cover)


def treat(game: Game, medic: Character, patient: Character) -> None:
    with turns.acting(game, medic):
        encounters.require_same_encounter(medic, patient)
        if patient.health != "incapacitated":
            raise Refusal(f"First aid is for the incapacitated, and {patient.name} is {patient.health}.")
        if passed := shots.succeeds(game.dice, medic.score("precision"), "Precision"):
            sheets.change(game, patient, health="wounded")
        game.emit(Treated(medic.id, patient.id, passed))


def rest(game: Game, actor: Character) -> None:
    encounters.require_not_fighting(actor)
    sheets.require_able(actor)
    sheets.amend(game, actor, "rests, and is unhurt", health="unhurt", cover="none")
