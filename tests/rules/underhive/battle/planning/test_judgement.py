"""What makes autopilot an opponent: each test sets up a choice that a good player would find easy."""

import pytest

from rules.underhive.battle.field.squares import apart, parse
from rules.underhive.battle.planning import autopilot, plans
from rules.underhive.battle.state import events, positions
from rules.underhive.battle.state.actors import Actor, update
from rules.underhive.battle.state.orders import StandingOrders
from rules.underhive.battle.state.records import Objective, Stance
from rules.underhive.battle.turn.fighter_actions import Wait
from rules.underhive.records import Body
from tests.rules.underhive.battle.maps import arena, battle_of, do, loaded, put, walk
from tests.rules.underhive.builders import battle, combatant, fighter, foe, gang, new_game, told

DOWN = Body("down", wounds_lost=1)


def field(game, where, signs=(), barriers=(), **facts):
    """An arena without its onlookers."""
    arena(game, where, signs, barriers, **facts)
    for id in battle_of(game).order[len(where) :]:
        Actor(game, id).change(gone="fled")


def choice(game, who):
    return autopilot.choose(Actor(game, who.id))[0]


def take_turn(game, who, rest=3):
    put(game, who, autopilot=True)
    with loaded(game, rest):
        plans.play(Actor(game, who.id))


def stubber(game):
    return foe(game, "Stubber", "heavy", kit=["heavy_stubber"])


def test_she_hides_from_a_gun_that_she_cannot_answer(game):
    vex = fighter(game, kit=["autopistol"])
    field(game, {vex: "F2", stubber(game): "F28"}, {"F3": "o"})
    take_turn(game, vex)
    assert combatant(game, vex).hidden


def test_she_gives_up_hiding_when_the_battle_drags_on(game):
    vex = fighter(game, kit=["autopistol"])
    field(game, {vex: "F2", stubber(game): "F28"}, {"F3": "o"}, round=18)
    put(game, vex, hidden=True)
    assert choice(game, vex).goal.square[1] > 2


def test_she_meets_an_advance_with_overwatch(game):
    vex, grub = fighter(game, kit=["lasgun"]), foe(game, kit=["sword"])
    field(game, {vex: "F1", grub: "F30"}, {"F2": "X"})
    take_turn(game, vex)
    update(game, battle_of(game).id, up=(grub.id,))
    do(game, walk(grub, "F22", "run"), 3)
    assert [each.fighter for each in told(game, events.OpenedFire)] == [vex.id]


def test_caught_in_the_open_she_puts_smoke_between_herself_and_the_guns(game):
    vex, gun = fighter(game, kit=["autopistol", "smoke"]), stubber(game)
    field(game, {vex: "F2", gun: "F28"})
    take_turn(game, vex, 5)
    assert positions.line_of_fire(Actor(game, gun.id), Actor(game, vex.id)).smoke


def test_she_keeps_her_smoke_when_no_gun_bears_on_her(game):
    vex = fighter(game, kit=["autopistol", "smoke"])
    field(game, {vex: "F2", foe(game, kit=["sword"]): "F28"})
    assert all(step.means != "smoke:0" for step in autopilot.choose(Actor(game, vex.id)))


def test_a_gang_gathers_its_fire_on_the_big_gun_though_others_are_nearer(game):
    ours = {fighter(game, at, kit=["lasgun"]): at for at in ("B2", "H2", "N2")}
    gun, others = stubber(game), {foe(game, at, kit=["autogun"]): at for at in ("B20", "N20")}
    field(game, ours | others | {gun: "H23"})
    assert {choice(game, each).target for each in ours} == {gun.id}


def test_she_fires_on_the_gang_that_is_about_to_break(game):
    vex = fighter(game, kit=["lasgun"])
    fresh = fighter(game, "Fresh", of=gang(game, "Rust Saints"), kit=["autogun"])
    shaken = foe(game, kit=["autogun"])
    reserves = {fighter(game, at, of=gang(game, "Rust Saints")): at for at in ("AA30", "AB30", "AC30", "Z30")}
    field(game, {vex: "O2", fresh: "K21", shaken: "S22", foe(game, "Rat", body=DOWN): "A30"} | reserves)
    assert choice(game, vex).target == shaken.id


def test_she_shoots_the_foe_who_still_has_a_turn_to_lose(game):
    vex = fighter(game, kit=["lasgun"])
    pinned, ready = (
        foe(game, "Rat", kit=["autogun"], body=Body(marks=("pinned",))),
        foe(game, kit=["autogun"]),
    )
    field(game, {vex: "O2", pinned: "K21", ready: "S22"})
    assert choice(game, vex).target == ready.id


def test_she_shoots_the_foe_who_would_act_first(game):
    vex, first, last = (
        fighter(game, kit=["lasgun"]),
        foe(game, kit=["autogun"]),
        foe(game, "Rat", kit=["autogun"]),
    )
    field(game, {vex: "O2", first: "S22", last: "K21"})
    assert choice(game, vex).target == first.id


