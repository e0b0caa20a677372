import pytest

from rules.errors import Refusal, StaleButton, keeping, require_fresh


def test_a_button_drawn_for_another_state_is_refused_but_a_command_never_is():
    require_fresh(3, 3)
    require_fresh(None, 3)
    with pytest.raises(StaleButton, match=r"^That button is out of date, so nothing changed\.$"):
        require_fresh(0, 3)


def test_a_refusal_hands_back_what_was_typed():
    with pytest.raises(Refusal) as refused, keeping("1-3 Rats"):
        raise Refusal("No.")
    assert refused.value.typed == "1-3 Rats"
