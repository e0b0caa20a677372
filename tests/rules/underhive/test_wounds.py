import pytest

from rules.dice import ScriptedDice
from rules.underhive import wounds
from rules.underhive.wounds import Blow, Guard, Harm, Result
from tests.rules.underhive.throws import thrown

# It always wounds Toughness 1, and is not High Impact.
SURE = Blow(5)
LETTERS = {"-": Result.WOUNDED, "F": Result.FLESH_WOUND, "D": Result.DOWN, "O": Result.OUT}


@pytest.mark.parametrize(("strength", "needs"), [(2, 6), (3, 6), (4, 5), (5, 4), (6, 3), (7, 2), (8, 2)])
def test_strength_sets_the_roll_to_wound_toughness_5(strength, needs):
    assert thrown([needs], wounds.wounds, strength, 5)
    assert not thrown([needs - 1], wounds.wounds, strength, 5)


def test_a_gap_of_four_wounds_always_or_never():
    assert thrown([], wounds.wounds, 7, 3)
    assert not thrown([], wounds.wounds, 1, 5)


def test_armour_saves_on_its_number_after_the_modifier():
    assert thrown([5], wounds.saves, Blow(3, save_mod=-1), Guard(3, armour=4))
    assert not thrown([4], wounds.saves, Blow(3, save_mod=-1), Guard(3, armour=4))


def test_a_save_pushed_past_six_is_not_rolled():
    assert not thrown([], wounds.saves, Blow(3, save_mod=-1), Guard(3, armour=6))


def test_no_weapon_lowers_cover_or_a_dodge():
    assert thrown([5], wounds.saves, Blow(9, save_mod=-6), Guard(3, cover=5))
    assert thrown([6], wounds.saves, Blow(9, save_mod=-6), Guard(3, dodge=6))


def test_cover_then_dodge_then_armour_are_rolled_until_one_passes():
    guard, dice = Guard(3, cover=5, dodge=6, armour=4), ScriptedDice(4, 5, 4)
    assert wounds.saves(dice, Blow(3), guard)
    assert [roll.label for roll in dice.rolls] == ["Cover", "Dodge", "Armour"]
    assert thrown([5], wounds.saves, Blow(3), guard)


@pytest.mark.parametrize(
    ("strength", "rows"),
    [(6, "FLESH_WOUND DOWN DOWN DOWN DOWN OUT"), (7, "FLESH_WOUND DOWN DOWN DOWN OUT OUT")],
)
def test_the_injury_die_is_deadlier_from_strength_7(strength, rows):
    results = [thrown([face], wounds.injury, Blow(strength), Guard(3)) for face in range(1, 7)]
    assert [result.name for result in results] == rows.split()


def test_a_fighter_with_wounds_to_spare_rolls_no_injury():
    assert thrown([4], wounds.strike, Blow(3), Guard(3, wounds=2)).result == Result.WOUNDED


def test_a_hit_rolls_one_injury_whatever_its_damage():
    assert thrown([4, 6, 2], wounds.strike, Blow(3, "D6"), Guard(3)).result == Result.DOWN


def test_each_hit_at_zero_wounds_rolls_and_the_worst_stands():
    harm = thrown([4, 4, 3, 4, 1], wounds.strikes, (Blow(3),) * 3, Guard(3, wounds=2))
    assert (harm.result, harm.wounds_lost, harm.wounding_hits) == (Result.DOWN, 2, 3)


def test_results_are_stored_as_numbers_that_run_from_a_miss_to_out():
    names = ["MISS", "NO_WOUND", "SAVED", "WOUNDED", "FLESH_WOUND", "DOWN", "OUT"]
    assert [Result(number).name for number in range(7)] == names


def test_no_weapon_gives_armour_to_a_fighter_who_has_none():
    assert not thrown([], wounds.saves, Blow(3, save_mod=1), Guard(3))


def test_a_ward_is_rolled_after_a_dodge_and_no_weapon_lowers_it():
    assert thrown([5, 4], wounds.saves, Blow(9, save_mod=-6), Guard(3, dodge=6, ward=4, armour=2))


