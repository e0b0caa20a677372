"""What is stored of gangs and fighters. The journal leaves defaults out, so a changed one changes history."""

from dataclasses import fields, replace
from typing import get_args

import pytest
from pydantic import ValidationError

from rules.references import EntryRef, OnImport, RecordRef, walk
from rules.tagged import adapter
from rules.underhive import records
from rules.underhive.records import Body, Fighter, Gang, Injury, Offer, Settings, Territory, without

VEX = Fighter(1, "Vex", 2, None, "ganger", "ganger")


@pytest.mark.parametrize(
    ("made", "given"),
    [
        (VEX, "id name gang origin role status body"),
        (Gang(1, "Wildcats", "esher", None), "id name house"),
        (Territory(1, 2, "slag"), "id gang kind"),
        (Offer(1, 2, "mesh", 30), "id gang item price"),
        (Injury("leg_wound"), "kind"),
        (Body(), "health"),
    ],
)
def test_a_new_record_holds_nothing_that_it_was_not_given(made, given):
    assert {each.name for each in fields(made) if getattr(made, each.name)} - {"tag"} == set(given.split())


def test_the_settings_of_a_campaign_that_has_changed_none(game):
    assert records.settings(game) == Settings(0, "esher", "blocks", "sealed", 14, True, "stepped", 0)


@pytest.mark.parametrize(("name", "least", "most"), [("turn_days", 1, 90), ("turns", 0, 100)])
def test_a_turn_has_up_to_ninety_days_and_a_season_a_hundred_turns(name, least, most):
    read = adapter(Settings).validate_python
    assert [getattr(read({"id": 1, name: each}), name) for each in (least, most)] == [least, most]
    for beyond in (least - 1, most + 1):
        with pytest.raises(ValidationError):
            read({"id": 1, name: beyond})


def test_an_imported_sheet_has_four_hundred_characters_of_notes():
    [check] = (each for each in get_args(records.SheetNotes) if isinstance(each, OnImport))
    assert (check.accepts("n" * 400), check.accepts("n" * 401)) == (True, False)


def test_fields_added_since_buttons_were_posted_leave_their_checksums_alone():
    later = {
        "xp_waiting": 1,
        "survival_waiting": True,
        "made_for": {"a": "b"},
        "cover": "juve",
        "hidden": True,
    }
    cats = Gang(1, "Wildcats", "esher", None)
    assert repr(replace(VEX, notes="n", **later)) == repr(VEX)
    assert repr(replace(cats, notes="n", disbanded=True)) == repr(cats)


@pytest.mark.parametrize(
    ("status", "on_roster", "life"),
    [
        ("active", True, "alive"),
        ("captive", True, "alive"),
        ("dead", False, "dead"),
        ("dismissed", False, ""),
    ],
)
def test_the_dead_and_the_dismissed_leave_the_roster_and_only_a_character_has_a_life(status, on_roster, life):
    hireling = replace(VEX, status=status)
    assert (hireling.on_roster, hireling.life, replace(hireling, character=True).life) == (
        on_roster,
        "",
        life,
    )


def test_taking_an_item_away_takes_one_copy_if_there_is_one():
    assert without(("knife", "club", "knife"), "knife", "sword") == ("club", "knife")


def test_an_import_lets_only_her_hex_and_her_cover_be_blank():
    blank = [part.mark for part in walk(VEX) if getattr(part.mark, "may_be_blank", False)]
    assert blank == [RecordRef("Hex", may_be_blank=True), EntryRef("roles", may_be_blank=True)]
