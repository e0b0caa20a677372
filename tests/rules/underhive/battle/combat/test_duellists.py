"""The dice and the score that each fighter brings to a round of hand-to-hand combat."""

import pytest

from rules.underhive.battle.combat import fighting
from rules.underhive.battle.state.orders import StandingOrders
from rules.underhive.melee import Duellist
from tests.rules.underhive.battle.actors import DOWN, engage, in_freeform, marked
from tests.rules.underhive.builders import fighter, foe

PLAIN = Duellist(dice=1, ws=3, initiative=3)


def duel(game, vex, grub, *, charged=False):
    vex, grub = in_freeform(game, vex, grub)
    engage(vex, grub)
    return fighting.duellists(vex, grub, charged=charged, first=True)


@pytest.mark.parametrize(
    ("facts", "charged", "differences"),
    [
        ({}, False, {}),
        ({}, True, {"bonus": 1}),
        ({"skills": ["body_slam"]}, True, {"bonus": 2}),
        ({"kit": ["sword"]}, False, {"dice": 2, "parries": 1}),
        ({"kit": ["sword"], "skills": ["feint"]}, False, {"dice": 3}),
        ({"kit": ["chain"]}, False, {"dice": 2, "fumble": 2}),
        ({"kit": ["massive_weapon"]}, False, {"loses_ties": True}),
        ({"kit": ["bionic_arm"]}, False, {"initiative": 4}),
        ({"skills": ["berserk_charge", "parry"], "attacks": 3}, True, {"dice": 6, "bonus": 1}),
        ({"skills": ["berserk_charge", "parry"], "attacks": 3}, False, {"dice": 3, "parries": 1}),
        ({"skills": ["combat_master"]}, False, {}),
    ],
)
def test_what_weapons_and_skills_add(game, facts, charged, differences):
    assert duel(game, fighter(game, **facts), foe(game), charged=charged) == (
        PLAIN._replace(**differences),
        PLAIN,
    )


@pytest.mark.parametrize("state", [DOWN, marked("broken"), marked("webbed")])
def test_one_who_is_down_broken_or_helpless_has_no_dice_and_no_skill(game, state):
    assert duel(game, fighter(game), foe(game, body=state))[1] == Duellist(dice=0, ws=0, initiative=0)


def test_a_combat_master_gains_one_for_each_foe_beyond_the_first(game):
    vex, *foes = in_freeform(
        game, fighter(game, skills=["combat_master"]), *(foe(game, name) for name in "ABC")
    )
    assert fighting.duellists(vex, foes[0], charged=False, first=True)[0].ws == 3
    engage(vex, *foes)
    assert fighting.duellists(vex, foes[0], charged=False, first=True)[0].ws == 5


def test_a_counter_attack_turns_a_cancelled_parry_into_a_die(game):
    vex, grub = fighter(game, skills=["parry", "counter_attack"]), foe(game, skills=["parry"])
    assert duel(game, vex, grub) == (PLAIN._replace(dice=2), PLAIN)


def test_a_chain_cannot_be_parried(game):
    assert duel(game, fighter(game, skills=["parry"]), foe(game, kit=["chain"]))[0] == PLAIN


@pytest.mark.parametrize(("order", "face"), [("4 or more", 4), ("5 or more", 5), ("6 only", 6), ("never", 7)])
def test_a_standing_order_sets_the_lowest_die_that_she_parries(game, order, face):
    vex = fighter(game)
    game.put(StandingOrders(game.new_id(), vex.id, parry=order))
    assert duel(game, vex, foe(game))[0].parry_from == face
