"""What a stored battle may hold, and what is taken as said when it leaves something out."""

from contextlib import nullcontext

import pytest
from pydantic import TypeAdapter, ValidationError

from rules.underhive.battle.placement import entering
from rules.underhive.battle.state import events, orders
from rules.underhive.battle.state.orders import Plan, Step
from rules.underhive.battle.state.records import Battle, TurnHours
from rules.underhive.wounds import Result
from tests.rules.underhive.builders import fighter


@pytest.mark.parametrize(("hours", "allowed"), [(0, False), (1, True), (14 * 24, True), (14 * 24 + 1, False)])
def test_a_turn_lasts_from_an_hour_to_a_fortnight(hours, allowed):
    with nullcontext() if allowed else pytest.raises(ValidationError):
        assert TypeAdapter(TurnHours).validate_python(hours) == hours


@pytest.mark.parametrize(("row", "allowed"), [(0, False), (1, True), (6, True), (7, False)])
def test_the_perils_have_six_rows(row, allowed):
    with nullcontext() if allowed else pytest.raises(ValidationError):
        assert TypeAdapter(events.PerilsStruck).validate_python({"psyker": 1, "row": row}).metres == 0


def test_a_fighter_enters_a_battle_on_open_ground_with_nothing_done_or_earned(game):
    fight = game.put(Battle(game.new_id(), "Skirmish", ()))
    state = entering.enter(game, fight, fighter(game), 1).state
    assert (fight.round, fight.last_order_round, fight.step, fight.over, fight.lone_attack) == (
        1,
        0,
        0,
        False,
        False,
    )
    assert (state.began, state.acted, state.worked_door, state.xp, state.glory) == (0, 0, 0, 0, 0)
    assert not any([state.stunned, state.wild, state.hidden, state.squaring_up, state.stance.shadowed])
    assert not any([state.stance.ally_near, state.stance.leader_near, state.stance.high])


def test_a_round_of_combat_from_the_first_release_has_no_fumbles_and_a_foe_who_stood():
    fought = events.Fought(1, 2, False, (3, 3), 0, Result.MISS, (), 0)
    assert (fought.swings, fought.fumbles, fought.was_down) == (None, (0, 0), False)


@pytest.mark.parametrize(("hits", "winner", "loser"), [(1, 1, 2), (0, 2, 1), (-1, 2, 1)])
def test_the_attacker_has_won_only_if_she_hit(hits, winner, loser):
    fought = events.Fought(1, 2, False, (3, 3), hits, Result.MISS, (), 0)
    assert (fought.winner, fought.loser) == (winner, loser)


def test_a_plan_is_for_one_round_at_a_walk_and_spares_friends_and_the_fallen_unless_it_says_otherwise():
    step, plan = Step(), Plan(())
    assert (step.gait, step.finish, step.reckless) == ("walk", False, False)
    assert (plan.rounds, plan.lapsed, plan.repeating, plan.unconfirmed) == (1, False, False, False)
    assert (orders.MOST_STEPS, orders.MOST_ROUNDS) == (6, 5)
