import pytest

from rules.underhive.records import Settings
from rules.underhive.sector import attendance, pace, turns
from rules.underhive.sector.records import current_turn
from tests.rules.underhive.builders import change, fighter
from tests.rules.underhive.sector.builders import (
    awaiting_shift,
    configure,
    confront,
    fought,
    order,
    set_orders,
    set_turn,
)


@pytest.mark.parametrize(("kind", "called", "idle"), [("stepped", 2, False), ("brisk", 0, True)])
def test_only_a_brisk_phase_with_nothing_to_decide_calls_nobody(game, vex, grub, kind, called, idle):
    game.put(Settings(game.new_id(), pace=kind))
    assert (len(pace.concerned(game, current_turn(game))), turns.is_idle(game)) == (2, False)
    turn = change(game, current_turn(game), phase="action")
    assert (len(pace.concerned(game, turn)), turns.is_idle(game)) == (called, idle)
    change(game, turn, held="action")
    assert not turns.is_idle(game)


@pytest.fixture
def brisk(game, vex, grub):
    configure(game, pace="brisk")


def called(game, phase):
    return pace.concerned(game, set_turn(game, phase=phase))


def test_a_stepped_phase_calls_every_gang_but_movement_calls_none(game, cats, dogs, vex, grub):
    assert [called(game, phase) for phase in ("movement", "action", "consolidation")] == [
        [],
        [cats, dogs],
        [cats, dogs],
    ]


def test_a_brisk_assessment_waits_for_every_gang_and_never_passes_by_itself(game, cats, dogs, vex, brisk):
    turn = current_turn(game)
    order(game, vex, "stay")
    assert (pace.concerned(game, turn), pace.unanswered(game, turn)) == ([cats, dogs], [dogs])
    for each in (cats, dogs):
        assert not pace.may_close(game, turn)
        attendance.declare_done(game, each)
    assert (pace.may_close(game, turn), pace.passes(game, turn)) == (True, False)


def test_a_brisk_action_waits_for_both_sides_of_a_confrontation(game, cats, dogs, rats, vex, brisk):
    fighter(game, "Rat", of=rats)
    change(game, vex, at="E6")
    confront(game, "E6", cats, dogs)
    set_orders(game, dogs, done="assessment")
    assert called(game, "action") == [cats, dogs]
    set_orders(game, cats, done="action")
    assert called(game, "action") == [dogs]
    assert called(game, "consolidation") == []


@pytest.mark.parametrize(("kind", "fighting"), [("brisk", False), ("stepped", True)])
def test_a_brisk_attacker_who_finds_nobody_to_fight_has_nothing_to_decide(
    game, cats, dogs, vex, kind, fighting
):
    configure(game, pace=kind)
    change(game, vex, at="E6")
    raid = confront(game, "E6", cats, dogs)
    turn = set_turn(game, phase="action")
    assert pace.is_fighting(game, turn) == fighting
    change(game, raid, battle=fought(game, cats, dogs, None).id)
    assert pace.is_fighting(game, turn)


def test_a_brisk_consolidation_waits_for_a_victor_with_an_injury_to_shift(game, dogs, vex, grub, brisk):
    awaiting_shift(game, vex, grub, "dead")
    turn = set_turn(game, phase="movement")
    assert pace.passes(game, turn)
    assert (called(game, "action"), called(game, "consolidation")) == ([], [dogs])


@pytest.mark.parametrize(
    ("phase", "over", "fighting"),
    [("action", False, True), ("action", True, False), ("consolidation", False, False)],
)
def test_any_battle_keeps_action_open_and_no_other_phase(game, cats, dogs, brisk, phase, over, fighting):
    fought(game, cats, dogs, None, over=over, stake=None)
    turn = set_turn(game, phase=phase)
    assert (pace.is_fighting(game, turn), pace.passes(game, turn)) == (fighting, not fighting)
