"""Who takes part in a battle, and who joins it later."""

from dataclasses import replace

import pytest

from rules.underhive.battle.setup import starting
from rules.underhive.battle.setup.staging import Setup
from rules.underhive.battle.setup.starting import Reinforced
from rules.underhive.sector.records import Orders, Turn
from tests.rules.underhive.battle.actors import refused
from tests.rules.underhive.battle.maps import arena, at, loaded
from tests.rules.underhive.battle.scenarios.staged import begin
from tests.rules.underhive.builders import battle, change, combatant, fighter, foe, gang, now, told, up


def give_orders(game, who, **facts):
    turn = game.put(Turn(game.new_id(), 3, "action", 0))
    return game.put(Orders(game.new_id(), turn.id, who.gang, **facts))


def test_the_leader_of_an_absent_gang_takes_no_part(game):
    boss, vex = fighter(game, "Boss", "leader"), fighter(game)
    assert starting.why_not(game, boss) is None
    orders = give_orders(game, boss)
    assert starting.why_not(game, boss) is None
    change(game, orders, absence="joyride")
    assert ("is absent" in starting.why_not(game, boss), starting.why_not(game, vex)) == (True, None)


def test_a_gang_with_nobody_fit_is_refused(game):
    fighter(game, bail=50)
    with refused("Wildcats has nobody who is fit"):
        starting.line_up(game, [gang(game)], [foe(game)])


def test_only_a_purge_can_be_fought_by_one_gang(game):
    vex = fighter(game)
    assert starting.line_up(game, [gang(game)], [], Setup("purge")) == [vex]
    with refused("needs two gangs"):
        starting.line_up(game, [gang(game)], [])


def test_a_battle_holds_120_fighters(game):
    crowd = [foe(game), *[fighter(game)] * 119]
    assert starting.line_up(game, [], crowd) == crowd
    with refused("up to 120 fighters"):
        starting.line_up(game, [], [*crowd, fighter(game, "Nix")])


def test_nobody_joins_a_battle_of_120(game):
    vex = fighter(game)
    fight = battle(game, vex, foe(game))
    with loaded(game, Initiative=1):
        starting.reinforce(game, replace(fight, order=(vex.id,) * 119), [fighter(game, "Nix")], None)
    with refused("up to 120 fighters"):
        starting.reinforce(game, replace(fight, order=(vex.id,) * 120), [fighter(game, "Mara")], None)


@pytest.mark.parametrize(("given", "name"), [("", "Wildcats v Sump Dogs"), ("Brawl", "Brawl")])
def test_a_battle_opens_a_scene_and_is_named_for_its_gangs_unless_it_is_given_a_name(game, given, name):
    with loaded(game, Initiative=(6, 1)):
        fight = starting.start(game, [fighter(game), foe(game)], given)
    assert (fight.name, fight.turn, fight.turn_hours, game.new_scenes) == (name, None, 48, [fight.scene])
    assert (fight.over, fight.round, up(game)) == (False, 1, ["Vex"])


@pytest.mark.parametrize("forewarned", [True, False])
def test_a_forewarned_gang_adds_one_to_its_ammo_rolls_for_one_battle(game, forewarned):
    vex, grub = fighter(game), foe(game)
    orders = give_orders(game, vex, forewarned=forewarned)
    fight = begin(game, [vex, grub], "gang_fight", "")
    assert (fight.turn, fight.ammo_bonus) == (3, {vex.gang: 1} if forewarned else {})
    assert not now(game, orders).forewarned


def test_a_battle_on_autopilot_is_over_as_it_starts(game):
    with loaded(game, 6, Initiative=(6, 1)):
        fight = starting.start(game, [fighter(game, kit=["lasgun"]), foe(game)], setup=Setup(autopilot=True))
    assert (fight.over, fight.winner) == (True, gang(game).id)


def test_one_who_joins_comes_in_by_the_edge_of_the_side_that_she_joins(game):
    vex, grub = fighter(game), foe(game)
    fight = arena(game, {vex: "A1", grub: "A20"})
    nix, scum = fighter(game, "Nix"), fighter(game, "Scum", of=gang(game, "Strays"))
    with loaded(game, Initiative=(1, 2)):
        starting.reinforce(game, fight, [nix], None)
        starting.reinforce(game, now(game, fight), [scum], grub.gang)
    assert [each.fighters for each in told(game, Reinforced)] == [
        ((nix.id, vex.gang),),
        ((scum.id, grub.gang),),
    ]
    assert [(combatant(game, each).side, at(game, each)) for each in (nix, scum)] == [
        (vex.gang, "O4"),
        (grub.gang, "O27"),
    ]


def test_a_captive_can_neither_start_a_battle_nor_join_one(game):
    nix = fighter(game, "Nix", status="captive")
    fight = battle(game, fighter(game), foe(game))
    with refused("Nix is a captive, and can't fight"):
        starting.line_up(game, [], [nix])
    with refused("Nix is a captive, and can't join"):
        starting.reinforce(game, fight, [nix], None)
