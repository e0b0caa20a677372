"""A test that the story asks for."""

import pytest

from rules.underhive.battle.consequences import story_tests
from tests.rules.underhive.battle.actors import marked
from tests.rules.underhive.battle.maps import arena
from tests.rules.underhive.builders import fighter, foe, rolling


@pytest.mark.parametrize(
    ("stat", "faces", "passed", "margin"),
    [
        ("initiative", (3,), True, 0),
        ("initiative", (4, 1), True, 2),
        ("initiative", (4, 5), False, -2),
        ("toughness", (4,), False, -1),
    ],
)
def test_a_skull_chip_rerolls_a_failed_initiative_test_once(game, stat, faces, passed, margin):
    with rolling(game, *faces):
        outcome = story_tests.roll(game, fighter(game, kit=["skull_chip"]), stat, 0, [])
    assert (outcome.passed, outcome.margin) == (passed, margin)


@pytest.mark.parametrize("facts", [{"leadership": 9}, {"role": "leader", "body": marked("broken")}])
def test_only_a_leader_who_is_not_broken_helps(game, facts):
    with rolling(game, 4, 4):
        outcome = story_tests.roll(game, fighter(game), "leadership", 0, [fighter(game, "Nix", **facts)])
    assert (outcome.passed, outcome.helper) == (False, None)


@pytest.mark.parametrize(("own", "helped"), [(7, True), (8, False)])
def test_in_a_battle_the_leader_is_named_if_her_leadership_is_the_better(game, own, helped):
    vex, boss = fighter(game, leadership=own), fighter(game, "Boss", "leader")
    arena(game, {vex: "A1", fighter(game, "Nix", leadership=8): "A2", boss: "A3", foe(game): "A20"})
    with rolling(game, 4, 4):
        assert story_tests.roll(game, vex, "leadership", 0, []).helper == (boss.id if helped else None)


def test_of_two_leaders_the_one_whose_leadership_she_uses_is_named(game):
    vex, boss = fighter(game), fighter(game, "Boss", "commissar", leadership=9)
    arena(
        game,
        {
            vex: "A1",
            fighter(game, "Nix", "leader"): "A2",
            fighter(game, "Kit", leadership=9): "B1",
            boss: "A3",
            foe(game): "A20",
        },
    )
    with rolling(game, 4, 4):
        assert story_tests.roll(game, vex, "leadership", 0, []).helper == boss.id
