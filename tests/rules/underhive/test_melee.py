import pytest

from rules.underhive.melee import Duellist, hits_won, swing
from tests.rules.underhive.throws import thrown

EVEN = Duellist(dice=1, ws=3, initiative=3)


def contest(dice, attacker, defender):
    lead = swing(dice, "Attack", attacker, defender) - swing(dice, "Defence", defender, attacker)
    return hits_won(lead, attacker, defender)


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
    ("faces", "parries", "score"),
    [
        ((5, 5, 2), 1, 5),
        ((6, 6, 6, 2), 1, 7),
        ((6, 6, 3, 6), 1, 7),
        ((6, 5, 3, 2), 2, 3),
        ((6, 3, 2), 2, 3),
        ((5, 5, 4, 2, 3), 2, 4),
        ((4, 1, 1), 1, -1),
    ],
)
def test_each_parry_takes_one_die_of_four_or_more_and_its_new_face_counts(faces, parries, score):
    rerolled = min(parries, sum(face >= 4 for face in faces[:-1]))
    attacker = EVEN._replace(dice=len(faces) - rerolled)
    assert thrown(faces, swing, "Attack", attacker, EVEN._replace(parries=parries)) == score


def test_a_standing_order_may_keep_a_parry_for_a_better_die():
    patient = EVEN._replace(parries=1, parry_from=6)
    assert [thrown(faces, swing, "Attack", EVEN, patient) for faces in ([5], [6, 2])] == [5, 2]


def test_a_fighter_with_no_dice_scores_nothing():
    assert thrown([], swing, "Attack", EVEN._replace(dice=0), EVEN) == 0


def test_a_chains_fumbles_count_twice():
    assert thrown([5, 1, 1], swing, "Attack", EVEN._replace(dice=3, fumble=2), EVEN) == 1


@pytest.mark.parametrize(
    ("faces", "parries", "score"),
    [([4], 0, 4), ([3, 2], 0, 2), ([1, 6], 0, 6), ([3, 5, 2], 1, 2), ([5, 2], 1, 2)],
)
def test_hatred_rolls_again_once_if_the_best_die_is_under_four(faces, parries, score):
    assert (
        thrown(faces, swing, "Attack", EVEN._replace(rerolls=True), EVEN._replace(parries=parries)) == score
    )


def test_hatred_with_no_dice_still_scores_nothing():
    assert thrown([], swing, "Attack", EVEN._replace(dice=0, rerolls=True), EVEN) == 0


def test_each_fighters_bonus_adds_to_her_own_score():
    assert hits_won(0, EVEN._replace(bonus=3), EVEN._replace(bonus=1)) == 2


def test_a_massive_weapon_loses_ties_unless_both_have_one():
    slow = EVEN._replace(loses_ties=True)
    quick = slow._replace(initiative=6)
    assert [hits_won(0, *pair) for pair in ((quick, EVEN), (EVEN, quick), (quick, slow))] == [-1, 1, 1]
