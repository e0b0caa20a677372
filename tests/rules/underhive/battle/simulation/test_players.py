"""The plans of simulated players."""

import pytest

from rules.underhive.battle.planning import autopilot
from rules.underhive.battle.simulation import players
from rules.underhive.battle.state.orders import Goal, Step
from tests.rules.underhive.battle.actors import DOWN, in_freeform
from tests.rules.underhive.builders import fighter, foe


@pytest.mark.parametrize(
    ("role", "gun", "first_move"), [("ganger", "lasgun", Goal("toward")), ("heavy", "heavy_stubber", None)]
)
def test_a_rusher_closes_as_she_shoots_unless_she_has_a_heavy_weapon(game, role, gun, first_move):
    vex, _ = in_freeform(game, fighter(game, role=role, kit=[gun]), foe(game))
    first, *_, dash, last = players.rusher(vex).steps
    assert (first.act, first.goal, dash.gait, last) == ("shoot", first_move, "run", Step())


def test_a_planner_gives_two_attacks_ahead_and_else_shoots_advances_or_takes_cover(game):
    _, grub = in_freeform(game, fighter(game), foe(game, kit=["lasgun"]))
    assert [(each.act, each.goal and each.goal.kind, each.gait) for each in players.planner(grub).steps] == [
        ("shoot", "cover", "walk"),
        ("shoot", None, "walk"),
        ("shoot", None, "walk"),
        ("shoot", "toward", "walk"),
        ("wait", "toward", "run"),
        ("wait", "cover", "walk"),
    ]


def test_a_planner_whose_turn_it_is_plays_as_autopilot_would(game):
    vex, _ = in_freeform(game, fighter(game, kit=["lasgun"]), foe(game))
    assert players.planner(vex).steps == tuple(autopilot.choose(vex))


def test_a_planner_picks_no_attack_for_a_fighter_who_is_down(game):
    _, grub = in_freeform(game, fighter(game), foe(game, body=DOWN))
    assert players.planner(grub).steps == players.FALLBACKS
