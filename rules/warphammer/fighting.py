"""Attacks, saves and the monsters' tricks."""

from collections.abc import Sequence
from typing import Literal

from rules.errors import Refusal
from rules.party import encounters, sheets, turns
from rules.party.sheets import Game
from rules.play import Event
from rules.value import Value
from rules.warphammer import characters, damage
from rules.warphammer.characters import Ability, Fate, Unit, with_score
from rules.warphammer.damage import Blow, Outcome, Result
from rules.warphammer.gear import SCALES, Gear
from rules.warphammer.tables import Trick, tables


class Edge(Value):
    """What the situation does to an attack."""

    enhanced: bool = False
    impaired: bool = False
    warp: bool = False


class Struck(Event, tag="WarpStruck"):
    """A blow landed, with the weapon as the event's words. With no attacker it is a hazard."""

    attacker: int | None
    target: int
    outcome: Outcome
    vehicle: bool


class SpecialAttack(Event, tag="WarpSpecial"):
    target: int
    what: Literal["too big", "screamed", "flayed", "banished", "not banished"]


class Saved(Event, tag="WarpSaved"):
    sheet: int
    ability: Ability
    passed: bool


def blow(weapon: Gear, target: Unit, edge: Edge) -> Blow:
    shielded = target.has("shield") and "melee" in weapon.words and not weapon.scale
    die = damage.damage_die(weapon.die, enhanced=edge.enhanced, impaired=edge.impaired or shielded)
    warp = edge.warp or "warp" in weapon.words
    armour = max((max(each.armour, each.ward if warp else 0) for each in target.gear), default=0)
    return Blow(die, 0 if "ignore armour" in weapon.words else armour, target.hp, target.score("WAR"))


def require_harmable(weapon: Gear, targets: Sequence[Unit]) -> None:
    if gone := next((each for each in targets if each.is_gone or each.fate == "wrecked"), None):
        raise Refusal(f"{gone.name} is {gone.incapacity} already.")
    if all(each.scale > weapon.scale for each in targets):
        scale = SCALES[targets[0].scale]
        raise Refusal(f"{targets[0].name} is {scale}, so only a {scale} attack or bigger can damage it.")


def attack(
    game: Game,
    attacker: Unit,
    targets: Sequence[Unit],
    weapon: Gear,
    edge: Edge,
    step: int | None = None,
) -> None:
    with turns.acting(game, attacker, step):
        if len(targets) > 1 and not weapon.hits_many:
            raise Refusal(f"Only Blast and Spray hit several targets. Choose one for {weapon.name}.")
        require_harmable(weapon, targets)
        for target in targets:
            encounters.require_same_encounter(attacker, target)
            _hit(game, attacker, target, weapon, edge)


def hazard(game: Game, targets: Sequence[Unit], source: Gear) -> None:
    """Deal damage from nobody: a fall, a trap, or fire from orbit."""
    if not source.die:
        raise Refusal("Damage needs a die, as in: d10, heavy.")
    require_harmable(source, targets)
    with turns.involving(game, *targets):
        for target in targets:
            _hit(game, None, target, source, Edge())


def _hit(game: Game, attacker: Unit | None, target: Unit, weapon: Gear, edge: Edge) -> None:
    if target.scale > weapon.scale:
        game.emit(SpecialAttack(target.id, "too big"))
        return
    outcome = damage.strike(game.dice, blow(weapon, target, edge))
    fate: Fate = "critical" if outcome.result is Result.CRITICAL else target.fate
    if outcome.result is Result.DEAD:
        fate = "dead" if target.is_character else "wrecked"
    scores = with_score(target.scores, "WAR", outcome.war)
    target = sheets.change(game, target, hp=outcome.hp, scores=scores, fate=fate)
    struck = Struck(attacker.id if attacker else None, target.id, outcome, not target.is_character)
    game.emit(struck, words=weapon.name)
    if outcome.result is Result.CRITICAL and attacker and attacker.has("screams"):
        target = sheets.change(game, target, fate="dead")
        game.emit(SpecialAttack(target.id, "screamed"))
    elif outcome.result is Result.CRITICAL and "flays" in weapon.words:
        sheets.change(game, target, flayed=True)
        game.emit(SpecialAttack(target.id, "flayed"))
    if "banishes" in weapon.words:
        _banish(game, target)


def _banish(game: Game, target: Unit) -> None:
    """A Demon who is not Tzeen's must make a GRIM save or be banished."""
    if target.demon and target.god != "Tzeen" and not target.is_gone:
        if not (stays := damage.saves(game.dice, target.score("GRIM"), "GRIM")):
            sheets.change(game, target, fate="banished")
        game.emit(SpecialAttack(target.id, "not banished" if stays else "banished"))


def save(game: Game, sheet: Unit, ability: Ability, reason: str = "") -> None:
    if sheet.is_gone or not sheet.is_character:
        raise Refusal(f"{sheet.name} is {sheet.incapacity or 'a vehicle'}, and makes no saves.")
    with turns.involving(game, sheet):
        passed = damage.saves(game.dice, sheet.score(ability), ability)
        game.emit(Saved(sheet.id, ability, passed), words=reason)


def use_trick(game: Game, monster: Unit, trick: Trick, step: int | None = None) -> None:
    with turns.acting(game, monster, step):
        fact = f"uses {trick.name}, and has full HP" if trick.restores else f"uses {trick.name}"
        game.emit(sheets.SheetAmended(monster.id, fact))
        if trick.restores:
            sheets.change(game, monster, hp=monster.full_hp)
        if trick.brings:
            ally = characters.bring_in(game, tables().named(trick.brings), player=monster.player)
            if monster.encounter:
                turns.join(game, ally, monster)
