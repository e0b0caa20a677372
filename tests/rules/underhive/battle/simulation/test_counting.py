"""The waits that a battle would have had if each player rolled her own dice."""

import pytest

from rules.dice import Roll
from rules.play import RecordedEvent
from rules.underhive.battle.simulation import counting
from rules.underhive.battle.state import events
from rules.underhive.wounds import Result
from tests.rules.underhive.builders import fighter, foe


@pytest.fixture
def vex(game):
    return fighter(game).id


@pytest.fixture
def grub(game):
    return foe(game).id


def waits(game, first, event, *labels):
    """Count a turn of `first`, and then an event with these rolls."""
    rolled = tuple(Roll(label, 6, (1,)) for label in labels)
    story = RecordedEvent(events.Automatic(first, "plan")), RecordedEvent(event, rolled)
    return counting.waits_by_hand(game, story)


@pytest.mark.parametrize(
    ("labels", "count"),
    [((), 1), (("Hit", "Wound", "Injury"), 1), (("Hit", "Pinning", "Wound", "Armour"), 4)],
)
def test_the_victim_of_a_shot_rolls_her_pinning_and_her_saves(game, vex, grub, labels, count):
    assert waits(game, vex, events.Struck(vex, grub, "lasgun", Result.SAVED), *labels) == count


def test_with_no_attacker_the_victim_rolls_it_all(game, vex, grub):
    assert waits(game, vex, events.Struck(None, grub, "fall", Result.DOWN), "Wound", "Injury") == 2


@pytest.mark.parametrize(
    ("hits", "label", "count"),
    [
        (1, "Attack", 1),
        (1, "Defence", 2),
        (1, "Wound", 1),
        (1, "Armour", 2),
        (1, "Step Aside", 2),
        (-1, "Wound", 2),
        (-1, "Armour", 1),
    ],
)
def test_hand_to_hand_each_rolls_her_own_dice_and_the_loser_her_saves(game, vex, grub, hits, label, count):
    assert (
        waits(game, vex, events.Fought(vex, grub, False, (3, 3), hits, Result.SAVED, (), 0), label) == count
    )


def test_any_other_roll_is_made_by_whoever_it_is_about_and_initiative_by_nobody(game, vex, grub):
    theirs = (
        events.Jammed(grub, "lasgun", "held"),
        events.BlastLanded(grub, "frag", (0, 0)),
        events.PerilsStruck(grub, 2),
    )
    assert [waits(game, vex, each, "Any") for each in (*theirs, events.Deployed(grub, 4))] == [2, 2, 2, 1]
