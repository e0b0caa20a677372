"""What a step becomes at the edges of what is possible, and what is left of a plan once it is played."""

from dataclasses import replace

import pytest

from rules.errors import Refusal
from rules.underhive.battle.field.squares import name, parse
from rules.underhive.battle.planning import plans, steps
from rules.underhive.battle.state import events
from rules.underhive.battle.state.orders import Goal, Plan, Step
from rules.underhive.battle.state.records import Stance
from rules.underhive.battle.turn import fighter_actions
from tests.rules.underhive.battle.maps import loaded
from tests.rules.underhive.battle.planning.scenes import DOWN, OUT, actors, alone, engage
from tests.rules.underhive.builders import battle, change, fighter, foe, member, told

TOWARD, COVER = Goal("toward"), Goal("cover")
BOXED_IN = {"E1:G2": "#", "F1": "."}


def duel(game, square="F12", signs=(), others=(), **facts):
    where = {fighter(game, **{"kit": ["lasgun"]} | facts): "F1", foe(game): square}
    return alone(game, where | dict(others), signs)


def last(actor, step):
    """Return the last action that a step becomes, or the reason why it can't be played."""
    try:
        return steps.actions_for(actor, step)[-1]
    except Refusal as refusal:
        return str(refusal)


def play(actor, *given, **facts):
    """Play a plan, and return who is said to have played her turn."""
    if given or facts:
        plans.give(actor, Plan(given, **facts))
    with loaded(actor.game, 1):
        plans.play(actor)
    return [each.by for each in told(actor.game, events.Automatic)]


@pytest.mark.parametrize(("square", "shoots"), [("F29", True), ("F30", False)])
def test_she_advances_and_shoots_at_a_walk_beyond_her_longest_gun(game, square, shoots):
    vex, _ = duel(game, square, kit=["stub_gun", "lasgun"])
    assert (last(vex, Step("shoot", TOWARD)) != "Vex has no clear shot.") == shoots


def test_a_named_target_out_of_range_is_refused_with_the_range(game):
    vex, grub = duel(game, "F30")
    assert last(vex, Step("shoot", TOWARD, target=grub.id)).startswith("That is 25.0 m away")


def test_with_no_gun_named_she_takes_the_best_that_spares_her_friends(game):
    kit = ["stub_gun", "lasgun", "hand_flamer"]
    vex, _, nix = duel(game, "F6", others={fighter(game, "Nix"): "F4"}, kit=kit)
    assert last(vex, Step("shoot")).gun == "lasgun:0"
    assert last(vex, Step("shoot", means="stub_gun:0")).gun == "stub_gun:0"
    assert last(vex, Step("shoot", reckless=True)).gun == "hand_flamer:0"
    nix.change(at=parse("A1"))
    assert last(vex, Step("shoot")).gun == "hand_flamer:0"


def test_smoke_falls_on_a_friend_only_when_it_is_asked_for(game):
    vex, *_ = duel(game, "F5", others={fighter(game, "Nix"): "G5"}, kit=["smoke"])
    assert last(vex, Step("shoot", means="smoke:0")).gun == "smoke:0"
    assert last(vex, Step("shoot")) == "Vex has no clear shot."


def test_she_fires_at_the_fallen_only_when_nobody_is_up(game):
    vex, grub, rat = duel(game, others={foe(game, "Rat", body=DOWN): "F5"}, signs={"F8": "#"})
    assert last(vex, Step("shoot")) == "Vex has no clear shot."
    grub.change(body=OUT)
    assert last(vex, Step("shoot")).target == rat.id


def test_she_weighs_shots_at_the_ten_nearest(game):
    crowd = {foe(game, f"Foe {row}"): f"A{row}" for row in range(2, 10)}
    others = {foe(game, "Boss", "leader"): "F12", foe(game, "Eleventh"): "F20"}
    vex, _, boss, eleventh, *_ = duel(game, "F4", others=others | crowd)
    assert last(vex, Step("shoot")).target == boss.id
    eleventh.change(at=parse("G3"))
    assert last(vex, Step("shoot")).target != boss.id


@pytest.mark.parametrize(("target", "charged"), [("nearest", "Grub"), ("best", "Rat")])
def test_she_charges_the_nearest_or_the_weakest_in_reach(game, target, charged):
    vex, *_ = duel(game, "F3", others={foe(game, "Rat", "juve"): "O1"})
    assert game.named(last(vex, Step("charge", target=target)).target) == charged


def test_in_a_combat_she_fights_her_foe_and_cannot_wait(game):
    vex, grub, rat = duel(game, "G2", others={foe(game, "Rat", "juve"): "E1"})
    engage(game, vex, grub)
    assert last(vex, Step("charge")).target == grub.id
    assert "locked in combat" in last(vex, Step("charge", target=rat.id))
    assert last(vex, Step()) == "Vex is fighting hand to hand."


def test_a_power_finds_its_own_target_unless_one_is_named(game):
    powers = ["blur", "foresight", "firebolt"]
    vex, grub, nix = duel(game, others={fighter(game, "Nix"): "G1"}, role="psyker", skills=powers)
    assert [last(vex, Step("power", means=key)).target for key in powers] == [vex.id, vex.id, grub.id]
    assert last(vex, Step("power", target=nix.id, means="foresight")).target == nix.id
    assert last(vex, Step("power", target=grub.id, means="blur")).target == vex.id


