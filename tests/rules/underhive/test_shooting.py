import pytest

from rules.dice import ScriptedDice
from rules.underhive import shooting
from rules.underhive.shooting import Aim, Volley
from rules.underhive.wounds import Blow, Guard, Result
from tests.rules.underhive.throws import thrown


@pytest.mark.parametrize(("bs", "needs"), [(1, 6), (2, 5), (3, 4), (4, 3), (5, 2)])
def test_ballistic_skill_sets_the_roll_to_hit(bs, needs):
    assert thrown([needs], shooting.aim, bs).hit
    assert not thrown([needs - 1], shooting.aim, bs).hit


@pytest.mark.parametrize(("bs", "again"), [(6, 5), (7, 4), (8, 3), (9, 2)])
def test_above_bs_5_a_miss_is_rolled_again(bs, again):
    assert thrown([2], shooting.aim, bs).hit
    assert thrown([1, again], shooting.aim, bs).hit
    assert not thrown([1, again - 1], shooting.aim, bs).hit


@pytest.mark.parametrize(("bs", "again"), [(0, 3), (-1, 4), (-2, 5), (-3, 6)])
def test_below_bs_1_a_six_needs_a_second_die(bs, again):
    assert not thrown([5], shooting.aim, bs).hit
    assert thrown([6, again], shooting.aim, bs).hit
    assert not thrown([6, again - 1], shooting.aim, bs).hit


@pytest.mark.parametrize(("bs", "hit"), [(10, True), (12, True), (-4, False), (-6, False)])
def test_the_ends_of_the_hit_table_need_no_dice(bs, hit):
    assert thrown([], shooting.aim, bs).hit == hit


@pytest.mark.parametrize(("strength", "metres"), [(1, 2), (2, 2), (3, 4), (4, 6), (5, 8)])
def test_strength_sets_how_far_a_grenade_flies(strength, metres):
    assert shooting.throwing_range(strength) == metres


@pytest.mark.parametrize(("fired", "metres"), [(20, 5), (7, 3.5)])
def test_a_blast_scatters_d6_metres_and_at_most_half_the_range(fired, metres):
    assert thrown([5], lambda dice: shooting.scatter(dice, fired, thrown=False)) == metres


def test_a_shot_keeps_its_first_die_for_the_ammo_roll():
    assert thrown([6, 2], shooting.aim, 0) == Aim(hit=False, face=6)
    assert thrown([], shooting.aim, 10) == (True, 0)


def test_the_roll_to_hit_shows_what_it_needs_and_why():
    dice = ScriptedDice(1, 1)
    shooting.aim(dice, 3), shooting.aim(dice, 4, "short range")
    assert [roll.why for roll in dice.rolls] == ["4+", "3+: short range"]


def test_each_shot_rolls_to_hit_and_each_hit_may_be_ducked_before_any_wounds():
    volleys = Volley(3, Blow(3), shots=3, ducks=(6,)), Volley(3, Blow(7))
    faces = *(4, 6), 3, *(4, 5), 4, 1, 3
    assert thrown(faces, shooting.shoot, volleys, Guard(3)) == Result.DOWN


@pytest.mark.parametrize(
    ("faces", "facts", "stays_up"),
    [
        ([], {"ally_near": False}, False),
        ([3], {"ally_near": True}, True),
        ([4], {"ally_near": True}, False),
        ([4, 3], {"ally_near": True, "tries": 2}, True),
    ],
)
def test_with_an_ally_near_an_initiative_test_avoids_pinning(faces, facts, stays_up):
    assert thrown(faces, shooting.resists_pinning, 3, **facts) == stays_up


@pytest.mark.parametrize(("rating", "bonus", "needs"), [(4, (), 4), (6, (), 6), (4, (1,), 3), (2, (1,), 2)])
def test_an_ammo_roll_needs_its_rating_less_any_bonus_and_never_a_one(rating, bonus, needs):
    assert thrown([needs], shooting.has_ammo, rating, *bonus)
    assert not thrown([needs - 1], shooting.has_ammo, rating, *bonus)


def test_a_grenade_always_fails_its_ammo_roll():
    assert not thrown([], shooting.has_ammo, 7, 3)


def test_a_thrown_grenade_scatters_a_d5_whatever_the_range():
    dice = ScriptedDice(5)
    assert (shooting.scatter(dice, 2, thrown=True), dice.rolls[0].sides) == (5, 5)
