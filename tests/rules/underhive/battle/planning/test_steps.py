"""Which steps a plan may have, what each becomes, and what is listed for a turn (docs/battles.md)."""

import pytest

from rules.errors import Refusal
from rules.underhive.battle.combat import weapons
from rules.underhive.battle.field.squares import name, parse
from rules.underhive.battle.movement import routes
from rules.underhive.battle.planning import autopilot, steps, tactics
from rules.underhive.battle.state import positions
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.orders import Goal, Plan, Step
from rules.underhive.battle.turn import legal_actions
from rules.underhive.records import Body
from tests.rules.underhive.battle.maps import arena, put
from tests.rules.underhive.builders import face_off, fighter, foe

COVER, TOWARD = Goal("cover"), Goal("toward")


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun"])


@pytest.fixture
def grub(game):
    return foe(game, kit=["lasgun"])


def to(square):
    return Goal("square", parse(square))


def played(game, who, step):
    """Return the kinds of action that a step becomes, or the reason why it can't be played."""
    try:
        steps.require_possible(Actor(game, who.id), step)
        return " ".join(type(each).__name__ for each in steps.actions_for(Actor(game, who.id), step))
    except Refusal as refusal:
        return str(refusal)


def test_what_each_step_becomes_on_a_map(game, vex, grub):
    arena(game, {vex: "F1", grub: "F12"}, {"F2": "o"})
    table = {
        Step(): "Wait",
        Step("hide"): "Hide",
        Step("overwatch", target=grub.id): "GoOnOverwatch",
        Step("flee"): "Flee",
        Step("flee", to("H2")): "Move Flee",
        Step("flee", to("H3")): "Vex can't reach the edge this turn.",
        Step("shoot", TOWARD): "Move Fire",
        Step("shoot", to("F1")): "Fire",
        Step(goal=to("F1")): "Wait",
        Step(goal=TOWARD, run=True): "Move Wait",
        Step("shoot", range=5): "The map settles the range",
        Step("search"): "On a map",
        Step(goal=to("A31")): "A31 is off the field",
        Step("hide", COVER): "That takes a whole turn",
        Step("overwatch", COVER): "That takes a whole turn",
        Step("shoot", COVER, run=True): "Running ends",
        Step("use", COVER, run=True): "Running ends",
        Step("power", means="dodge"): "Vex doesn't know that power",
    }
    for step, start in table.items():
        found = played(game, vex, step)
        assert found == start or (
            found.startswith(start) and start.split()[0] not in ("Move", "Wait", "Fire")
        )


def test_what_each_step_becomes_in_freeform(game, vex, grub):
    face_off(game, vex, grub)
    assert played(game, vex, Step("shoot", COVER, range=20)) == "Move Fire"
    assert played(game, vex, Step("charge", range=3)) == "Fight"
    assert "no map" in played(game, vex, Step(goal=to("A1")))
    assert "no map" in played(game, vex, Step("shoot", square=(0, 0)))
    assert "Nobody is hiding" in played(game, vex, Step("search"))
    put(game, grub, hidden=True)
    assert played(game, vex, Step("search")) == played(game, vex, Step("search", target=grub.id)) == "Search"


@pytest.mark.parametrize(
    ("skill", "step"),
    [("dive", Step("hide", COVER, run=True)), ("hip_shooting", Step("shoot", COVER, run=True))],
)
def test_a_skill_lets_her_run_first(game, grub, skill, step):
    vex = fighter(game, kit=["lasgun"], skills=[skill])
    arena(game, {vex: "F1", grub: "F14"}, {"F7": "o"})
    assert played(game, vex, step).startswith("Move ")


@pytest.mark.parametrize(("target", "shot"), [("nearest", "Grub"), ("best", "Skiv")])
def test_a_shot_goes_to_the_nearest_or_the_likeliest_and_not_to_the_fallen(game, vex, grub, target, shot):
    fallen = foe(game, "Fallen", body=Body("down", 1))
    arena(game, {vex: "F1", grub: "F6", foe(game, "Skiv"): "L4", fallen: "C1"}, {"F5": "X"})
    [fire] = steps.actions_for(Actor(game, vex.id), Step("shoot", target=target))
    assert game.named(fire.target) == shot
    assert played(game, vex, Step("shoot", target=fallen.id)) == "Fallen is Down already."
    assert played(game, vex, Step("shoot", target=fallen.id, finish=True)) == "Fire"


def test_a_planned_grenade_spares_a_friend_unless_her_player_agrees(game, grub):
    vex = fighter(game, kit=["frag"], strength=5)
    arena(game, {vex: "F1", fighter(game, "Nix"): "G6", grub: "F6"})
    assert played(game, vex, Step("shoot", target=grub.id, means="frag:0")) == "Vex would hit Nix."
    assert played(game, vex, Step("shoot", square=parse("F6"))) == "Vex would hit Nix."
    assert played(game, vex, Step("shoot", means="frag:0", reckless=True)) == "Fire"


