"""Buttons that release 0.1.0 posted. The checksums were worked out by that release's code."""

from bot.games.hellspace.actions import tags_checksum
from bot.store.context import checksum_of
from rules.hellspace.characters import Character, Line
from rules.underhive.records import Fighter, Gang, Injury


def test_an_unchanged_sheet_has_the_checksum_that_its_old_buttons_hold():
    assert checksum_of(Fighter(3, "Vex", 2, 1, "ganger", "ganger", injuries=(Injury("eye"),))) == 1203525162
    assert checksum_of(Gang(2, "Iron Roses", "escher", 1)) == 2012228365
    assert tags_checksum(Character(4, "Nouveau", 1, (Line("Judge", 2),))) == 3144151553
