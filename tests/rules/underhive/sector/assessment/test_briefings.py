import pytest

from rules.errors import Refusal
from rules.underhive.sector.assessment import briefings
from tests.rules.underhive.sector.builders import until


def test_a_gang_has_three_questions_a_turn(game, cats):
    for _ in range(3):
        briefings.ask(game, cats, "Well?")
    with pytest.raises(Refusal, match="its 3 questions"):
        briefings.ask(game, cats, "Well?")
    until(game, "assessment")
    assert briefings.unanswered(game) == []
    briefings.ask(game, cats, "Well?")
