import pytest

from rules.errors import Refusal
from rules.warphammer import gear


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Eye (D6, ignore armor)", "Eye (d6, Ignore Armour)"),
        ("Axe d10 melee", "Axe (d10, Melee)"),
        ("Mega-Suit (2)", "Mega-Suit (Armour 2)"),
        ("Droid R2-D2", "Droid R2-D2"),
    ],
)
def test_gear_is_typed_as_the_book_writes_it(typed, shown):
    assert str(gear.read(typed)) == shown


@pytest.mark.parametrize("typed", ["Maul (huge)", "Maul 2d6"])
def test_an_unknown_property_is_refused(typed):
    with pytest.raises(Refusal, match="is not a property"):
        gear.read(typed)


def test_a_refusal_quotes_forty_characters_of_the_unknown_property():
    with pytest.raises(Refusal, match=f'^"{"x" * 40}" is not'):
        gear.read(f"Maul (d6, {'x' * 99})")
