from dataclasses import replace

import pytest

from rules.underhive import profiles
from rules.underhive.catalogue import standard
from rules.underhive.records import Injury
from tests.rules.underhive.builders import (
    fighter,
)


def profile(game, **facts):
    return profiles.profile(fighter(game, **facts), game.catalogue)


def test_she_fights_with_her_right_hand_unless_that_arm_is_the_weaker(game):
    right, left = Injury("arm_wound", "right"), Injury("arm_wound", "left")
    hurts = (), (right,), (right, left), (Injury("leg_wound", "right"),)
    assert [profile(game, injuries=each).hands[0] for each in hurts] == ["right", "left", "right", "right"]


def test_losing_the_same_eye_twice_is_one_injury_and_hides_no_later_one(game):
    eye, leg = Injury("blinded_eye", "left"), Injury("leg_wound", "left")
    assert profile(game, injuries=(eye, eye, leg, leg)).injuries == (eye, leg, leg)


@pytest.mark.parametrize(
    ("kit", "initiative"), [(["carapace"], 3), (["lobo_chip"], 1), (["lobo_chip", "carapace"], 1), ([], 5)]
)
def test_carapace_halves_initiative_rounding_up_and_a_lobo_chip_makes_it_one(game, kit, initiative):
    assert profile(game, kit=kit, initiative=5).stats.initiative == initiative


def test_a_weapons_effects_count_only_in_hand(game):
    assert not profile(game, kit=["sword"]).effects.given


@pytest.mark.parametrize(
    ("facts", "value", "ruling"),
    [
        ({}, 5, 2),
        ({"initiative": 6}, 2, -1),
        ({"kit": ["carapace"]}, 10, 16),
        ({"kit": ["lobo_chip"]}, 2, None),
    ],
)
def test_a_ruling_is_the_least_that_brings_a_characteristic_to_its_value(game, facts, value, ruling):
    assert profiles.ruling_for(fighter(game, **facts), "initiative", value, game.catalogue) == ruling


def test_a_ruling_that_lowers_a_characteristic_to_one_goes_no_further(game):
    assert profiles.ruling_for(fighter(game, ws=6), "ws", 1, game.catalogue) == -2


def test_a_specialist_can_use_special_weapons_but_not_heavy_ones(game):
    vex, items = fighter(game, skills=["specialist"]), standard().items
    assert [profiles.can_use(vex, items[key], game.catalogue) for key in ("flamer", "lascannon")] == [
        True,
        False,
    ]


def test_a_rival_sees_her_armour_and_not_her_pack(game):
    vex = fighter(game, kit=["lasgun", "flak", "respirator"])
    seen = [
        (
            profiles.visible_gear(vex, game.catalogue, secrets=it),
            profiles.worth_as_seen(vex, game.catalogue, secrets=it),
        )
        for it in (False, True)
    ]
    assert seen == [(["flak"], 50 + 26 + 25 + 10), (["flak", "respirator"], 50 + 26 + 25 + 10 + 10)]


def test_a_fighter_with_no_knife_gets_nothing_off_for_it(game):
    assert profiles.worth(replace(fighter(game), kit=("sword",)), game.catalogue) == 50 + 26 + 10