@pytest.mark.parametrize(
    ("skills", "signs", "hidden", "hides"),
    [
        (["ambush"], {"F2": "o"}, False, True),
        (["ambush"], {"F2": "o"}, True, False),
        (["ambush"], {}, False, False),
        ([], {"F2": "o"}, False, False),
    ],
)
def test_with_ambush_and_cover_she_hides_as_she_goes_on_overwatch(game, skills, signs, hidden, hides):
    vex, grub = duel(game, signs=signs, skills=skills)
    vex.change(hidden=hidden)
    watch = last(vex, Step("overwatch", target=grub.id))
    assert (watch.hide, watch.quarry) == (hides, grub.id)


def test_a_medi_pack_goes_to_the_friend_who_is_named(game):
    vex, _, nix = duel(game, others={fighter(game, "Nix", body=DOWN): "G1"}, kit=["medi_pack"])
    assert last(vex, Step("use", target=nix.id)) == fighter_actions.Use(vex.id, nix.id)


@pytest.mark.parametrize(("skills", "goal"), [([], "F5"), (["leap"], "F11")])
def test_a_move_is_settled_in_advance_unless_a_leap_may_lengthen_it(game, skills, goal):
    vex, _ = duel(game, "A20", skills=skills)
    move, _ = steps.actions_for(vex, Step(goal=Goal("square", parse("F11"))))
    assert name(move.goal.square) == goal


def test_in_freeform_she_takes_partial_cover_once_and_leaves_it_to_advance(game):
    battle(game, vex := fighter(game), foe(game))
    [vex] = actors(game, vex)
    assert steps.actions_for(vex, Step(goal=COVER))[0].stance == Stance("partial")
    vex.change(stance=Stance("heavy"))
    assert steps.actions_for(vex, Step(goal=COVER)) == [fighter_actions.Wait(vex.id)]
    assert steps.actions_for(vex, Step(goal=TOWARD))[0].stance == Stance("none")


@pytest.mark.parametrize(
    ("step", "quarry", "holds"),
    [
        (Step(goal=TOWARD), None, True),
        (Step(goal=TOWARD), {}, True),
        (Step(goal=TOWARD), {"hidden": True}, False),
        (Step(goal=TOWARD), {"body": OUT}, False),
        (Step(goal=Goal("away")), None, False),
        (Step(goal=Goal("away")), {}, False),
        (Step("shoot", TOWARD), None, False),
        (Step("shoot"), None, False),
    ],
)
def test_only_an_advance_that_gets_nowhere_has_her_hold_her_ground(game, step, quarry, holds):
    vex, grub, _ = duel(game, signs=BOXED_IN, others={foe(game, "Rat"): "A20"})
    if quarry is not None:
        grub.change(**quarry)
        step = replace(step, goal=replace(step.goal, fighter=grub.id))
    assert (play(vex, step), vex.state.setback is None) == (["plan"] if holds else [], holds)


def test_autopilot_takes_over_from_a_plan_that_fails(game):
    vex, _ = duel(game)
    vex.change(autopilot=True)
    assert play(vex, Step("hide")) == ["autopilot"]
    assert (vex.state.acted, vex.state.setback) == (1, None)


def test_the_clock_plays_a_plan_that_has_lapsed(game):
    assert play(duel(game)[0], lapsed=True) == ["clock"]


@pytest.mark.parametrize(
    ("facts", "automatic"), [({}, True), ({"skills": ["leap"]}, False), ({"skills": ["firebolt"]}, False)]
)
def test_on_a_map_a_combat_goes_on_by_itself_unless_she_has_a_choice(game, facts, automatic):
    vex, grub = duel(game, "F2", **facts)
    assert not plans.is_automatic(vex)
    engage(game, vex, grub)
    assert plans.is_automatic(vex) == automatic
    assert not automatic or (play(vex), len(told(game, events.Fought))) == (["default"], 1)


@pytest.mark.parametrize(
    ("rounds", "repeating", "left", "heard"), [(1, False, None, 0), (2, False, 1, 0), (3, True, 2, 1)]
)
def test_a_plan_counts_down_and_playing_it_again_counts_as_an_order(game, rounds, repeating, left, heard):
    vex, _ = duel(game)
    play(vex, Step(), rounds=rounds, repeating=repeating)
    assert vex.state.plan == (left and Plan((Step(),), rounds=left, repeating=True))
    assert vex.battle.last_order_round == heard


def test_news_stops_only_the_repeating_plans_of_the_same_player(game):
    ally = change(game, fighter(game, "Ally"), player=member(game).id)
    others = {fighter(game, "Nix"): "A1", fighter(game, "New"): "B1", ally: "C1", foe(game, "Rat"): "A20"}
    vex, grub, nix, new, ally, rat = duel(game, others=others)
    for each in (vex, grub, nix, new, ally):
        plans.give(each, Plan((Step(),), rounds=2, repeating=each != new))
    rat.change(body=DOWN)
    assert play(vex) == []
    assert [each.state.plan is None for each in (vex, nix, new, ally, grub)] == [
        True,
        True,
        False,
        False,
        False,
    ]


def test_a_move_that_a_combat_rules_out_asks_her_player(game):
    vex, grub = duel(game, "F2", skills=["firebolt"])
    engage(game, vex, grub)
    assert play(vex, Step(goal=Goal("square", parse("A1")))) == []
    assert "can't move" in vex.state.setback.reasons[0]
