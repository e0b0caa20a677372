import pytest

from rules import names
from rules.errors import Refusal


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Kal'ra", "kal’ra"),
        ("Zoë", "ZOE"),
        ("Mad Donna", " mad  donna "),
        ("Vex", "V\u200bex"),
        ("A-1", "a–1"),
    ],
)
def test_what_a_phone_changes_does_not_make_another_name(name, typed):
    assert names.fold(name) == names.fold(typed)
    with pytest.raises(Refusal, match="taken"):
        names.new_name(typed, [name])


@pytest.mark.parametrize("name", ["@everyone", "**Vex**", "||x||", "`Zoë`", "<@&1>", "薇", "V" * 60])
def test_a_name_is_kept_as_typed(name):
    assert names.new_name(name) == name


def test_a_name_is_one_line_with_nothing_that_reverses_text():
    assert names.new_name("Mad\n\u202eDonna\x00") == "Mad Donna"


@pytest.mark.parametrize(
    ("name", "why"), [("", "at least one"), (" \u200b\n", "at least one"), ("V" * 61, "60")]
)
def test_an_empty_or_overlong_name_is_refused(name, why):
    with pytest.raises(Refusal, match=why):
        names.new_name(name)


def test_a_spare_name_is_numbered_and_stays_within_the_limit():
    assert names.spare_name("Juve", ["juve", "Juve 2"]) == "Juve 3"
    assert len(names.spare_name("V" * 80, ["V" * 60])) <= 60
