import pytest

from rules.underhive.battle.rounds import flow
from rules.underhive.battle.state import events
from rules.underhive.battle.state.orders import Goal, Plan, Step
from rules.underhive.battle.state.records import Body
from rules.underhive.battle.turn.fighter_actions import Fire, Wait
from tests.rules.underhive.battle.maps import arena, at, battle_of, do, loaded, public, put
from tests.rules.underhive.builders import battle, combatant, fighter, foe, told, up


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun"])


@pytest.fixture
def grub(game):
    return foe(game, kit=["autogun"])


def plan(game, who, *steps, rest=2):
    with loaded(game, rest):
        flow.plan(game, battle_of(game), {who.id: Plan(steps)})


def victims(game):
    return [game.named(each.victim) for each in told(game, events.Struck)]


def test_a_plan_is_secret_until_its_turn_comes_and_is_played_once(game, vex, grub):
    arena(game, {grub: "A12", vex: "A1"})
    before = public(game)
    plan(game, vex, Step("shoot", target=grub.id))
    assert public(game) == before
    do(game, Wait(grub.id), Hit=2)
    assert (victims(game), combatant(game, vex).plan) == (["Grub"], None)


@pytest.mark.parametrize(
    ("walls", "shot", "square"),
    [({}, ["Grub"], "F1"), ({"F8": "#"}, ["Skiv"], "F1"), ({"A8:AD8": "#"}, [], "G1")],
)
def test_a_plan_falls_back_step_by_step(game, vex, grub, walls, shot, square):
    arena(game, {vex: "F1", grub: "F14", foe(game, "Skiv"): "M10"}, walls | {"H2": "o"})
    plan(game, vex, Step("shoot", target=grub.id), Step("shoot", target="nearest"), Step(goal=Goal("cover")))
    assert (victims(game), at(game, vex)) == (shot, square)


def test_a_plan_that_no_longer_makes_sense_asks_her_player(game, vex, grub):
    arena(game, {vex: "F1", grub: "F14"})
    put(game, grub, body=Body("down", 1))
    plan(game, vex, Step("shoot", Goal("toward"), target=grub.id))
    assert (up(game), at(game, vex), told(game, events.PlanFailed)) == (
        ["Vex"],
        "F1",
        [events.PlanFailed(vex.id)],
    )


def test_a_plan_waits_out_a_turn_that_she_loses(game, vex, grub):
    arena(game, {grub: "A12", vex: "A1"})
    plan(game, vex, Step("shoot"))
    do(game, Fire(grub.id, vex.id), Hit=4, Wound=1)
    assert combatant(game, vex).plan


def test_plans_work_in_freeform(game, vex, grub):
    battle(game, vex, grub)
    plan(game, vex, Step("shoot", Goal("cover")))
    assert (victims(game), combatant(game, vex).stance.cover) == (["Grub"], "partial")


@pytest.mark.parametrize("health", ["down", "out"])
def test_a_plan_to_watch_for_a_foe_who_has_fallen_gives_way_to_its_fallback(game, vex, grub, health):
    arena(game, {vex: "F1", grub: "F14", foe(game, "Skiv"): "M10"})
    put(game, grub, body=Body(health, 1))
    plan(game, vex, Step("overwatch", target=grub.id), Step("shoot"))
    assert victims(game) == ["Skiv"]
