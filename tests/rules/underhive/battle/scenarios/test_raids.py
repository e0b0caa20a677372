import pytest

from rules.dice import RandomDice
from rules.errors import Refusal
from rules.underhive.battle.field import squares
from rules.underhive.battle.scenarios import SCENARIOS
from rules.underhive.battle.setup import starting
from rules.underhive.battle.setup.staging import Setup
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Combatant, Objective, Stance
from rules.underhive.battle.turn.fighter_actions import Flee, Move, Use, Wait
from tests.rules.underhive.battle.actors import DOWN, marked
from tests.rules.underhive.battle.maps import (
    arena,
    battle_of,
    do,
    next_round,
    pass_until,
    put,
    rolls,
    walk,
)
from tests.rules.underhive.battle.scenarios.staged import begin, beside, credits
from tests.rules.underhive.builders import battle, body, face_off, fighter, foe, gang, now, play, told


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun"])


@pytest.fixture
def grub(game):
    return foe(game)


def test_a_hit_and_run_is_made_by_six_and_won_by_wrecking_the_still(game, vex, grub):
    game.dice = RandomDice(1)
    party = [vex, *(fighter(game, f"Raider {n}") for n in range(7))]
    starting.start(game, [*party, grub], setup=Setup("hit_and_run", "slag_market"))
    assert sum(now(game, each).battle is not None for each in party) == 6
    pass_until(game, vex)
    beside(game, vex, "still")
    do(game, Use(vex.id), 5)
    assert (battle_of(game).winner, credits(game, vex)) == (vex.gang, 50)


@pytest.mark.parametrize(("square", "won"), [("M1", True), ("M9", False)])
def test_loot_leaves_the_field_only_by_its_carriers_own_edge(game, vex, grub, square, won):
    begin(game, [vex, grub, fighter(game, "Skiv")], "hit_and_run")
    beside(game, vex, "loot")
    next_round(game)
    put(game, vex, at=squares.parse(square))
    do(game, Flee(vex.id), 1)
    assert (battle_of(game).winner == vex.gang) == won


def test_defenders_win_by_holding_out(game, vex, grub):
    begin(game, [vex, grub], "raid")
    while not battle_of(game).over:
        next_round(game, 1)
    assert (battle_of(game).round, battle_of(game).winner) == (10, grub.gang)


def test_in_a_raid_only_sentries_act_until_one_sees_an_intruder(game, vex):
    sleeper, grub = foe(game, "Sleeper"), foe(game)
    begin(game, [vex, sleeper, grub], "raid", Sentries=1)
    assert body(game, sleeper).marks == ("off_guard",)
    put(game, vex, at=squares.parse("A4"))
    put(game, grub, at=squares.parse("A14"))
    do(game, walk(vex, "A5"))
    assert (told(game, events.AlarmRaised)[-1].how, body(game, sleeper).marks) == ("seen", ())


def test_a_rescue_needs_a_captive(game, vex, grub):
    with pytest.raises(Refusal, match="needs a captive"):
        begin(game, [vex, grub], "rescue")


@pytest.mark.parametrize("field", ["slag_market", ""])
def test_a_captive_who_is_freed_and_gets_away_wins_the_rescue(game, vex, grub, field):
    captive = fighter(game, "Nix", status="captive", captor=grub.gang)
    begin(game, [grub, vex], "rescue", field)
    if field:
        beside(game, vex, "captive")
    do(game, Use(vex.id), 1)
    pass_until(game, captive, 1)
    if field:
        put(game, captive, at=squares.parse("A1"))
    do(game, Flee(captive.id), 1)
    assert (battle_of(game).winner, now(game, captive).status) == (vex.gang, "active")
    assert "scenario +5" in rolls(game, "Survived")[0].why


