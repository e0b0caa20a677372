from typing import Annotated

import pytest

from rules import references
from rules.references import EntryRef, Id, Name, OnImport, Player, Prose, RecordRef, Score, Use, walk
from rules.value import Value


class Gun(Value):
    key: Annotated[str, EntryRef("weapons")]
    shots: int = 0


class Scout(Value):
    name: Name = "Vex"
    player: Player | None = None
    guns: tuple[Gun, ...] = ()
    grudge: tuple[Id, Prose] | None = None
    debts: dict[Id, Prose] | None = None
    hideout: Id | str = ""
    allies: Annotated[tuple[Id, ...], OnImport(bool)] = ()
    rivals: Annotated[tuple[Id, ...], "Another library's note"] = ()


def marked(value, wanted, **how):
    return [(part.path, part.value) for part in walk(value, **how) if part.mark == wanted]


def test_references_are_found_in_pairs_keys_and_optional_fields():
    scout = Scout(player=3, grudge=(4, "Theft"), debts={5: "A knife"}, hideout=6)
    assert marked(scout, RecordRef()) == [
        (("player",), 3),
        (("grudge", 0), 4),
        (("debts",), 5),
        (("hideout",), 6),
    ]
    assert marked(scout, Use.PROSE) == [(("grudge", 1), "Theft"), (("debts", 5), "A knife")]


def test_an_empty_field_or_the_unmarked_side_of_a_union_refers_to_nothing():
    assert marked(Scout(hideout="B4"), RecordRef()) == []


def test_values_inside_values_are_walked_unless_their_kind_is_skipped():
    scout = Scout(guns=(Gun("stub"), Gun("las")))
    assert marked(scout, EntryRef("weapons")) == [(("guns", 0, "key"), "stub"), (("guns", 1, "key"), "las")]
    assert marked(scout, EntryRef("weapons"), skip=(Gun,)) == []


def test_a_reference_must_lead_somewhere_unless_it_says_otherwise():
    assert RecordRef() == RecordRef("", may_be_blank=False)
    assert EntryRef("weapons") == EntryRef("weapons", may_be_blank=False, loose=False)


def test_one_part_is_replaced_and_all_else_is_kept():
    a, b, c = Gun("a"), Gun("b"), Gun("c")
    scout = Scout(guns=(a, b, c), debts={5: "A knife", 6: "Rent"})
    scout = references.replace_at(scout, ("guns", 1, "shots"), 2)
    scout = references.replace_at(scout, ("debts", 5), "")
    assert scout == Scout(guns=(a, Gun("b", 2), c), debts={5: "", 6: "Rent"})


def test_a_record_has_a_name_and_a_player_only_if_it_declares_them():
    assert [references.name_of(each) for each in (Scout(), Gun("stub"), None)] == ["Vex", "", ""]
    assert [references.player_of(each) for each in (Scout(player=3), Gun("stub"))] == [3, None]


@pytest.mark.parametrize(
    ("kind", "fine", "faulty"),
    [(Name, ["V", "V" * 100], [" ", "Mad\nDonna", "V" * 101]), (Score, [0, 1000], [-1, 1001])],
)
def test_what_an_import_accepts(kind, fine, faulty):
    [check] = [each for each in kind.__metadata__ if isinstance(each, OnImport)]
    assert [each for each in (*fine, *faulty) if check.accepts(each)] == fine


def test_a_note_on_a_whole_tuple_does_not_hide_what_is_in_it():
    scout = Scout(allies=(7,), rivals=(8,))
    assert marked(scout, RecordRef()) == [(("allies", 0), 7), (("rivals", 0), 8)]
    assert marked(scout, OnImport(bool)) == [(("allies",), (7,))]
