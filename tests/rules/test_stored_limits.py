"""The ends of what the small games' records may hold, when they are loaded or imported."""

from dataclasses import asdict, replace

import pytest
from pydantic import ValidationError

from rules.arkbound import shots
from rules.arkbound.characters import Character
from rules.freeform.numbers import Number
from rules.freeform.testing import RollRule
from rules.hellspace import challenges
from rules.hellspace.characters import Line
from rules.herohammer.damage import Damage
from rules.herohammer.heroes import Awe
from rules.references import OnImport, walk
from rules.scenes import StoryScene
from rules.tagged import adapter
from rules.things.records import ProgressClock
from rules.warphammer import damage
from rules.warphammer.gear import Gear


def is_accepted(value):
    try:
        adapter(type(value)).validate_python(asdict(value))
    except ValidationError:
        return False
    return all(part.mark.accepts(part.value) for part in walk(value) if isinstance(part.mark, OnImport))


@pytest.mark.parametrize(
    ("value", "field", "least", "most"),
    [
        (Character(1, "Juno", None, 2, 2, 3, 3), "guile", 1, 99),  # Percent
        (Damage(1), "plus", -1000, 1000),
        (Gear("Lance"), "scale", 0, 2),  # Scale
        (Line("Pilot"), "dice", 0, 9),
        (Number("HP", 1), "value", -1_000_000, 1_000_000),  # Amount
        (ProgressClock(1, 1, "Alarm", None, 4), "size", 2, 20),  # MOST_SEGMENTS
        (ProgressClock(1, 1, "Alarm", None, 20), "filled", 0, 20),
        (RollRule(1), "count", 1, 10),  # MOST_DICE
        (RollRule(1), "sides", 2, 100),
        (StoryScene(1, "The Pit", (), 48, "lane"), "hours", 1, 720),
    ],
)
def test_each_end_of_a_number(value, field, least, most):
    tried = least - 1, least, most, most + 1
    assert [each for each in tried if is_accepted(replace(value, **{field: each}))] == [least, most]


def test_a_freeform_numbers_name_has_one_to_thirty_characters():
    assert [length for length in (0, 1, 30, 31) if is_accepted(Number("x" * length, 1))] == [1, 30]


@pytest.mark.parametrize("kind", [Awe, challenges.Result, damage.Result, shots.Result])
def test_results_are_stored_as_their_place_in_order_from_nought(kind):
    assert list(kind) == list(range(len(kind)))
