"""How hard each hand-to-hand hit lands."""

import pytest

from rules.underhive.battle.combat import fighting
from rules.underhive.records import Injury
from rules.underhive.wounds import Blow
from tests.rules.underhive.battle.actors import in_freeform
from tests.rules.underhive.builders import fighter, foe

ONE_HAND = (Injury("hand_injury", "left", fingers=4),)
BAD_ARMS = Injury("arm_wound", "right"), Injury("arm_wound", "left")


def blows(game, vex, grub, hits=1):
    return list(fighting.blows(*in_freeform(game, vex, grub), hits))


@pytest.mark.parametrize(
    ("facts", "blow"),
    [
        ({}, Blow(3)),
        ({"strength": 2}, Blow(2)),
        ({"strength": 1, "injuries": BAD_ARMS, "kit": ["chain"]}, Blow(2)),
        ({"strength": 4}, Blow(4, save_mod=-1)),
        ({"strength": 6}, Blow(6, save_mod=-3)),
        ({"strength": 7}, Blow(7, save_mod=-4, high_impact=True)),
        ({"strength": 10}, Blow(10, save_mod=-6, high_impact=True)),
        ({"skills": ["crushing_blow"]}, Blow(4, save_mod=-1)),
        ({"skills": ["crushing_blow", "rending_talons"], "kit": ["chainsword"]}, Blow(5, save_mod=-3)),
        ({"kit": ["power_axe"]}, Blow(6, save_mod=-3)),
        ({"kit": ["power_axe", "sword"]}, Blow(5, save_mod=-2)),
        ({"kit": ["power_axe"], "injuries": ONE_HAND}, Blow(5, save_mod=-2)),
        ({"kit": ["plasma_pistol", "lasgun"]}, Blow(4, save_mod=-1)),
    ],
)
def test_a_blow_at_her_own_strength_worsens_armour_by_each_point_past_three(game, facts, blow):
    assert blows(game, fighter(game, **facts), foe(game)) == [blow]


@pytest.mark.parametrize(("strength", "lands"), [(3, 2), (2, 1), (1, 1)])
def test_iron_jaw_takes_one_off_but_never_the_last(game, strength, lands):
    assert blows(game, fighter(game, strength=strength), foe(game, skills=["iron_jaw"])) == [Blow(lands)]


@pytest.mark.parametrize(
    ("facts", "toughness", "hits", "strengths"),
    [
        ({}, 4, 2, [4]),
        ({}, 4, 3, [5]),
        ({}, 4, 0, []),
        ({}, 3, 2, [3, 3]),
        ({"kit": ["club", "chainsword"]}, 4, 2, [4]),
        ({"kit": ["club", "needle_pistol"]}, 4, 2, [4]),
        ({"kit": ["needle_pistol"]}, 4, 2, [3, 3]),
        ({"injuries": BAD_ARMS[:1]}, 4, 2, [4]),
        ({"injuries": BAD_ARMS}, 4, 2, [3]),
        ({"skills": []}, 4, 2, [3, 3]),
    ],
)
def test_a_head_butt_merges_her_hits_on_a_tougher_foe_unless_they_are_toxic(
    game, facts, toughness, hits, strengths
):
    vex = fighter(game, **{"skills": ["head_butt"], **facts})
    assert [each.strength for each in blows(game, vex, foe(game, toughness=toughness), hits)] == strengths
