import pytest

from rules.dice import RandomDice
from rules.underhive.battle.field.liquids import River
from rules.underhive.battle.planning import autopilot
from rules.underhive.battle.rounds import flow
from rules.underhive.battle.state import events
from rules.underhive.battle.state.actors import Actor
from tests.rules.underhive.battle.maps import arena, battle_of
from tests.rules.underhive.builders import fighter, foe, told


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun"])


@pytest.fixture
def grub(game):
    return foe(game, kit=["autogun"])


def first_choice(game, who):
    return autopilot.choose(Actor(game, who.id))[0]


def test_autopilot_steps_into_cover_to_shoot(game, vex, grub):
    arena(game, {vex: "F2", grub: "H13"}, {"H4": "X"})
    step = first_choice(game, vex)
    assert (step.act, step.goal.square) == ("shoot", (7, 2))


def test_autopilot_shoots_whom_it_is_likeliest_to_take_down(game, vex, grub):
    skiv = foe(game, "Skiv", kit=["autogun"])
    arena(game, {vex: "F1", grub: "F10", skiv: "K11"}, {"E9:G9": "X"})
    assert first_choice(game, vex).target == skiv.id


def test_autopilot_throws_no_grenade_at_a_friend(game, grub):
    vex = fighter(game, kit=["frag"])
    arena(game, {vex: "F1", fighter(game, "Friend"): "G5", grub: "F5"})
    assert all(step.act != "shoot" for step in autopilot.choose(Actor(game, vex.id)))


def test_autopilot_stands_back_from_a_deadly_river(game, vex, grub):
    arena(game, {vex: "F9", grub: "F16"}, {"A10:AD13": "~"}, river=River("chemical"))
    assert first_choice(game, vex).goal.square[1] < 8


def test_autopilot_settles_a_battle_in_one_digest(game, vex, grub):
    arena(game, {vex: "F1", grub: "F14"}, turn=1)
    game.dice = game.hidden_dice = RandomDice(3)
    flow.settle(game, battle_of(game))
    assert battle_of(game).over
    assert len(told(game, events.Digest)) == 1
