"""Advancing past friends, plans for several rounds, and friendly fire."""

import pytest

from rules.underhive.battle.field import squares
from rules.underhive.battle.planning import friendly_fire
from rules.underhive.battle.rounds import flow
from rules.underhive.battle.state import events
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.orders import Goal, Plan, Setback, Step
from rules.underhive.battle.state.records import Body
from tests.rules.underhive.battle.maps import arena, at, battle_of, loaded, next_round, public, put
from tests.rules.underhive.builders import combatant, fighter, foe, told, up

ADVANCE = Step(goal=Goal("toward"))
CORRIDOR = {"A2:E20": "#", "G2:AD20": "#"}


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun", "frag"])


@pytest.fixture
def grub(game):
    return foe(game)


def plan(game, who, *steps, rounds=1):
    with loaded(game, 2):
        flow.plan(game, battle_of(game), {who.id: Plan(steps, rounds=rounds)})


def file_of_friends(game, last):
    return {fighter(game, f"Friend {row}"): f"F{row}" for row in range(2, last + 1)}


def test_she_steps_round_a_friend_who_stands_where_her_walk_would_end(game, vex, grub):
    arena(game, {vex: "F1", grub: "F14", fighter(game, "Nix"): "F5"})
    plan(game, vex, ADVANCE)
    assert at(game, vex) == "F4"


def test_she_walks_beside_a_file_of_friends(game, vex, grub):
    arena(game, {vex: "F1", grub: "F14"} | file_of_friends(game, 6))
    plan(game, vex, ADVANCE)
    assert at(game, vex) in ("E4", "G4")


def test_she_takes_another_corridor_when_friends_fill_the_first_and_keeps_to_it(game, vex, grub):
    arena(game, {vex: "F1", grub: "F21"} | file_of_friends(game, 10), CORRIDOR | {"L2:L20": "."})
    plan(game, vex, ADVANCE, rounds=2)
    assert at(game, vex) == "J1"
    next_round(game, 2)
    assert at(game, vex) == "L3"


def test_she_runs_through_a_file_that_a_walk_would_not_clear(game, vex, grub):
    arena(game, {vex: "F1", grub: "F21"} | file_of_friends(game, 6), CORRIDOR)
    plan(game, vex, ADVANCE)
    assert at(game, vex) == "F9"


def test_one_who_can_get_no_closer_holds_her_ground(game, vex, grub):
    arena(game, {vex: "F1", grub: "F21"} | file_of_friends(game, 10), CORRIDOR)
    plan(game, vex, Step("charge"), ADVANCE)
    assert (at(game, vex), up(game), told(game, events.PlanFailed)) == ("F1", ["Grub"], [])


def test_with_every_foe_hidden_an_advance_searches_the_cover(game, vex, grub):
    arena(game, {vex: "F1", grub: "T21"}, {"F20": "o"})
    for id in battle_of(game).order:
        Actor(game, id).change(hidden=Actor(game, id).state.side == grub.gang)
    plan(game, vex, ADVANCE)
    assert Actor(game, vex.id).at[1] >= 3


def test_the_nearest_foe_is_the_nearest_on_foot(game, vex, grub):
    arena(game, {vex: "F1", grub: "F4", foe(game, "Skiv"): "P1"}, {"A3:T3": "#"})
    plan(game, vex, ADVANCE)
    assert at(game, vex) == "J1"


def test_a_plan_that_fails_has_a_reason_for_each_step_and_is_not_announced(game, vex, grub):
    arena(game, {grub: "F14", vex: "F1"}, {"A8:AD8": "#"})
    plan(game, vex, Step("shoot"), Step("charge", target="nearest"), Step("hide"))
    plan(game, grub, Step())
    shot, _, hiding = combatant(game, vex).setback.reasons
    assert ("no clear shot" in shot, "needs cover" in hiding, up(game)[0]) == (True, True, "Vex")
    assert "PlanFailed" not in str(public(game))


def test_plans_for_five_rounds_play_five_and_then_ask(game, vex, grub):
    battle = arena(game, {vex: "F1", grub: "F14"})
    with loaded(game, 2):
        flow.plan(game, battle, dict.fromkeys(battle.order, Plan((Step(),), rounds=5)))
    assert (battle_of(game).round, up(game), combatant(game, vex).plan) == (6, ["Vex"], None)


@pytest.mark.parametrize(
    ("before", "after", "news"),
    [
        ({}, {"body": Body("out", 1)}, "Skiv is Out."),
        ({"hidden": True}, {"hidden": False}, "Skiv is no longer hidden."),
    ],
)
def test_a_plan_for_several_rounds_stops_at_news(game, vex, grub, before, after, news):
    arena(game, {vex: "F1", grub: "F14", (skiv := foe(game, "Skiv")): "Z14"})
    put(game, skiv, **before)
    plan(game, vex, Step(), rounds=3)
    put(game, skiv, **after)
    next_round(game, 2)
    assert (up(game), combatant(game, vex).setback) == (["Vex"], Setback((news,), interrupted=True))


def test_a_charge_on_a_friend_stops_a_plan_for_several_rounds(game, vex, grub):
    arena(game, {vex: "F1", grub: "M14", (nix := fighter(game, "Nix")): "M13"})
    plan(game, vex, Step(), rounds=3)
    put(game, nix, foes=(grub.id,))
    put(game, grub, foes=(nix.id,))
    put(game, vex, acted=0)
    with loaded(game, 2):
        flow.play_until_prompt(game, battle_of(game).id)
    assert combatant(game, vex).setback.reasons == ("Nix is fighting hand to hand.",)


def test_a_friend_who_has_since_walked_under_the_blast_is_spared(game, vex, grub):
    arena(game, {vex: "F1", grub: "F8", (nix := fighter(game, "Nix")): "P8"})
    throw = Step("shoot", square=squares.parse("F8"), means="frag:0")
    assert not friendly_fire.queried(Actor(game, vex.id), Plan((throw,))).unconfirmed
    put(game, nix, at=squares.parse("G8"))
    assert friendly_fire.queried(Actor(game, vex.id), Plan((throw,))).unconfirmed
    plan(game, vex, throw)
    assert combatant(game, vex).setback.reasons == ("Vex would hit Nix.",)
