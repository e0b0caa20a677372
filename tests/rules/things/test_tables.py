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
        "Roll,Result\n1-3,Rats\n4-5,Scum\n6,Gold",
        'sep=;\nLoot;\n;\n"Result";"Roll";\n"Rats";"1-3";\n"Scum";"4-5";\n"Gold";"6";',
        "```\n1-3 Rats\n4-5 Scum\n6 Gold\n```",
        "Result\tWeight\nRats\t3.0\nScum\t2\nGold\t\nTotal\t6",
        "| Weight | Result |\n|---|---|\n| 3 | Rats |\n| 2 | Scum |\n| 1 | Gold |",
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
        ("Result,Weight\nRats,n/a\nGold,2", '"Rats" has the weight "n/a"'),
        ("a [[2d]]; b", "can't be rolled"),
        ("Rats", "2 to 200 rows"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        tables.read(typed)


@pytest.mark.parametrize(
    ("typed", "dice", "rows"),
    [
        ("2d6\n3 or less a\n4-9 b\n10+ c", "2d6", "2-3: a/4-9: b/10-12: c"),
        ("D%\n1-99 a\n00 b", "d100", "1-99: a/100: b"),
        ("d10\n0-4 a\n5-9 b", "d10-1", "0-4: a/5-9: b"),
        ("d66\n1-33 a\n34-66 b", "(d6-1)*11+d11", "1-33: a/34-66: b"),
        ("4-6 b; 1-3 a", "d6", "1-3: a/4-6: b"),
        ("1-3 A long\nrow\n4 B", "d4", "1-3: A long row/4: B"),
        ("1, 2 a\n3, 4 b", "d4", "1-2: a/3-4: b"),
        ('1,"Run" she says\n2,Chance\n3,c', "d3", '1: "Run" she says/2: Chance/3: c'),
        ("Item\tPrice\nSword\t10\nAxe\t15", "d2", "1: Sword, 10/2: Axe, 15"),
        ("1 a 2 b 3 c", "d3", "1: a/2: b/3: c"),
        ("1 Find 7 rats 2 Gold", "d2", "1: Find 7 rats/2: Gold"),
        ("11-16 a 21 b 22-66 c", "d66", "11-16: a/21: b/22-66: c"),
        ("d4 1-3 a 4 b", "d4", "1-3: a/4: b"),
        ("2. b 1. a", "d2", "1: a/2: b"),
        ("2-4 a; 5-8 b", "2d4", "2-4: a/5-8: b"),
        ("3-9 a; 10-24 b", "3d8", "3-9: a/10-24: b"),
        ("2-9 a; 10-20 b", "2d10", "2-9: a/10-20: b"),
        ("2-9 a; 10-24 b", "2d12", "2-9: a/10-24: b"),
        ("2-9 a; 10-40 b", "2d20", "2-9: a/10-40: b"),
        ("1 dog; Rats", "d2", "1: 1 dog/2: Rats"),
        ("a|b", "d2", "1: a/2: b"),
        ("1-3 A\n4-5 B long\nrow\n6 C", "d6", "1-3: A/4-5: B long row/6: C"),
        ("d6\n1-3 A\n4-6 B long\nrow", "d6", "1-3: A/4-6: B long row"),
        ("1 Gold 2 Find 7 rats", "d2", "1: Gold/2: Find 7 rats"),
        ("1 a 4-6 c 2-3 b", "d6", "1: a/2-3: b/4-6: c"),
        ("Rats; 2 dogs", "d2", "1: Rats/2: 2 dogs"),
        ("Rats; Scum; 2 dogs", "d3", "1: Rats/2: Scum/3: 2 dogs"),
        ("1 dog, a cat", "d2", "1: 1 dog/2: a cat"),
        ("2 x Rats; 1 x Gold", "d3", "1-2: Rats/3: Gold"),
        ("1 Rats x3; 2 Gold", "d2", "1: Rats x3/2: Gold"),
        ("11-50 a; 51-110 b", "11d10", "11-50: a/51-110: b"),
        ("2-3 a; 4-12 b", "2d6", "2-3: a/4-12: b"),
    ],
)
def test_a_table_is_read_whole(typed, dice, rows):
    found, read = tables.read(typed)
    assert (found, tables.written(read).replace("\n", "/")) == (dice, rows)


@pytest.mark.parametrize(
    ("fine", "faulty", "cause"),
    [
        ("a;" * 200, "a;" * 201, "has 201"),
        ("a;" + "b" * 3998, "a;" + "b" * 3999, "4,001"),
        ("a;" + "[[d6]]" * 5, "a;" + "[[d6]]" * 6, "5 rolls"),
        ("1x a; b", "0x a; b", '"a" has a weight of 0'),
        ("1, 2 a; 3 b", "1, 3 a; 2 b", "not a range"),
        ("d6\n1-5 a\n6+ b", "1-5 a\n6+ b", "can't tell the dice"),
        ("2d5000\n2 a\n3+ b", "73d137\n73 a\n74+ b", "10,000"),
        ("1d2\n1 a\n2 b", "0d2\n1 a\n2 b", "10,000"),
        ("a; b; c", "a; b; 2-3 c", "has a range"),
        ("1-4 a; 5-7 b", "2-4 a; 5-7 b", "no row has 1\\."),
    ],
    ids=range(10),
)
def test_each_side_of_a_tables_limits(fine, faulty, cause):
    tables.read(fine)
    with pytest.raises(Refusal, match=cause):
        tables.read(faulty)


LONG = "X" * 99


@pytest.mark.parametrize(
    ("typed", "quoted"),
    [
        (f"a; {LONG}" + "[[d6]]" * 6, f'"{LONG[:30]}"'),
        (f"a; [[{LONG}]]", f"[[{LONG[:30]}]]"),
        (f"a; b; 2-3 {LONG}", f'"2-3 {LONG[:26]}"'),
        (f"a; 0x {LONG}", f'"{LONG[:30]}"'),
        (f"1-3 a; {LONG}; 4-6 b", f'"{LONG[:30]}"'),
    ],
    ids=range(5),
)
def test_a_refusal_quotes_the_start_of_the_row_at_fault(typed, quoted):
    with pytest.raises(Refusal) as refused:
        tables.read(typed)
    assert quoted in str(refused.value)


def test_a_refusal_lists_the_first_ten_gaps():
    with pytest.raises(Refusal, match=r"no row has 2, 4, 6, 8, 10, 12, 14, 16, 18, 20\. For"):
        tables.read("; ".join(f"{number} a" for number in range(1, 30, 2)))
