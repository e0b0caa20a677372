import pytest

from rules.errors import Refusal
from rules.things import tables

THREE = "1-3: Rats\n4-5: Scum\n6: Gold"


@pytest.mark.parametrize(
    "typed",
    [
        "1-3 Rats; 4-5 Scum; 6 Gold",
        "1-3 Rats, 4-5 Scum, 6 Gold",
        "1-3 Rats 4-5 Scum 6 Gold",
        "\ufeff1–3: Rats\r\n\r\n4 to 5. Scum\r\n6) Gold\r\n",
        "D6\tResult\n1 - 3\tRats\n4,5\tScum\n6+\tGold",
        "| d6 | What |\n|---|---|\n| 1-3 | Rats |\n| 4-5 | Scum |\n| 6 | Gold |",
        "3x Rats; 2x Scum; Gold",
        "- Rats x3\n- Scum (2)\n- Gold",
    ],
)
def test_one_table_however_it_is_written(typed):
    dice, rows = tables.read(typed)
    assert (dice, tables.written(rows)) == ("d6", THREE)


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        ("2-6 a; 7 b; 8-12 c", "2d6"),
        ("11-36 a; 41-66 b", "d66"),
        ("01-95 a; 96-00 b", "d100"),
        ("00-49 a; 50-99 b", "d100-1"),
        ("70% a; 30% b", "d100"),
        ("Rats, 2 dogs, Gold", "d3"),
        ("2 dogs; Rats; Gold; Scum", "d4"),
        ("65x a; b", "(d6-1)*11+d11"),
    ],
)
def test_the_dice_follow_from_the_rows(typed, dice):
    assert tables.read(typed)[0] == dice


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1-2 a; 5-6 b", "no row has 3-4"),
        ("1-3 a; 3-6 b", "more than one has 3"),
        ("d8\n1-3 a\n4-6 b", "no row has 7-8"),
        ("d6\n1-3 a\n4-7 b", "can't roll 7"),
        ("1-3 a\nScum\n4-6 b", '"Scum" needs'),
        ("3-1 a; 4 b", "low to high"),
        ("60% a; 30% b", "add up to 90"),
        ("a [[2d]]; b", "can't be rolled"),
        ("Rats", "2 to 200 rows"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        tables.read(typed)
