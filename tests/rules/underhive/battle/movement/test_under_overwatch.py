import pytest

from rules.underhive.battle.state import events
from rules.underhive.battle.state.orders import StandingOrders
from rules.underhive.battle.state.records import Stance
from rules.underhive.battle.turn.fighter_actions import Fight, GoOnOverwatch, Move
from tests.rules.underhive.battle.maps import arena, at, do, need, next_round, run, walk
from tests.rules.underhive.builders import battle, body, combatant, fighter, foe, told, up


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun"])


@pytest.fixture
def grub(game):
    return foe(game, kit=["autogun", "frag"])


def test_overwatch_fires_partway_through_a_move_and_stops_it(game, vex, grub):
    arena(game, {vex: "E1", grub: "A10"}, {"A9:C9": "#", "G9:J9": "#"})
    do(game, GoOnOverwatch(vex.id, "south"))
    do(game, run(grub, "I10"), Hit=4, Wound=1)
    assert at(game, grub) in ("D10", "E10", "F10")
    assert (need(game, "Hit"), body(game, grub).marks, combatant(game, vex).watch) == (
        "4+",
        ("pinned",),
        None,
    )


def test_a_missed_mover_goes_on(game, vex, grub):
    arena(game, {vex: "E1", grub: "A10"})
    do(game, GoOnOverwatch(vex.id, "south"))
    do(game, run(grub, "I10"), Hit=2)
    assert at(game, grub) == "I10"


def test_overwatch_sees_nothing_outside_its_cone_and_lapses_with_her_next_turn(game, vex, grub):
    arena(game, {vex: "E1", grub: "A10"})
    do(game, GoOnOverwatch(vex.id, "east"))
    do(game, run(grub, "I10"))
    next_round(game)
    assert combatant(game, vex).watch is None


def test_overwatch_can_stop_a_charge(game, vex, grub):
    arena(game, {vex: "E1", grub: "E9"})
    do(game, GoOnOverwatch(vex.id))
    do(game, Fight(grub.id, vex.id), Hit=5, Wound=1)
    assert not told(game, events.Fought)


@pytest.mark.parametrize(
    ("order", "square", "fires"),
    [
        ("anyone", "E20", True),
        ("short range", "E20", False),
        ("short range", "E14", True),
        ("chargers", "E14", False),
    ],
)
def test_a_standing_order_picks_the_overwatch_target(game, vex, grub, order, square, fires):
    game.put(StandingOrders(game.new_id(), vex.player, overwatch=order))
    arena(game, {vex: "E1", grub: square})
    do(game, GoOnOverwatch(vex.id))
    do(game, walk(grub, "E2"), 2)
    assert bool(told(game, events.OpenedFire)) == fires


def test_she_can_wait_for_one_foe(game, vex, grub):
    skiv = foe(game, "Skiv")
    arena(game, {vex: "E1", grub: "E12", skiv: "G12"})
    do(game, GoOnOverwatch(vex.id, quarry=skiv.id))
    do(game, run(grub, "E8"))
    do(game, run(skiv, "G8"), Hit=2)


@pytest.mark.parametrize("deed", [lambda grub, vex: Move(grub, "walk", Stance()), Fight])
def test_in_freeform_overwatch_fires_at_whoever_moves_or_charges(game, vex, grub, deed):
    battle(game, vex, grub, foe(game, "Lookout"))
    do(game, GoOnOverwatch(vex.id))
    do(game, deed(grub.id, vex.id), Hit=4, Wound=1)
    assert (body(game, grub).marks, up(game)) == (("pinned",), ["Lookout"])
