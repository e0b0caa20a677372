"""Ways round the rules, and ways to learn a secret, that a sharp player might try."""

import pytest

from rules.errors import Refusal
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.rounds import bottling, flow
from rules.underhive.battle.state import events
from rules.underhive.battle.state.orders import StandingOrders
from rules.underhive.battle.state.records import Body
from rules.underhive.battle.turn.fighter_actions import Fight, Flee, GoOnOverwatch, Invoke, Use, Wait
from tests.rules.underhive.battle.maps import (
    arena,
    battle_of,
    do,
    loaded,
    pass_until,
    public,
    put,
    rolls,
    walk,
)
from tests.rules.underhive.battle.scenarios.staged import begin, beside, credits
from tests.rules.underhive.builders import fighter, foe, new_game, now, told


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun"])


@pytest.fixture
def grub(game):
    return foe(game, kit=["autogun"])


def bottle(game, who):
    with loaded(game, 3):
        bottling.withdraw(game, battle_of(game), who.gang)
        flow.play_until_prompt(game, battle_of(game).id)


@pytest.fixture
def freed(game, vex, grub):
    captive = fighter(game, "Nix", status="captive", captor=grub.gang)
    begin(game, [grub, vex], "rescue")
    pass_until(game, vex, 1)
    beside(game, vex, "captive")
    do(game, Use(vex.id), 1)
    pass_until(game, captive, 1)
    return captive


def test_a_freed_captive_gets_away_only_by_her_own_edge(game, freed):
    with pytest.raises(Refusal, match="north edge"):
        do(game, Flee(freed.id), 1)


def test_rescuers_who_bottle_out_have_lost_though_the_captive_goes_with_them(game, grub, freed):
    bottle(game, freed)
    assert (battle_of(game).winner, now(game, freed).status) == (grub.gang, "active")


def test_a_gang_that_bottles_out_leaves_its_loot(game, vex, grub):
    begin(game, [vex, grub], "scavengers", Loot=1)
    beside(game, vex, "loot")
    do(game, Wait(vex.id))
    bottle(game, vex)
    assert (credits(game, vex), credits(game, grub)) == (0, 3 * 5)


def test_a_hidden_watcher_does_not_give_herself_away_by_seeing_a_hidden_foe():
    def story(square):
        game = new_game()
        vex, grub = fighter(game, kit=["lasgun"]), foe(game)
        game.put(StandingOrders(game.new_id(), vex.id, overwatch="hold fire"))
        walls = {"L1:L30": "#", "A2": "o", "T2": "o", "A20": "o", "G20": "o"}
        arena(game, {vex: square, grub: "B20"}, walls)
        put(game, vex, hidden=True)
        put(game, grub, hidden=True)
        do(game, GoOnOverwatch(vex.id))
        do(game, walk(grub, "F20"))
        return public(game)

    assert story("A1") == story("T1")


def test_a_fighter_who_gets_up_notices_whoever_has_crept_close(game, vex, grub):
    arena(game, {vex: "A1", grub: "B1"}, {"A2:B2": "o"})
    put(game, vex, hidden=True)
    put(game, grub, body=Body("down", 1))
    do(game, Wait(vex.id), Recovery=1)
    assert told(game, events.Revealed) == [events.Revealed(vex.id, grub.id, parse("A1"))]


def test_a_hidden_fighter_who_stands_up_to_terror_does_not_show_that_she_is_near(game, vex):
    arena(game, {foe(game, role="warp_beast"): "A8", vex: "A1"}, {"A2": "o"})
    put(game, vex, hidden=True)
    pass_until(game, vex, 1)
    assert rolls(game, "Leadership")
    assert not any(isinstance(event, events.Tested) for event, _ in public(game))


def test_screamers_do_not_tell_that_a_hidden_raider_has_moved(game, vex):
    begin(game, [vex, foe(game, "Sleeper"), foe(game, kit=["screamers"])], "raid", "")
    put(game, vex, hidden=True, gait="walk")
    do(game, Wait(vex.id), Screamers=5)
    assert not any(isinstance(event, events.Tested) for event, _ in public(game))


def test_overwatch_keeps_a_flamer_off_her_friends(game, grub):
    torch = fighter(game, "Torch", "heavy", kit=["flamer"])
    arena(game, {torch: "E1", grub: "E9", fighter(game, "Nix"): "E4"})
    do(game, GoOnOverwatch(torch.id))
    do(game, walk(grub, "E7"), 1)
    assert not told(game, events.OpenedFire)


@pytest.mark.parametrize("attack", ["blow", "power"])
def test_a_fight_or_a_power_that_strikes_raises_the_alarm(game, attack):
    witch, guard = fighter(game, role="psyker", skills=["firebolt"], ws=6), foe(game)
    begin(game, [witch, guard, foe(game, "Sleeper")], "raid", "")
    deed = Fight(witch.id, guard.id) if attack == "blow" else Invoke(witch.id, guard.id, power="firebolt")
    do(game, deed, 5, Power=(2, 3))
    assert told(game, events.AlarmRaised)[-1].how == "heard"
