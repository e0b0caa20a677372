"""A bound may only widen, since all that a release could store has to load."""

import pytest
from pydantic import ValidationError

from rules import bounds
from rules.scenes import Exchange
from rules.tagged import adapter


@pytest.mark.parametrize(
    ("kind", "least", "most"),
    [
        ("Count", 0, 1_000_000_000),  # LARGEST
        ("Positive", 1, 1_000_000_000),
        ("Signed", -1_000_000_000, 1_000_000_000),
        ("Metres", -1_000_000_000, 1_000_000_000),
        ("Few", 0, 10_000),
        ("Moment", 0, 2_000_000_000_000),
        ("HourOfDay", 0, 23),
    ],
)
def test_each_end_of_a_bound(kind, least, most):
    read = adapter(getattr(bounds, kind)).validate_python
    assert (read(least), read(most)) == (least, most)
    for past in (least - 1, most + 1):
        with pytest.raises(ValidationError):
            read(past)


@pytest.mark.parametrize(
    ("stored", "fault"),
    [
        ({"id": 1, "scene": 2, "number": -1}, "number (input should be greater than or equal to 0)"),
        ({"id": "x", "scene": 2, "number": -1}, "id (input should be a valid integer, unable to parse"),
        ({"id": 1, "scene": 2, "x" * 99: 1}, "x" * 40 + " (unexpected keyword argument)"),
        ("text", "contents (input should be a dictionary"),
    ],
)
def test_the_first_fault_is_named_by_its_field(stored, fault):
    with pytest.raises(ValidationError) as raised:
        adapter(Exchange).validate_python(stored)
    assert bounds.first_fault(raised.value).startswith(fault)
