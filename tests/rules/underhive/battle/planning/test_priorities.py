"""The steps that autopilot and the clock give a fighter, before any square is scored."""

from dataclasses import replace

import pytest

from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.planning import autopilot, bursts
from rules.underhive.battle.state.actors import update
from rules.underhive.battle.state.orders import Goal, Step
from rules.underhive.battle.state.records import Objective
from rules.underhive.battle.turn.fighter_actions import Fire, Wait
from rules.underhive.records import Body
from tests.rules.underhive.battle.maps import battle_of
from tests.rules.underhive.battle.planning.scenes import DOWN, actors, alone, engage
from tests.rules.underhive.builders import battle, fighter, foe

COVER, HOME = Goal("cover"), Goal("home")
FIGHT = Step("charge", target="nearest")
FREEFORM = [Step("shoot", COVER), Step("shoot"), Step("charge"), Step(goal=COVER), Step()]


def freeform(game, *fighters, **facts):
    battle(game, *fighters, **facts)
    return actors(game, *fighters)


def test_in_freeform_she_shoots_from_cover_or_else_does_what_she_can(game):
    vex, _ = freeform(game, fighter(game), foe(game))
    assert autopilot.choose(vex) == FREEFORM


def test_in_a_combat_she_fights_on(game):
    vex, grub = freeform(game, fighter(game), foe(game))
    engage(game, vex, grub)
    assert autopilot.choose(vex) == autopilot.cautious(vex) == [FIGHT]


def test_a_daemon_goes_straight_for_the_nearest(game):
    daemon, grub = freeform(game, fighter(game), foe(game))
    daemon.change(summoner=grub.id)
    assert autopilot.choose(daemon) == [FIGHT, Step(goal=Goal("toward"), run=True), Step()]


@pytest.mark.parametrize(("hidden", "searches"), [(False, False), (True, True)])
def test_she_searches_once_only_the_fallen_are_in_view(game, hidden, searches):
    vex, grub, _ = freeform(game, fighter(game), foe(game), foe(game, "Rat", body=DOWN))
    grub.change(hidden=hidden)
    assert (autopilot.choose(vex)[0] == Step("search")) == searches


@pytest.mark.parametrize(
    ("role", "body", "followers", "hidden", "first"),
    [
        ("leader", Body(flesh_wounds=1), 3, False, Step("hide")),
        ("leader", Body(wounds_lost=1), 3, False, Step("hide")),
        ("leader", Body(flesh_wounds=1), 3, True, Step()),
        ("leader", Body(flesh_wounds=1), 2, False, FREEFORM[0]),
        ("ganger", Body(flesh_wounds=1), 3, False, FREEFORM[0]),
    ],
)
def test_only_a_hurt_leader_with_three_followers_lies_low(game, role, body, followers, hidden, first):
    others = [fighter(game, f"Friend {number}") for number in range(followers)]
    boss, *_ = freeform(game, fighter(game, "Boss", role, body=body), *others, foe(game))
    boss.change(hidden=hidden)
    assert autopilot.choose(boss)[0] == first


def test_a_psyker_starts_with_her_one_best_power(game):
    witch = fighter(game, "Witch", "psyker", skills=["mind_spike", "firebolt"])
    witch, grub = freeform(game, witch, foe(game))
    assert autopilot.choose(witch) == [
        Step("power", target=grub.id, means="firebolt", finish=True),
        *FREEFORM,
    ]


@pytest.mark.parametrize(
    ("make", "body", "square", "treats"),
    [
        (fighter, DOWN, "A6", True),
        (fighter, DOWN, "B6", False),
        (fighter, Body(), "A2", False),
        (foe, DOWN, "A2", False),
    ],
)
def test_a_medic_goes_to_a_fallen_friend_whom_a_walk_would_reach(game, make, body, square, treats):
    where = {fighter(game, kit=["medi_pack"]): "A1", foe(game): "Z28", make(game, "Nix", body=body): square}
    vex, _, nix = alone(game, where)
    assert (autopilot.choose(vex)[0] == Step("use", Goal("toward", fighter=nix.id), target=nix.id)) == treats


def test_a_raider_takes_the_loot_and_then_leaves_with_it(game):
    loot = Objective("loot", parse("A9"))
    vex, _ = alone(game, {fighter(game): "A5", foe(game): "Z28"}, scenario="hit_and_run", objectives=(loot,))
    assert autopilot.choose(vex)[0] == Step("use", Goal("objective"))
    update(game, battle_of(game).id, objectives=(Objective("loot", holder=vex.id),))
    assert autopilot.choose(vex)[:2] == [Step("flee", HOME), Step(goal=HOME, run=True)]


def test_a_scavenger_stays_for_more(game):
    vex = fighter(game)
    loot = Objective("loot", holder=vex.id), Objective("loot")
    vex, _ = freeform(game, vex, foe(game), scenario="scavengers", objectives=loot)
    assert autopilot.choose(vex) == [Step("use"), *FREEFORM]


def test_on_a_map_she_has_three_choices_and_can_always_wait(game):
    vex, _ = alone(game, {fighter(game, kit=["lasgun"]): "A1", foe(game): "A8"})
    *choices, last = autopilot.choose(vex)
    assert (len(choices), last) == (3, Step())


def test_the_clock_fires_nothing_that_could_burst_or_is_used_up(game):
    vex, _ = freeform(game, fighter(game, kit=["stub_gun", "dum_dums", "krak"]), foe(game))
    assert [step.means for step in autopilot.cautious(vex) if step.means] == ["stub_gun:0"]


@pytest.mark.parametrize(
    ("others", "signs", "shared"),
    [
        ({"J20": Body()}, {}, ["J20"]),
        ({"J21": Body()}, {}, []),
        ({"G20": DOWN}, {}, []),
        ({"J20": Body()}, {"I18:K19": "#"}, []),
        ({"G20": Body(), "H20": Body(), "I20": Body()}, {}, ["G20", "H20"]),
    ],
)
def test_a_burst_of_two_dice_takes_in_two_more_foes_in_sight_within_4_m(game, others, signs, shared):
    beside = {foe(game, at, body=body): at for at, body in others.items()}
    where = {fighter(game, "Gunner", "heavy", kit=["heavy_stubber"]): "F1", foe(game): "F20"}
    gunner, grub, *_ = alone(game, where | beside, signs)
    [shot] = bursts.spread(gunner, [Fire(gunner.id, grub.id)])
    assert (shot.target, [game.named(id) for id in shot.area]) == (grub.id, shared)


def test_nothing_but_a_burst_at_a_fighter_is_shared(game):
    gunner = fighter(game, "Gunner", "heavy", kit=["heavy_stubber", "lasgun"])
    gunner, grub, _ = alone(game, {gunner: "F1", foe(game): "F20", foe(game, "Rat"): "G20"})
    burst = Fire(gunner.id, grub.id)
    for chosen in (
        [Wait(gunner.id)],
        [replace(burst, gun="lasgun:0"), Wait(gunner.id)],
        [replace(burst, square=parse("F20"))],
    ):
        assert bursts.spread(gunner, chosen) == chosen
