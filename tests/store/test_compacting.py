"""Leaving defaults out of the journal and of memory changes nothing that is read back."""

from dataclasses import MISSING, fields, replace

from pydantic_core import from_json, to_json

from bot.store import compacting, packing
from rules.dice import Roll
from rules.play import RecordedEvent
from rules.state import Record
from rules.tagged import adapter
from rules.underhive.records import Body, Fighter
from rules.underhive.sector.turns import PhaseOpened
from tests.fixtures import shapes


def test_an_event_is_stored_without_its_defaults_and_read_back_whole():
    """Stored rows rely on the defaults that are spelled out here, so they can never change."""
    shapes.ours(Record)
    event = PhaseOpened(7, 1, "action", None, (), brisk=False, turns_left=0)
    roll = Roll("hit", 6, (4,), why="", kept=False)
    recorded = RecordedEvent(event, (roll,), audience=None, scene=None, words="", aside=False)
    stored = from_json(to_json(compacting.event_for_journal(replace(recorded, words="Kept apart"))))
    required = {"turn": 7, "number": 1, "phase": "action", "closes": None, "players": []}
    assert stored == {
        "event": {"tag": "PhaseOpened", **required, "turns_left": 0},
        "rolls": [{"label": "hit", "sides": 6, "faces": [4]}],
    }
    assert adapter(RecordedEvent).validate_python(stored) == recorded
    assert adapter(RecordedEvent).validate_python({"event": stored["event"]}).rolls == ()


def test_an_empty_audience_is_not_taken_for_everyone():
    secret = RecordedEvent(PhaseOpened(7, 1, "action", None, ()), audience=())
    assert compacting.event_for_journal(secret)["audience"] == []


def test_a_record_in_memory_reads_saves_and_checksums_as_before():
    whole = Fighter(1, "Vex", 2, None, "ganger", "ganger", xp=5, body=Body(flesh_wounds=1))
    small = compacting.for_memory(whole)
    assert "credits" not in vars(small)
    assert (small, repr(small), to_json(small)) == (whole, repr(whole), to_json(whole))
    assert replace(small, xp=6) == replace(whole, xp=6)


def test_each_records_class_holds_its_fields_defaults():
    for kind in shapes.ours(Record):
        for field in (each for each in fields(kind) if each.default is not MISSING):
            assert getattr(kind, field.name) == field.default, (kind, field.name)


def test_an_entry_that_was_stored_can_still_be_unpacked():
    """Its header has the checksum of the dictionary, so this fails if a byte of that changes."""
    stored = bytes.fromhex("58a4b050a84523da428475e6b5b5b100f2cb1177")
    assert packing.unpack(stored) == [{"event": {"tag": "DiceRolled", "bare": "2d6", "total": 7}}]


def test_text_that_only_spells_a_null_is_packed():
    assert packing.unpack(packing.pack([r"\u0000"])) == [r"\u0000"]
