import pytest

from rules.errors import Refusal
from rules.underhive.sector.assessment import briefings
from rules.underhive.sector.records import current_turn
from tests.rules.underhive.builders import new_game, now
from tests.rules.underhive.sector.builders import recorded, refused, set_turn, until


def test_a_gang_has_three_questions_a_turn(game, cats):
    for _ in range(3):
        briefings.ask(game, cats, "Well?")
    with pytest.raises(Refusal, match="its 3 questions"):
        briefings.ask(game, cats, "Well?")
    until(game, "assessment")
    assert briefings.unanswered(game) == []
    briefings.ask(game, cats, "Well?")


def mail(game):
    return [(each.event, each.audience, each.words) for each in recorded(game, briefings.BriefingEvent)]


def test_a_briefing_for_one_gang_is_private_and_the_table_learns_only_that_there_was_one(game, cats):
    briefings.brief(game, "Fog.", None)
    briefings.brief(game, "Look west.", cats.id)
    assert mail(game) == [
        (briefings.Briefed(None), None, "Fog."),
        (briefings.Briefed(cats.id), (cats.id,), "Look west."),
        (briefings.MailCame(cats.id, for_gm=False), None, ""),
    ]
    assert briefings.questions_left(game, cats.id, current_turn(game)) == 3


def test_a_question_is_private_and_counts_down_the_gangs_three(game, cats):
    briefings.ask(game, cats, "Well?")
    assert mail(game) == [
        (briefings.Questioned(cats.id, 2), (cats.id,), "Well?"),
        (briefings.MailCame(cats.id, for_gm=True), None, ""),
    ]
    set_turn(game, phase="movement")
    refused("in Assessment", briefings.ask, game, cats, "Well?")


@pytest.mark.parametrize(("text", "kind"), [("Yes.", "answered"), ("", "declined")])
def test_a_question_is_answered_or_declined_once(game, cats, text, kind):
    briefings.ask(game, cats, "Well?")
    [note] = briefings.unanswered(game)
    briefings.reply(game, note, text)
    assert (now(game, note).kind, mail(game)[2]) == (
        kind,
        (briefings.Replied(cats.id, kind == "declined"), (cats.id,), text),
    )
    refused("dealt with already", briefings.reply, game, now(game, note), "No.")


def test_a_note_is_kept_through_the_turn_after_its_own(game, cats):
    briefings.brief(game, "Fog.", None)
    briefings.ask(game, cats, "Well?")
    briefings.lapse(game, current_turn(game))
    assert [each.kind for each in game.all(briefings.Note)] == ["briefing", "declined"]
    briefings.lapse(game, set_turn(game, number=2))
    assert not game.all(briefings.Note)


def test_a_briefing_in_story_play_is_for_the_first_turn():
    briefings.brief(game := new_game(), "Soon.", None)
    assert [each.turn for each in game.all(briefings.Note)] == [1]
