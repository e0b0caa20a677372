"""Random tables and freeform numbers at the edges of what docs/own-things.md and docs/freeform.md allow."""

import pytest

from rules.errors import Refusal, Unchanged
from rules.freeform import characters, numbers
from rules.freeform.numbers import Number
from rules.freeform.testing import RollRule, rule_of
from rules.party import turns
from rules.play import DAY
from rules.things import tables
from tests.support.games import fresh, load, table


@pytest.mark.parametrize(
    ("typed", "dice", "rows"),
    [
        ("2d6\n3 or less a\n4-9 b\n10+ c", "2d6", "2-3: a/4-9: b/10-12: c"),
        ("D%\n1-99 a\n00 b", "d100", "1-99: a/100: b"),
        ("d10\n0-4 a\n5-9 b", "d10-1", "0-4: a/5-9: b"),
        ("d66\n1-33 a\n34-66 b", "(d6-1)*11+d11", "1-33: a/34-66: b"),
        ("4-6 b; 1-3 a", "d6", "1-3: a/4-6: b"),
        ("1-3 A long\nrow\n4 B", "d4", "1-3: A long row/4: B"),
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
        ("2d5000\n2 a\n3+ b", "2d5001\n2 a\n3+ b", "10,000"),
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


def test_a_test_is_a_d20_and_the_number_against_ten_or_else_the_number_or_under():
    game = table()
    usual, under = rule_of(game), RollRule(1, 2, 6, None)
    load(game, 7, 6, 20, 1, 2, 2, 2)
    rolled = [rule.roll(game.dice, "STR", 3) for rule in (usual, usual, usual, under, under)]
    assert [(each.passed, each.margin) for each in rolled] == [(1, 0), (0, -1), (1, 13), (1, 0), (0, -1)]
    assert game.dice.rolls[0].sides == 20


def test_the_highest_initiative_goes_first_and_none_counts_as_nought():
    game = table()
    typed = {"Slow": "Init -1", "Plain": "HP 3", "Quick": "Initiative 1"}
    slow, plain, quick = (characters.create(game, name, 1, numbers.read(it)) for name, it in typed.items())
    fight = turns.start(game, [[slow, plain], [quick]], characters.ByInitiative(), DAY)
    assert [id for _, id in turns.order(game, fight)] == [quick.id, plain.id, slow.id]


def test_an_edit_says_what_changed():
    game = table()
    kira = characters.create(game, "Kira", 1, numbers.read("HP 3, STR 2, MP 1"))
    with pytest.raises(Unchanged):
        characters.edit(game, kira, kira.numbers, down=False)
    characters.edit(game, kira, numbers.read("HP 1, STR 2, XP 5"), down=True)
    assert [each.words for each in game.events[-2:]] == ["HP 1 (was 3), XP 5, no MP", ""]
    assert (game.events[-1].event.fact, fresh(game, kira).trouble) == ("is down", "down")
