import pytest

from rules.errors import Refusal
from rules.freeform import numbers
from rules.freeform.numbers import Number


def test_numbers_are_read_set_and_added_to():
    sheet = numbers.read("STR 16 (+3), HP: 7/12\nSleight of Hand -1")
    assert sheet == [
        Number("STR", 16),
        Number("STR mod", 3),
        Number("HP", 7, 12),
        Number("Sleight of Hand", -1),
    ]
    changes = {
        numbers.with_added: {"hp -3": "HP 4/12", "HP 9": "HP 12/12"},
        numbers.with_set: {"hp 20": "HP 20/12", "HP 1/5": "HP 1/5"},
    }
    for change, cases in changes.items():
        assert {typed: str(change(sheet, numbers.read(typed))[2]) for typed in cases} == cases
    for typed, cause in (("MP 1", "no MP"), ("HP 1/5", "the maximum")):
        with pytest.raises(Refusal, match=cause):
            numbers.with_added(sheet, numbers.read(typed))


@pytest.mark.parametrize(
    ("fine", "faulty"),
    [
        ("A -1000000", "A -1000001"),
        ("A 1/1000000", "A 1/1000001"),
        ("A" * 30 + " 1", "A" * 31 + " 1"),
        ("A 1, B 1", "A 1, a 1"),
        [", ".join(f"{'ABC'[n % 3] * (n // 3 + 1)} 1" for n in range(count)) for count in (60, 61)],
    ],
    ids=range(5),
)
def test_each_side_of_a_sheets_limits(fine, faulty):
    numbers.read(fine)
    with pytest.raises(Refusal):
        numbers.read(faulty)


@pytest.mark.parametrize(
    ("typed", "quoted"),
    [("STR 3, " + "x" * 99, "x" * 30), ("x" * 99 + " 1", "x" * 60), ("Damage 2d6", "Damage 2d6")],
)
def test_a_refusal_quotes_the_start_of_what_is_wrong(typed, quoted):
    with pytest.raises(Refusal, match=f'"{quoted}"'):
        numbers.read(typed)


@pytest.mark.parametrize(("typed", "listed"), [("HP 3, STR 2", "HP, STR"), ("", "no numbers yet")])
def test_adding_to_a_number_that_she_lacks_lists_those_that_she_has(typed, listed):
    with pytest.raises(Refusal, match=f"The sheet has: {listed}"):
        numbers.with_added(numbers.read(typed), [Number("MP", 1)])


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("STR 3, DEX -1; HP 7/12", "STR 3|DEX -1|HP 7/12"),
        ("STR: +3 DEX=−1 Sleight of Hand 5", "STR 3|DEX -1|Sleight of Hand 5"),
        ("- STR 16 (+3)\r\n\r\n- Spot Hidden 45%.", "STR 16|STR mod 3|Spot Hidden 45"),
        ("Off-hand-2,Café3", "Off-hand -2|Café 3"),
    ],
)
def test_numbers_are_read_as_people_write_them(typed, read):
    assert "|".join(map(str, numbers.read(typed))) == read


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("STR 3, DEX", '"DEX"'),
        ("Damage 1d8", '"Damage 1d8"'),
        ("Speed 1.5", '"Speed 1.5"'),
        ("Gold 1,200", '"Gold 1,200"'),
        ("STR 3, str 4", "twice"),
        ("Gold 1000001", "1,000,000"),
    ],
)
def test_a_number_that_would_be_misread_is_named(typed, cause):
    with pytest.raises(Refusal, match=cause):
        numbers.read(typed)
