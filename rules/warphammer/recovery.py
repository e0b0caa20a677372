"""Losing Ability Scores, Critical Damage's hour, and rests. Time here is the story's, not the clock's."""

from collections.abc import Sequence

from rules.errors import Refusal
from rules.party import frays, sheets, turns
from rules.party.sheets import Game
from rules.play import Event
from rules.warphammer.characters import Ability, Fate, WarpSheet, with_score


class WarpDrained(Event):
    sheet: int
    ability: Ability
    lost: int
    left: int
    fate: Fate


class WarpTended(Event):
    helper: int | None
    patient: int


class WarpHourPassed(Event):
    died: tuple[int, ...]


class WarpRested(Event):
    sheets: tuple[int, ...]
    long: bool


def drain(game: Game, sheet: WarpSheet, ability: Ability, amount: int) -> None:
    """At zero, WAR kills, DARK paralyses, and GRIM gives the body up to the warp."""
    if sheet.is_gone or not sheet.is_character:
        raise Refusal(f"{sheet.name} is {sheet.trouble or 'a vehicle'}, and has no {ability} to lose.")
    left, fate = max(0, sheet.score(ability) - amount), sheet.fate
    with turns.involving(game, sheet):
        if not left and ability == "WAR":
            fate = "dead"
        elif not left and ability == "GRIM":
            fate = "demon" if game.dice.at_least(4, "Demon") else "spawn"
        sheets.change(game, sheet, scores=with_score(sheet.scores, ability, left), fate=fate)
        game.tell(WarpDrained(sheet.id, ability, sheet.score(ability) - left, left, fate))


def tend(game: Game, helper: WarpSheet | None, patient: WarpSheet) -> None:
    """It takes the helper's turn. With no helper, the GM says that somebody did."""
    if patient.fate != "critical":
        raise Refusal(f"{patient.name} has no untended Critical Damage.")
    if helper:
        frays.require_reach(game, helper, patient)
    with turns.acting(game, helper) if helper else turns.involving(game, patient):
        sheets.change(game, patient, fate="tended")
        game.tell(WarpTended(helper.id if helper else None, patient.id))


def pass_hour(game: Game) -> None:
    """A fight takes moments, so the hour is not for anyone who is still in one."""
    dying = [each for each in sheets.roster(game, WarpSheet) if each.fate == "critical"]
    if not (left := [each for each in dying if not frays.fray_of(game, each.id)]):
        raise Refusal("Nobody lies untended outside a fight, so the hour changes nothing.")
    for each in left:
        sheets.change(game, each, fate="dead")
    game.tell(WarpHourPassed(tuple(each.id for each in left)))


def rest(game: Game, resting: Sequence[WarpSheet], *, long: bool) -> None:
    frays.require_peace(game, *resting)
    if dying := next((each for each in resting if each.fate == "critical"), None):
        raise Refusal(f"{dying.name} has Critical Damage, and must be tended before any rest.")
    if not (able := [each for each in resting if not each.is_gone and (long or each.fate != "wrecked")]):
        raise Refusal("That rest would help nobody. A wreck needs a Long Rest, and the dead are past help.")
    for each in able:
        sheets.change(game, each, hp=each.full_hp, fate="")
        if long:
            sheets.change(game, each, scores=each.full, flayed=False)
    game.tell(WarpRested(tuple(each.id for each in able), long))
