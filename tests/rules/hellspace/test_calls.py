"""Challenges that the GM calls, as docs/hellspace.md has them."""

import pytest

from rules import calls, choices
from rules.errors import Refusal
from rules.hellspace import challenges, characters
from rules.hellspace.challenges import UNTAGGED, CalledChallenge
from rules.hellspace.characters import CalledRisk
from rules.party import sheets
from tests.support.games import fresh, load

AIRLOCK, CROWD = "Hold the airlock", "Calm the crowd"


@pytest.fixture
def ines(game):
    return characters.create(game, "Ines", 1, None, ["Cook (2)", "Pilot (3)"])


def ask(game, sheet, question):
    choices.ask(game, sheet, question, question.options, owner=sheet.player)
    return game.events[-1].event.choice


def call(game, sheet, risk):
    return ask(game, sheet, CalledChallenge(sheet.id, game.put(calls.Call(game.new_id(), "", risk)).id))


def face(game, sheet, risk=""):
    """Return the words of each event."""
    load(game, 1)
    start = len(game.events)
    challenges.face(game, fresh(game, sheet), UNTAGGED, risk=risk)
    return [each.words for each in game.events[start:]]


def waiting(game, sheet):
    return list(challenges.open_calls(game, fresh(game, sheet)).values())


@pytest.mark.parametrize(("answer", "faces", "tag"), [("best", (1, 1, 6), "Pilot"), ("none", (6,), "No Tag")])
def test_a_call_is_rolled_with_her_best_tag_or_with_none(game, ines, answer, faces, tag):
    choice = call(game, ines, AIRLOCK)
    load(game, *faces)
    choices.answer(game, choice, answer)
    assert (choice.default, game.events[-1].words) == ("best", f"{tag}\n\n{AIRLOCK}")
    assert not game.all(calls.Call)


@pytest.mark.parametrize("typed", ["calm THE crowd", "Calm the c…"])
def test_a_roll_answers_the_call_that_it_names(game, ines, typed):
    for risk in (AIRLOCK, "Calm the beast", CROWD):
        call(game, ines, risk)
    assert face(game, ines, typed) == [f"No Tag\n\n{CROWD}"]
    assert waiting(game, ines) == [AIRLOCK, "Calm the beast"]


def test_a_roll_with_no_risk_answers_her_only_call_and_is_refused_with_two(game, ines):
    call(game, ines, AIRLOCK)
    assert (face(game, ines), waiting(game, ines)) == ([f"No Tag\n\n{AIRLOCK}"], [])
    for risk in (AIRLOCK, CROWD):
        call(game, ines, risk)
    with pytest.raises(Refusal, match="Give one of those"):
        face(game, ines)


def test_a_roll_for_another_risk_answers_no_call_and_says_what_waits(game, ines):
    for risk in (AIRLOCK, ""):
        call(game, ines, risk)
    assert face(game, ines, "Hold")[1:] == [f"{AIRLOCK}; the GM's Challenge"]
    assert waiting(game, ines) == [AIRLOCK, ""]


def test_a_call_that_was_stored_with_its_risk_on_the_sheet_is_answered_and_forgotten(game, ines):
    first, second = (
        CalledRisk(ask(game, ines, CalledChallenge(ines.id)).id, risk) for risk in (AIRLOCK, CROWD)
    )
    sheets.change(game, ines, calls=(first, second))
    assert (face(game, ines, CROWD), fresh(game, ines).calls) == ([f"No Tag\n\n{CROWD}"], (first,))
