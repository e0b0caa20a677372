"""Losing Ability Scores, Critical Damage's hour, and rests. Time here is the story's, not the clock's."""

from collections.abc import Mapping, Sequence

from rules import choices
from rules.errors import Refusal
from rules.party import encounters, sheets, turns
from rules.party.sheets import Game
from rules.play import Event
from rules.warphammer.characters import ABILITIES, Ability, Fate, Unit, with_score
from rules.warphammer.tables import God


class Drained(Event, tag="WarpDrained"):
    sheet: int
    ability: Ability
    lost: int
    left: int
    fate: Fate


class Tended(Event, tag="WarpTended"):
    helper: int | None
    patient: int


class HourPassed(Event, tag="WarpHourPassed"):
    died: tuple[int, ...]


class Rested(Event, tag="WarpRested"):
    sheets: tuple[int, ...]
    long: bool


def drain(game: Game, sheet: Unit, ability: Ability, amount: int, die: int | None = None) -> None:
    """Lower an Ability Score. At zero, WAR kills, DARK paralyses, and GRIM gives the body up to the warp."""
    if sheet.is_gone or not sheet.is_character:
        raise Refusal(f"{sheet.name} is {sheet.incapacity or 'a vehicle'}, and has no {ability} to lose.")
    if not amount and not die:
        raise Refusal("Say how much is lost: an amount, a die, or both.")
    amount += game.dice.die(f"{ability} lost", sides=die) if die else 0
    left, fate = max(0, sheet.score(ability) - amount), sheet.fate
    with turns.involving(game, sheet):
        if not left and ability == "WAR":
            fate = "dead"
        elif not left and ability == "GRIM":
            fate = "demon" if game.dice.at_least(4, "Demon") else "spawn"
        sheets.change(game, sheet, scores=with_score(sheet.scores, ability, left), fate=fate)
        game.emit(Drained(sheet.id, ability, sheet.score(ability) - left, left, fate))


def tend(game: Game, helper: Unit | None, patient: Unit) -> None:
    """Tend Critical Damage, which takes the helper's turn. With no helper, the GM says that somebody did."""
    if patient.fate != "critical":
        raise Refusal(f"{patient.name} has no untended Critical Damage.")
    if helper and not helper.is_character:
        raise Refusal(f"{helper.name} is a vehicle, and can't tend anyone. A character has to.")
    if helper:
        encounters.require_same_encounter(helper, patient)
    with turns.acting(game, helper) if helper else turns.involving(game, patient):
        sheets.change(game, patient, fate="tended")
        game.emit(Tended(helper.id if helper else None, patient.id))


def pass_hour(game: Game) -> None:
    """Let an hour pass, which kills everyone with untended Critical Damage who is not in a fight."""
    dying = [each for each in sheets.roster(game, Unit) if each.fate == "critical"]
    if not (left := [each for each in dying if not each.encounter]):
        raise Refusal("Nobody lies untended outside a fight, so the hour changes nothing.")
    for each in left:
        sheets.change(game, each, fate="dead")
    game.emit(HourPassed(tuple(each.id for each in left)))


def rest(game: Game, resting: Sequence[Unit], *, long: bool) -> None:
    encounters.require_not_fighting(*resting)
    if dying := next((each for each in resting if each.fate == "critical"), None):
        raise Refusal(f"{dying.name} has Critical Damage, and must be tended before any rest.")
    if not (able := [each for each in resting if not each.is_gone and (long or each.fate != "wrecked")]):
        raise Refusal("That rest would help nobody. A wreck needs a Long Rest, and the dead are past help.")
    for each in able:
        sheets.change(game, each, hp=each.full_hp, fate="")
        if long:
            sheets.change(game, each, scores=each.full, flayed=False)
    game.emit(Rested(tuple(each.id for each in able), long))


def overrule(
    game: Game,
    sheet: Unit,
    numbers: Mapping[str, int],
    god: God | None,
    fate: Fate | None,
    *,
    lasting: bool,
) -> None:
    """Set HP and Ability Scores. A `lasting` change is also what rests go back to."""
    hp = numbers.get("HP", sheet.hp)
    scores = tuple(numbers.get(each, old) for each, old in zip(ABILITIES, sheet.scores, strict=False))
    fate = sheet.fate if fate is None else fate
    vital = (numbers.get(each, sheet.score(each)) for each in ABILITIES if each != "DARK")
    if sheet.is_character and not fate and not all(vital):
        raise Refusal(f"To be up again, {sheet.name} needs WAR and GRIM of 1 or more. Set those too.")

    def full(name: str, old: int) -> int:
        return numbers.get(name, old) if lasting else max(old, numbers.get(name, 0))

    facts = [f"{name} {value}" for name, value in numbers.items()]
    if god:
        facts.append(f"serving {god}")
        choices.withdraw_all(game, sheet)
    if fate != sheet.fate:
        facts.append(fate or "up")
    rested = {"full_hp": full("HP", sheet.full_hp), "full": tuple(map(full, ABILITIES, sheet.full))}
    with turns.involving(game, sheet):
        sheets.overrule(game, sheet, facts, hp=hp, scores=scores, god=god or sheet.god, fate=fate, **rested)
