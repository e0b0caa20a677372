"""The tables of a shot and a round of combat, row by row, with no battle around them."""

import pytest

from rules.dice import ScriptedDice
from rules.errors import Refusal
from rules.underhive import psychic, shooting, wounds
from rules.underhive.amounts import amount
from rules.underhive.melee import Duellist, hits_won, swing
from rules.underhive.wounds import Blow, Guard, Result

EVEN = Duellist(dice=1, ws=3, initiative=3)


def contest(dice, attacker, defender):
    lead = swing(dice, "Attack", attacker, defender) - swing(dice, "Defence", defender, attacker)
    return hits_won(lead, attacker, defender)


def thrown(faces, rule, *args, **kwargs):
    dice = ScriptedDice(*faces)
    result = rule(dice, *args, **kwargs)
    assert not dice.left
    return result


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


@pytest.mark.parametrize(("strength", "metres"), [(1, 2), (2, 2), (3, 4), (4, 6), (5, 8)])
def test_strength_sets_how_far_a_grenade_flies(strength, metres):
    assert shooting.throwing_range(strength) == metres


@pytest.mark.parametrize(("fired", "metres"), [(20, 5), (7, 3.5)])
def test_a_blast_scatters_d6_metres_and_at_most_half_the_range(fired, metres):
    assert thrown([5], lambda dice: shooting.scatter(dice, fired, thrown=False)) == metres


def test_the_winner_hits_once_for_each_point_of_difference():
    assert thrown([5, 3], contest, EVEN._replace(ws=4), EVEN) == 3
    assert thrown([2, 4], contest, EVEN, EVEN) == -2


def test_only_the_best_attack_die_counts():
    assert thrown([3, 5, 4, 4], contest, EVEN._replace(dice=3), EVEN) == 1


def test_each_six_after_the_first_adds_one():
    assert thrown([6, 6, 6, 6], contest, EVEN._replace(dice=3), EVEN) == 2


def test_each_one_adds_to_the_foe():
    assert thrown([4, 4, 1, 1], contest, EVEN, EVEN._replace(dice=3)) == 2


@pytest.mark.parametrize(("initiative", "hits"), [(4, 1), (3, 0), (2, -1)])
def test_a_tie_goes_to_the_quicker_fighter_for_one_hit(initiative, hits):
    assert thrown([3, 3], contest, EVEN._replace(initiative=initiative), EVEN) == hits


def test_a_parry_rerolls_a_best_die_of_four_or_more():
    assert thrown([3, 4, 2], contest, EVEN._replace(parries=1), EVEN) == 1
    assert thrown([3, 3], contest, EVEN._replace(parries=1), EVEN) == 0


@pytest.mark.parametrize(
    ("faces", "success", "perils"),
    [((3, 4), True, False), ((4, 4), False, False), ((1, 1), True, True), ((6, 6), False, True)],
)
def test_a_power_is_a_leadership_test_and_double_one_or_six_brings_perils(faces, success, perils):
    assert thrown(faces, psychic.focus, 7) == (success, perils)


def test_in_the_shadow_the_two_highest_of_three_dice_count():
    assert thrown([1, 1, 6], psychic.focus, 7, shadow=True) == (True, False)
    assert thrown([6, 1, 6], psychic.focus, 7, shadow=True) == (False, True)


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("0", [], 0),
        ("30", [], 30),
        ("D3", [2], 2),
        ("d6 + 1", [4], 5),
        ("40+3D6", [1, 2, 3], 46),
        ("2D6x10", [3, 4], 70),
    ],
)
def test_an_amount_is_read_as_the_book_writes_it(text, faces, total):
    assert thrown(faces, amount, text, "Amount") == total


@pytest.mark.parametrize("text", ["", "d", "d0", "-1", "lots", "999999d6"])
def test_anything_else_is_refused_with_an_example(text):
    with pytest.raises(Refusal, match="2D6"):
        thrown([], amount, text, "Amount")
