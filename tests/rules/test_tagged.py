from dataclasses import asdict

import pytest
from pydantic import ValidationError

from rules.choices import Lapsed, Question
from rules.play import Event
from rules.tagged import Tagged, adapter


@pytest.fixture(autouse=True)
def known(monkeypatch):
    monkeypatch.setattr(Tagged, "known", {"Lapsed": Lapsed, "Event": Event, "Question": Question})


def test_a_value_is_stored_with_its_tag_and_read_back_as_its_own_kind():
    stored = {"tag": "Lapsed", "label": "Left"}
    assert asdict(Lapsed("Left")) == stored
    assert adapter(Event).validate_python(stored) == Lapsed("Left")
    assert repr(Lapsed("Left")) == "Lapsed(label='Left')"


@pytest.mark.parametrize(
    ("stored", "fault"),
    [
        ({"tag": "Event"}, "not a kind of Event"),
        ({"tag": "Question"}, "not a kind of Event"),
        ({"tag": "Lapsed", "label": "Left", "more": 1}, "Unexpected keyword"),
    ],
)
def test_a_bare_family_another_family_and_an_unknown_key_are_refused(stored, fault):
    with pytest.raises(ValidationError, match=fault):
        adapter(Event).validate_python(stored)