@pytest.mark.parametrize(
    ("face", "asleep"),
    [(1, [True, True, False]), (2, [True, False, False]), (3, [False] * 3), (4, [False] * 3)],
)
def test_a_die_of_defenders_are_sentries(game, vex, face, asleep):
    guards = [foe(game, f"Grub {n}") for n in range(3)]
    begin(game, [vex, *guards], "raid", "", Sentries=face)
    assert [body(game, each).marks == ("off_guard",) for each in guards] == asleep
    assert told(game, events.AlarmRaised) == [events.AlarmRaised("quiet")]


@pytest.mark.parametrize(
    ("signs", "raider", "sentry", "alarms"),
    [
        ({}, {}, {}, ["seen"]),
        ({"A3": "#"}, {}, {}, []),
        ({}, {"hidden": True}, {}, []),
        ({}, {}, {"body": DOWN}, []),
    ],
)
def test_a_sentry_must_be_on_her_feet_and_see_the_intruder(game, vex, grub, signs, raider, sentry, alarms):
    sleeper = foe(game, "Sleeper", body=marked("off_guard"))
    fight = arena(game, {vex: "A5", grub: "A1", sleeper: "B5"}, {"AB20:AB30": "#", **signs})
    put(game, vex, **raider)
    put(game, grub, **sentry)
    SCENARIOS["raid"].keep_watch(game, fight)
    assert [each.how for each in told(game, events.AlarmRaised)] == alarms


@pytest.mark.parametrize(("kit", "tests"), [([], [True]), (["stummers"], [])])
def test_stummers_cancel_screamers_and_one_of_each_is_used_up(game, kit, tests):
    vex = fighter(game, kit=["screamers", *kit, *kit])
    grub = foe(game, kit=["stummers", "screamers"], body=marked("off_guard"))
    fight = face_off(game, vex, grub, scenario="raid", objectives=(Objective("gate", wounds=3),))
    play(game, Move(vex.id, "walk", Stance()), *[5] * len(tests))
    assert [each.passed for each in told(game, events.Tested)] == tests
    SCENARIOS["raid"].reward(game, fight, game.under(Combatant, fight.id))
    assert (now(game, vex).kit, now(game, grub).kit) == (("screamers", *kit, "knife"), ("stummers", "knife"))


def test_the_gang_that_has_lost_a_fighter_attacks_to_rescue_the_most_experienced(game, vex, grub):
    scum = fighter(game, "Scum", of=gang(game, "Strays"))
    fighter(game, "Held elsewhere", status="captive", captor=scum.gang, xp=90)
    _, nix = (
        fighter(game, name, status="captive", captor=grub.gang, xp=xp)
        for name, xp in (("Kit", 30), ("Nix", 40))
    )
    foe(game, "Skiv", status="captive", captor=vex.gang)
    fight = begin(game, [vex, grub, scum], "rescue", "")
    assert (fight.sides, fight.objectives) == (
        (vex.gang, grub.gang, scum.gang),
        (Objective("captive", None, nix.id),),
    )


@pytest.mark.parametrize(("freed", "winner", "status"), [(True, 0, "active"), (False, 1, "captive")])
def test_after_ten_rounds_a_rescue_is_won_if_the_captive_is_free(game, vex, grub, freed, winner, status):
    nix = fighter(game, "Nix", status="captive", captor=grub.gang)
    fight = battle(
        game, vex, grub, scenario="rescue", objectives=(Objective("captive", None, nix.id),), round=10
    )
    do(game, Use(vex.id) if freed else Wait(vex.id), 1)
    next_round(game, 1)
    assert (now(game, fight).winner, now(game, nix).status) == (fight.sides[winner], status)


def test_rescuers_who_hold_the_field_free_the_captive(game, vex, grub):
    nix = fighter(game, "Nix", status="captive", captor=grub.gang)
    fight = battle(game, vex, grub, scenario="rescue", objectives=(Objective("captive", None, nix.id),))
    do(game, Wait(vex.id))
    do(game, Flee(grub.id), 1)
    assert (now(game, fight).winner, now(game, nix).status) == (vex.gang, "active")