@pytest.mark.parametrize(
    ("blow", "guard", "faces"),
    [
        ({}, {"grit": 1}, "FFDDDO"),
        ({}, {"first_grit": 2}, "FFFDDO"),
        ({}, {"grit": 1, "first_grit": 2}, "FFFDDO"),
        ({}, {"frailty": 1}, "FDDDOO"),
        ({}, {"first_frailty": 1}, "FDDDOO"),
        ({"high_impact": True}, {}, "FDDDOO"),
        ({"toxic": True}, {}, "--DDDO"),
        ({"toxic": True}, {"grit": 1}, "--DDDO"),
        ({"stuns": True}, {}, "FOOOOO"),
    ],
)
def test_what_changes_the_six_faces_of_the_injury_die(blow, guard, faces):
    results = [thrown([face], wounds.injury, Blow(3, **blow), Guard(3, **guard)) for face in range(1, 7)]
    assert results == [LETTERS[each] for each in faces]


@pytest.mark.parametrize(
    ("toxic", "faces", "result"),
    [(False, [1, 6], "O"), (False, [1, 1], "F"), (False, [2], "D"), (True, [2, 3], "D")],
)
def test_a_crack_shot_rolls_a_harmless_injury_again_once(toxic, faces, result):
    blow = Blow(3, toxic=toxic, rerolls_flesh_wound=True)
    assert thrown(faces, wounds.injury, blow, Guard(3)) == LETTERS[result]


@pytest.mark.parametrize(
    ("faces", "result"), [([4], Result.MISS), ([3, 1], Result.NO_WOUND), ([3, 4, 6], Result.SAVED)]
)
def test_a_hit_that_is_stepped_aside_on_a_four_or_does_not_wound_or_is_saved_costs_nothing(faces, result):
    assert thrown(faces, wounds.strike, Blow(3), Guard(3, armour=6, steps_aside=True)) == (
        result,
        0,
        0,
        0,
        False,
    )


def test_no_hits_are_a_miss():
    assert thrown([], wounds.strikes, (), Guard(3)) == Harm(Result.MISS)


@pytest.mark.parametrize(
    ("faces", "harm"),
    [
        ([1], Harm(Result.FLESH_WOUND, 1, 1, flesh_wounds=1)),
        ([1, 1], Harm(Result.FLESH_WOUND, 1, 2, flesh_wounds=2)),
        ([1, 2], Harm(Result.DOWN, 1, 2)),
        ([6, 1], Harm(Result.OUT, 1, 2)),
    ],
)
def test_flesh_wounds_count_only_if_nothing_is_worse(faces, harm):
    assert thrown(faces, wounds.strikes, (SURE,) * len(faces), Guard(1)) == harm


def test_wounds_are_lost_hit_by_hit_until_none_are_left():
    blows = Blow(5, "2"), Blow(1), Blow(5, "2")
    assert thrown([1], wounds.strikes, blows[:2], Guard(1, wounds=3)) == Harm(Result.WOUNDED, 2, 1)
    assert thrown([1, 2], wounds.strikes, blows, Guard(1, wounds=3)) == Harm(Result.DOWN, 3, 2)


@pytest.mark.parametrize(
    ("faces", "stunned"), [([2, 2], True), ([2, 6], False), ([1, 6], False), ([1, 2], False)]
)
def test_a_power_maul_spares_its_victim_only_if_nothing_else_put_her_out(faces, stunned):
    assert thrown(faces, wounds.strikes, (Blow(5, stuns=True), SURE), Guard(1)).stunned == stunned


def test_a_power_mauls_flesh_wound_stuns_nobody():
    assert not thrown([1], wounds.strike, Blow(5, stuns=True), Guard(1)).stunned


@pytest.mark.parametrize(
    ("guard", "faces", "result"), [({"first_grit": 2}, [3, 2], "D"), ({"first_frailty": 1}, [2, 5], "D")]
)
def test_a_bio_booster_or_a_reload_changes_only_the_first_injury_roll(guard, faces, result):
    assert thrown(faces, wounds.strikes, (SURE, SURE), Guard(1, **guard)).result == LETTERS[result]


def test_a_hit_that_does_not_wound_leaves_a_bio_booster_unused():
    harm = thrown([1, 3], wounds.strikes, (Blow(1), SURE), Guard(1, wounds=0, first_grit=2))
    assert harm.result == Result.FLESH_WOUND
