"""Standing orders."""

import pytest

from rules.underhive import injuries
from rules.underhive.battle.rounds import aftermath
from rules.underhive.battle.state.orders import StandingOrders
from rules.underhive.battle.state.records import Body
from rules.underhive.battle.turn.fighter_actions import Fight, Wait
from tests.rules.underhive.battle.maps import arena, battle_of, do, loaded, put, rolls
from tests.rules.underhive.builders import asked, fighter, foe, told


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun"])


@pytest.fixture
def grub(game):
    return foe(game, kit=["autogun"])


@pytest.mark.parametrize(
    ("order", "parried"), [(None, True), ("5 or more", True), ("6 only", False), ("never", False)]
)
def test_a_standing_order_says_which_dice_to_parry(game, vex, order, parried):
    grub = foe(game, kit=["sword"])
    game.put(StandingOrders(game.new_id(), grub.player, parry=order))
    arena(game, {vex: "A1", fighter(game, "Waiting"): "C1", grub: "A5"})
    do(game, Fight(vex.id, grub.id), 1, Attack=5)
    assert bool(rolls(game, "Attack parried")) == parried


def test_a_fighters_own_standing_order_beats_her_players(game, vex):
    grub = foe(game, kit=["sword"])
    game.put(StandingOrders(game.new_id(), grub.player, parry="never"))
    game.put(StandingOrders(game.new_id(), grub.id, parry="4 or more"))
    arena(game, {vex: "A1", fighter(game, "Waiting"): "C1", grub: "A5"})
    do(game, Fight(vex.id, grub.id), 1, Attack=5)
    assert rolls(game, "Attack parried")


@pytest.mark.parametrize(
    ("order", "roll", "fate"),
    [
        ("never", (5, 5), "recovery"),
        ("capture", (5, 5), "captured"),
        ("harshest", (2, 2), "dead"),
        ("kindest", (6, 4), "survives"),
    ],
)
def test_a_standing_order_settles_the_injury_shift(game, vex, grub, order, roll, fate):
    game.put(StandingOrders(game.new_id(), vex.player, shift=order))
    arena(game, {vex: "A1", grub: "A9"})
    put(game, grub, body=Body("out"), victor=vex.id)
    with loaded(game, 1, Serious_injury=roll, Shift=2):
        aftermath.finish(game, battle_of(game), None)
    assert (told(game, injuries.FateDecided)[0].fate, asked(game)) == (fate, [])


@pytest.mark.parametrize(
    ("order", "over"), [("never", False), ("a quarter", True), ("half", False), ("leader down", True)]
)
def test_a_standing_order_says_when_to_bottle_out(game, vex, grub, order, over):
    boss = foe(game, "Boss", "leader")
    game.put(StandingOrders(game.new_id(), grub.player, bottle=order))
    arena(game, {vex: "A1", grub: "A9", boss: "F9", foe(game, "Skiv"): "K9"}, turn=1)
    put(game, boss, body=Body("out"))
    do(game, Wait(vex.id), 1)
    assert battle_of(game).over == over
