import pytest

from rules.errors import Refusal
from rules.herohammer import effects


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("1 1/2d6 RKA", "1½d6 killing ranged"),
        ("1.5D6K", "1½d6 killing"),
        ("11/2d6", "1½d6"),
        ("½d6 killing", "½d6 killing"),
        ("d6 + 1, killing", "1d6+1 killing"),
        ("12d6 energy blast", "12d6 energy ranged"),
        ("3½ d6", "3½d6"),
        ("4d6 Strike", "4d6 Strike"),
        ("3 rPD/3 rED", "3 rPD, 3 rED"),
        ("HKA 1d6+1 (Armor Piercing); STR Min 12, +1 OCV", "1d6+1 killing AP, STR Min 12, +1 OCV"),
        ("1d6 +1 OCV", "1d6, +1 OCV"),
        ("+2 DCV", "+2 DCV"),
        ("rPD 3, 2rED", "3 rPD, 2 rED"),
    ],
)
def test_an_effect_is_read_as_people_write_it(typed, shown):
    assert str(effects.read(typed)) == shown


@pytest.mark.parametrize("typed", ["2d8", "killing", "31d6", "0d6", "999d6", "1d6 1d6", "2d66"])
def test_an_effect_that_makes_no_sense_is_refused(typed):
    with pytest.raises(Refusal):
        effects.read(typed)


def test_a_refusal_quotes_sixty_characters_of_the_effect():
    with pytest.raises(Refusal, match=f'^"{"x" * 60}" is not'):
        effects.read("x" * 99)