def test_an_advance_steers_a_crawl_only_in_a_plan_that_does_not_attack():
    moves = Step(goal=TOWARD), Step(goal=COVER), Step()
    assert (Plan(moves).crawls, Plan((Step("shoot"), *moves)).crawls) == ([TOWARD, COVER], [COVER])
    assert (Plan(moves).holds_still, Plan(moves[::-1]).holds_still) == (False, True)


@pytest.mark.parametrize(
    ("signs", "goal", "end"),
    [
        ({}, TOWARD, "F14"),
        ({}, Goal("away"), "F2"),
        ({"H6": "#"}, to("H6"), "G6"),
        ({"H6": "~"}, to("H6"), "H6"),
        ({"F8": "o", "C7": "X"}, COVER, "C6"),
        ({"F8": "o", "V7": "X"}, COVER, "F7"),
        ({"A9:AD9": "#"}, to("F12"), "F8"),
    ],
)
def test_where_a_way_from_f6_ends(game, vex, grub, signs, goal, end):
    arena(game, {vex: "F6", grub: "F15"}, signs)
    put(game, next(each for each in game.all(type(vex)) if each.name == "Lookout"), body=Body("out"))
    way = routes.find(Actor(game, vex.id), goal, 4)
    assert name(way[-1][0]) == end


def test_the_way_leads_through_a_friend_and_round_a_standing_foe(game, vex, grub):
    arena(game, {vex: "F6", fighter(game, "Nix"): "G6", grub: "F7"})
    ways = [routes.find(Actor(game, vex.id), to(end), 4) for end in ("H6", "F8")]
    assert [way[-1][1] for way in ways] == [2, 3]
    assert routes.RouteFinder(Actor(game, vex.id)).cut(ways[0], 1) == []


def test_the_ranges_and_moves_that_freeform_lists(game, vex, grub):
    face_off(game, vex, grub)
    actor = Actor(game, vex.id)
    [gun] = legal_actions.means(actor)
    assert legal_actions.bands(actor, gun) == [(0, 12, None), (12, 24, 24)]
    moves = {(each.gait, each.stance.cover) for each in legal_actions.legal(legal_actions.moves(actor))}
    assert moves >= {(gait, cover) for gait in ("walk", "run") for cover in ("none", "partial", "heavy")}
    assert (legal_actions.has_turn(actor), legal_actions.can_move(actor)) == (True, True)
    assert not legal_actions.has_turn(Actor(game, grub.id))
    put(game, vex, body=Body("down", 1))
    assert (legal_actions.means(Actor(game, vex.id)), legal_actions.can_move(Actor(game, vex.id))) == (
        [],
        False,
    )


def test_a_shot_is_worth_more_at_a_big_gun_or_a_leader_and_less_at_the_pinned_or_fallen(game, vex, grub):
    others = [
        foe(game, "Fallen", body=Body("down", 1)),
        foe(game, "Pinned", body=Body("up", 0, 0, ("pinned",))),
        grub,
        foe(game, "Boss", "leader"),
        foe(game, "Gunner", kit=["heavy_stubber"]),
    ]
    face_off(game, vex, *others)
    actor = Actor(game, vex.id)
    [gun], targets = weapons.ready(actor), [Actor(game, each.id) for each in others]
    worths = [tactics.shot_worth(actor, gun, each, positions.situation(each, range=5)) for each in targets]
    assert worths == sorted(set(worths))
    assert worths[0] > 0


def test_equals_have_the_same_chances_hand_to_hand_but_for_the_charge(game):
    vex, grub = fighter(game), foe(game)
    face_off(game, vex, grub)
    wins, loses = tactics.melee_chances(Actor(game, vex.id), Actor(game, grub.id), 3)
    assert tactics.melee_chances(Actor(game, grub.id), Actor(game, vex.id), 3) == (wins, loses)
    assert 0 < loses < wins < 1 - loses
    assert tactics.charge_worth(Actor(game, vex.id), Actor(game, grub.id)) == pytest.approx(wins - loses)


def test_a_cautious_fighter_stays_hidden_or_fires_from_cover_but_throws_no_grenade(game, grub):
    vex = fighter(game, kit=["lasgun", "frag", "flamer"])
    face_off(game, vex, grub)
    assert autopilot.cautious(Actor(game, vex.id)) == [
        Step("shoot", COVER, means="lasgun:0"),
        Step(goal=COVER),
        Step(),
    ]
    put(game, vex, hidden=True)
    assert autopilot.cautious(Actor(game, vex.id)) == [Step()]


@pytest.mark.parametrize(("there", "act", "runs"), [("F7", "charge", False), ("F25", "wait", True)])
def test_autopilot_with_no_gun_closes_in(game, grub, there, act, runs):
    vex = fighter(game, kit=["sword"])
    arena(game, {vex: "F1", grub: there})
    step = autopilot.choose(Actor(game, vex.id))[0]
    assert (step.act, step.run) == (act, runs)
    assert not runs or name(step.goal.square) == "F9"