def test_she_shares_a_burst_between_foes_who_stand_together(game):
    gun, pair = stubber(game), {fighter(game): "F22", fighter(game, "Nix"): "I22"}
    field(game, {gun: "F2"} | pair)
    take_turn(game, gun)
    assert {each.victim for each in told(game, events.Struck)} == {each.id for each in pair}


def test_a_leader_stays_out_of_a_firefight_that_a_ganger_would_join():
    def act(role):
        game = new_game()
        who = fighter(game, "Vex", role, kit=["lasgun"], bs=3)
        foes = {foe(game, at, kit=["autogun"]): at for at in ("E22", "H22")}
        field(game, {who: "F2", fighter(game, "Nix"): "AD1"} | foes, {"F3": "o"})
        return choice(game, who).act

    assert (act("ganger"), act("leader")) == ("shoot", "hide")


@pytest.mark.parametrize(("flesh_wounds", "hides"), [(0, False), (1, True)])
def test_in_freeform_a_wounded_leader_lies_low(game, flesh_wounds, hides):
    boss = fighter(game, "Boss", "leader", kit=["lasgun"], body=Body(flesh_wounds=flesh_wounds))
    battle(game, boss, *(fighter(game, name) for name in "ABC"), foe(game))
    put(game, boss, stance=Stance("partial"))
    take_turn(game, boss)
    assert combatant(game, boss).hidden == hides


def raid(game, raiders, guards, signs=(), **facts):
    gate = Objective("gate", parse("O25"), wounds=3)
    field(game, raiders | guards, signs, objectives=(gate,), scenario="hit_and_run", **facts)


def test_a_defender_goes_back_to_her_post_and_not_out_to_the_foe(game):
    vex, grub = fighter(game, kit=["sword"]), foe(game, kit=["sword"])
    raid(game, {vex: "O1"}, {grub: "O14"})
    assert apart(choice(game, grub).goal.square, parse("O25")) < 8


def test_a_defender_shoots_whoever_is_about_to_reach_the_objective(game):
    near, runner, grub = fighter(game), fighter(game, "Runner"), foe(game, kit=["lasgun"])
    raid(game, {near: "D17", runner: "S20"}, {grub: "H25"})
    assert choice(game, grub).target == runner.id


@pytest.mark.parametrize(("round", "runs"), [(1, False), (5, True)])
def test_a_raider_stops_to_shoot_only_while_there_is_time(game, round, runs):
    vex = fighter(game, kit=["lasgun"])
    raid(game, {vex: "O5"}, {foe(game): "S15"}, round=round)
    assert autopilot.choose(Actor(game, vex.id))[1].run == runs


def test_she_goes_round_by_the_door_when_a_wall_is_in_the_way(game):
    vex = fighter(game, kit=["sword"])
    field(game, {vex: "C10", foe(game): "C13"}, barriers={"A11:AD11 south": "wall", "T11 south": "shut"})
    assert choice(game, vex).goal.square[0] > 8


def test_where_a_hidden_foe_is_changes_nothing_that_she_does():
    def plan(square):
        game = new_game()
        vex, lurker = fighter(game, kit=["lasgun", "smoke"]), stubber(game)
        field(game, {vex: "F2", foe(game, kit=["autogun"]): "F28", lurker: square}, {"F3": "o"})
        put(game, lurker, hidden=True)
        return autopilot.choose(Actor(game, vex.id))

    assert plan("H7") == plan("AD29")


def outnumbered(game, foes, *, piloted=True, **facts):
    """Two stand of a gang of four, and their bottle test comes next. Return whether they chose to leave."""
    rivals = [foe(game, f"Foe {number}") for number in range(foes)]
    ours = [
        fighter(game, "A"),
        fighter(game, "B"),
        fighter(game, "C", body=DOWN),
        fighter(game, "D", body=DOWN),
    ]
    battle(game, rivals[0], *ours, *rivals[1:], turn=1, **facts)
    for each in ours:
        put(game, each, autopilot=piloted)
    do(game, Wait(rivals[0].id), 2)
    return told(game, events.BottleTested)[0].chose


@pytest.mark.parametrize(
    ("foes", "piloted", "leaves"), [(5, True, True), (4, True, False), (5, False, False)]
)
def test_autopilot_bottles_out_of_a_hopeless_fight(game, foes, piloted, leaves):
    assert outnumbered(game, foes, piloted=piloted) == leaves


def test_a_boss_who_says_never_overrules_it(game):
    game.put(StandingOrders(game.new_id(), gang(game).boss, bottle="never"))
    assert not outnumbered(game, 5)


def test_defenders_hold_on_when_time_is_nearly_up(game):
    assert not outnumbered(game, 5, scenario="hit_and_run", round=7)
