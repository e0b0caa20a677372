"""What stops a plan for several rounds, and which plans would hit a friend (docs/battles.md)."""

import pytest

from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.placement import entering
from rules.underhive.battle.planning import friendly_fire, interruptions, plans
from rules.underhive.battle.state.actors import update
from rules.underhive.battle.state.orders import Plan, Step
from rules.underhive.battle.state.records import Objective
from tests.rules.underhive.battle.maps import battle_of
from tests.rules.underhive.battle.planning.scenes import DOWN, OUT, actors, alone, engage
from tests.rules.underhive.builders import battle, fighter, foe

LONG = Plan((Step(),), rounds=2)


@pytest.fixture
def cast(game):
    everyone = fighter(game), fighter(game, "Nix"), foe(game), foe(game, "Rat"), foe(game, "Skiv")
    battle(game, *everyone)
    return actors(game, *everyone)


@pytest.mark.parametrize(
    ("who", "before", "after", "news"),
    [
        (2, {}, {}, []),
        (2, {}, {"body": DOWN}, ["Grub is Down."]),
        (2, {}, {"gone": "fled"}, ["Grub has left the field."]),
        (2, {"body": DOWN}, {"body": OUT}, []),
        (2, {"hidden": True}, {}, []),
        (2, {"hidden": True}, {"hidden": False, "body": OUT}, ["Grub is Out."]),
        (1, {"hidden": True}, {"hidden": False}, []),
    ],
)
def test_what_counts_as_news(cast, who, before, after, news):
    cast[who].change(**before)
    plans.give(cast[0], LONG)
    cast[who].change(**after)
    assert interruptions.news(cast[0]) == news


def test_a_combat_that_she_knew_of_is_not_news(game, cast):
    engage(game, cast[1], cast[2])
    plans.give(cast[0], LONG)
    assert interruptions.news(cast[0]) == []


def test_a_plan_for_one_round_takes_no_note_of_news(cast):
    plans.give(cast[0], Plan((Step(),)))
    cast[2].change(body=DOWN)
    assert interruptions.news(cast[0]) == []


def test_a_newcomer_is_news_and_only_four_things_are_told(game, cast):
    plans.give(cast[0], LONG)
    entering.enter(game, battle_of(game), late := foe(game, "Late"), late.gang)
    assert interruptions.news(cast[0]) == ["Someone has joined the battle."]
    for each in cast[1:]:
        each.change(body=DOWN)
    assert interruptions.news(cast[0]) == [f"{each.name} is Down." for each in cast[1:]]


@pytest.mark.parametrize(
    ("before", "after"),
    [({}, {"holder": 1}), ({}, {"taken_by": 1}), ({"holder": 1}, {"taken_by": 1})],
)
def test_an_objective_that_changes_hands_is_news(game, cast, before, after):
    update(game, battle_of(game).id, objectives=(Objective("loot", **before),))
    plans.give(cast[0], LONG)
    update(game, battle_of(game).id, objectives=(Objective("loot", **after),))
    assert interruptions.news(cast[0]) == ["An objective has changed hands."]


def test_an_unconfirmed_plan_is_remembered_but_not_in_force(cast):
    plans.give(cast[0], plan := Plan((Step(),), unconfirmed=True))
    assert (cast[0].state.plan, cast[0].state.last_plan) == (None, plan)


def test_whom_of_her_own_side_each_step_would_hit(game):
    vex = fighter(game, "Vex", "psyker", kit=["laspistol", "frag", "smoke"], skills=["firebolt", "mend"])
    vex, nix, grub, rat = alone(
        game, {vex: "F1", fighter(game, "Nix"): "G5", foe(game): "F5", foe(game, "Rat"): "A1"}
    )
    table = {
        Step("shoot", target=nix.id): [nix],
        Step("charge", target=nix.id): [nix],
        Step("use", target=nix.id): [],
        Step("power", target=nix.id, means="firebolt"): [nix],
        Step("power", target=nix.id, means="mend"): [],
        Step("power", target=nix.id, means="dodge"): [],
        Step("power", target=nix.id): [],
        Step("shoot", target=grub.id): [],
        Step("shoot", target=grub.id, means="laspistol:0"): [],
        Step("shoot", target=grub.id, means="frag:0"): [nix],
        Step("charge", target=grub.id, means="frag:0"): [],
        Step("shoot", target=rat.id, means="frag:0"): [],
        Step("shoot", target=nix.id, means="smoke:0"): [],
        Step("shoot", square=parse("F5")): [nix],
        Step("shoot", square=parse("F5"), means="smoke:0"): [],
        Step("shoot", square=parse("B2"), target=nix.id): [],
    }
    assert {step: friendly_fire.victims(vex, step) for step in table} == table


def test_the_question_does_not_show_that_a_hidden_foe_is_beside_a_friend(game):
    where = {fighter(game, kit=["frag"]): "F1", fighter(game, "Nix"): "G5", foe(game): "F5"}
    vex, _, grub = alone(game, where)
    grub.change(hidden=True)
    assert friendly_fire.victims(vex, Step("shoot", target=grub.id, means="frag:0")) == []
