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


def test_a_spare_name_is_the_stem_if_that_is_free_and_else_starts_from_two():
    assert [names.spare_name("Juve", taken) for taken in ([], ["Juve"])] == ["Juve", "Juve 2"]


def test_a_long_stem_leaves_room_for_a_number_of_four_digits():
    assert names.spare_name("V" * 80, ["V" * 60]) == "V" * 55 + " 2"


def test_only_accents_are_folded_away():
    assert (names.fold("a\u0300b\u036f"), names.fold("\u02ff\u0370")) == ("ab", "\u02ff\u0371")


def test_a_noun_takes_a_or_an_by_its_first_letter():
    assert [names.a(each) for each in ("Autogun", "lasgun")] == ["an Autogun", "a lasgun"]
    assert [names.capital_a(each) for each in ("axe", "club")] == ["An axe", "A club"]
