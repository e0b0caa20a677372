"""The start and the end of a turn."""

import pytest

from rules.underhive.battle.state import events
from rules.underhive.battle.state.orders import Plan
from rules.underhive.battle.turn import turns
from rules.underhive.records import Body
from tests.rules.underhive.battle.actors import OUT, engage, in_freeform, marked, on_map
from tests.rules.underhive.builders import fighter, foe, rolling, told


@pytest.mark.parametrize(
    ("gait", "state", "rounds"), [("still", Body(), 1), ("charge", Body(), 0), ("still", marked("webbed"), 0)]
)
def test_an_engaged_fighter_ends_her_turn_with_a_round_against_her_first_foe(game, gait, state, rounds):
    vex, grub, skiv = in_freeform(game, fighter(game), foe(game), foe(game, "Skiv"))
    engage(vex, grub, skiv)
    vex.change(gait=gait, body=state)
    with rolling(game, *[3, 3] * rounds):
        turns.end(vex)
    assert [each.defender for each in told(game, events.Fought)] == [grub.id] * rounds


@pytest.mark.parametrize("lapsed", [True, False])
def test_her_own_plan_outlasts_a_lost_turn_and_the_clocks_does_not(game, lapsed):
    vex, _ = in_freeform(game, fighter(game), foe(game))
    vex.change(plan=(plan := Plan((), lapsed=lapsed)))
    turns.lose(vex)
    assert (vex.state.plan, vex.state.acted) == (None if lapsed else plan, 1)


@pytest.mark.parametrize(("state", "hidden"), [(Body(), False), (OUT, True)])
def test_she_is_noticed_as_her_turn_ends_unless_she_is_out(game, state, hidden):
    vex, _ = on_map(game, {fighter(game): "A1", foe(game): "A3"})
    vex.change(hidden=True, body=state)
    turns.end(vex)
    assert vex.state.hidden == hidden


def test_a_daze_wears_off_as_her_next_turn_begins(game):
    _, grub = in_freeform(game, fighter(game), foe(game, body=marked("dazed")))
    turns.begin(grub)
    assert (grub.body, grub.in_her_turn) == (Body(), True)
