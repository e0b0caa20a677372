"""The end of a battle. The dice run: those still Down, serious injuries, then a D6 of XP each."""

from dataclasses import replace
from itertools import pairwise

import pytest

from rules import choices, deadlines
from rules.errors import Refusal
from rules.underhive import advancement, injuries
from rules.underhive.battle.combat.perils import InWave
from rules.underhive.battle.rounds import aftermath
from rules.underhive.battle.rounds.aftermath import AdvancesDue, AftermathBegan, Invented
from rules.underhive.battle.state.orders import Plan, StandingOrders, Step
from rules.underhive.battle.state.records import Battlefield
from rules.underhive.battle.turn.fighter_actions import Fire
from rules.underhive.records import Body
from tests.rules.underhive.battle.actors import OUT, in_freeform, on_map
from tests.rules.underhive.battle.maps import battle_of, loaded
from tests.rules.underhive.builders import (
    answer,
    asked,
    battle,
    change,
    combatant,
    fighter,
    foe,
    gang,
    lapse,
    now,
    play,
    rolling,
    told,
)

BANDS = [1, 50, 100, 150, 200, 250, 500, 750, 1000, 1500, 9000]


def end(game, fight, winner, *faces):
    with rolling(game, *faces):
        aftermath.finish(game, now(game, fight), winner and winner.gang)


def gained(game, *fighters):
    return [now(game, each).xp - each.xp for each in fighters]


def test_everyone_who_survives_gains_d6_experience(game):
    vex, grub = fighter(game), foe(game)
    end(game, battle(game, vex, grub), vex, 2, 5)
    assert gained(game, vex, grub) == [2, 5]
    assert told(game, aftermath.AdvancesDue)[0].fighters == (grub.id,)


def test_the_winning_leader_gains_ten_more(game):
    vex, grub = fighter(game, role="leader"), foe(game, role="leader")
    end(game, battle(game, vex, grub), vex, 1, 1)
    assert gained(game, vex, grub) == [11, 1]


def test_the_last_shot_ends_the_battle_and_settles_everything_in_one_step(game):
    vex, grub = fighter(game, kit=["lasgun"]), foe(game, kit=["lasgun"])
    fight = battle(game, vex, grub)
    play(game, Fire(vex.id, grub.id), *(4, 4, 6), *(6, 2), 2, *(3, 4))
    assert (now(game, fight).winner, gained(game, vex, grub)) == (vex.gang, [3 + 5, 4])
    assert asked(game)[0].owner == vex.player
    answer(game, "captured")
    assert now(game, grub).captor == vex.gang


def test_the_dead_gain_nothing(game):
    vex, grub = fighter(game, kit=["lasgun"]), foe(game, kit=["lasgun"])
    battle(game, vex, grub)
    play(game, Fire(vex.id, grub.id), *(4, 4, 6), *(1, 1), 1, 3)
    assert (now(game, grub).status, gained(game, grub)) == ("dead", [0])


def test_a_victor_who_died_in_the_same_battle_still_takes_her_captive(game):
    vex, grub, skiv = fighter(game, kit=["lasgun"]), foe(game), foe(game, "Skiv", kit=["lasgun"])
    battle(game, vex, grub, skiv)
    play(game, Fire(vex.id, grub.id), 4, 4, 6)
    play(game, Fire(skiv.id, vex.id), *(4, 4, 6), *(1, 1), 1, *(6, 2), 1, *(1, 1))
    assert (now(game, grub).status, now(game, grub).captor) == ("captive", vex.gang)


@pytest.mark.parametrize(("bonus", "gaps"), list(enumerate(pairwise(BANDS), start=1)))
def test_an_underdog_gains_more_by_the_gap_in_rating_and_one_less_for_losing(game, gaps, bonus):
    for gap in (gaps[0], gaps[1] - 1):
        for won in (True, False):
            vex, grub = fighter(game), foe(game)
            fight = battle(game, vex, grub, ratings={vex.gang: 1000, grub.gang: 1000 + gap})
            end(game, fight, vex if won else grub, 1, 1)
            assert gained(game, vex, grub) == [bonus + won, 1]


def test_ending_a_battle_twice_pays_once(game):
    vex = fighter(game)
    fight = battle(game, vex, foe(game))
    end(game, fight, None, 3, 3)
    with pytest.raises(Refusal, match="over already"):
        end(game, fight, None)
    assert gained(game, vex) == [3]


def test_flesh_wounds_and_conditions_clear_when_the_battle_ends(game):
    grub = foe(game, body=Body("up", 1, 2, ("pinned",)))
    end(game, battle(game, fighter(game), grub), None, 1, 1)
    assert (now(game, grub).body, now(game, grub).battle) == (Body(), None)


def test_a_jammed_gun_works_again_in_the_next_battle(game):
    vex, grub = fighter(game, kit=["lasgun"]), foe(game)
    fight = battle(game, vex, grub)
    play(game, Fire(vex.id, grub.id), 6, 1, 1)
    end(game, fight, None, 1, 1)
    battle(game, vex, grub)
    assert combatant(game, vex).jammed == ()


def test_in_a_story_a_fighter_still_down_recovers(game):
    grub = foe(game, body=Body("down", 1))
    end(game, battle(game, fighter(game), grub), None, 1, 1)
    assert (now(game, grub).body, now(game, grub).injuries) == (Body(), ())


@pytest.mark.parametrize(("faces", "injuries"), [([3], 0), ([4, *(2, 2)], 1)])
def test_in_a_campaign_a_fighter_still_down_goes_out_on_a_four(game, faces, injuries):
    grub = foe(game, body=Body("down", 1))
    end(game, battle(game, fighter(game), grub, turn=1), None, *faces, 1, 1)
    assert len(now(game, grub).injuries) == injuries


def test_whoever_put_her_down_is_the_victor_when_she_slips_out(game):
    vex, grub = fighter(game, kit=["lasgun"]), foe(game)
    battle(game, vex, grub)
    play(game, Fire(vex.id, grub.id), *(4, 4, 2), 6, *(2, 2), 1, *(1, 1))
    assert asked(game)[0].owner == vex.player
    lapse(game)
    assert now(game, grub).injuries[0].kind == "chest_wound"


def test_a_fighter_lost_in_the_warp_has_no_xp_and_no_advance_until_she_is_back(game):
    witch, grub = fighter(game, role="psyker"), foe(game)
    fight = battle(game, witch, grub, ratings={})
    game.put(replace(combatant(game, witch), gone="lost", xp=5))
    end(game, fight, grub, 1)
    assert (gained(game, witch), told(game, aftermath.AdvancesDue)) == ([0], [])
    change(game, witch, status="active")
    with rolling(game, 3):
        advancement.pay_on_return(game, now(game, witch))
        advancement.pay_on_return(game, now(game, witch))
    assert gained(game, witch) == [3 + 5]


@pytest.mark.parametrize(
    ("gap", "bonus"), list(zip((1, 50, 100, 150, 200, 250, 500, 750, 1000, 1500), range(1, 11), strict=True))
)
def test_each_gap_in_rating_is_worth_one_more_from_its_first_point(game, gap, bonus):
    level, under, just = (fighter(game, name, of=gang(game, name)) for name in ("Level", "Under", "Just"))
    fight = battle(
        game, level, under, just, ratings={level.gang: 2000, under.gang: 2001 - gap, just.gang: 2000 - gap}
    )
    with rolling(game, 1, 1, 1):
        aftermath.finish(game, fight, just.gang)
    assert [now(game, each).xp - each.xp - 1 for each in (level, under, just)] == [
        0,
        max(0, bonus - 2),
        bonus,
    ]


def test_the_best_fighter_won_the_most_by_wounds_and_objectives_and_a_tie_goes_to_the_winner(game):
    vex, grub, skiv = in_freeform(game, fighter(game), foe(game), foe(game, "Skiv"), ratings={})
    vex.change(xp=15)
    grub.change(xp=5, glory=10)
    skiv.change(xp=10, glory=1)
    with loaded(game, 1):
        aftermath.finish(game, fight := battle_of(game), grub.state.side)
    assert told(game, AftermathBegan) == [AftermathBegan(fight.id, grub.id, 15)]
    assert [each.fighter.xp for each in (vex, grub, skiv)] == [26 + 16, 26 + 16, 26 + 12]
    assert told(game, AdvancesDue) == [AdvancesDue((vex.id, grub.id, skiv.id))]


@pytest.mark.parametrize(("facts", "xp"), [({}, 0), ({"glory": 1}, 1), ({"xp": 5, "glory": 5}, 10)])
def test_nobody_is_the_best_unless_she_won_something(game, facts, xp):
    vex, _ = in_freeform(game, fighter(game), foe(game))
    vex.change(**facts)
    with loaded(game, 1):
        aftermath.finish(game, fight := battle_of(game), None)
    assert told(game, AftermathBegan) == [AftermathBegan(fight.id, vex.id if xp else None, xp)]


def test_the_end_of_a_battle_clears_its_questions_its_clock_and_its_plans(game):
    vex, grub = on_map(game, {fighter(game, untried=True): "A1", foe(game): "A9"})
    grub.change(plan=Plan((Step(),)))
    choices.ask(
        game, fight := vex.battle, InWave(fight.id, vex.id, (), ()), [choices.Option("a", "A")], owner=None
    )
    with loaded(game, 1):
        aftermath.finish(game, fight, None)
    last_seen = game.get(Battlefield, fight.battlefield).last_seen
    assert [(each.at, each.plan) for each in last_seen[:2]] == [((0, 0), None), ((0, 8), None)]
    assert ([*asked(game), *game.all(deadlines.Deadline)], vex.fighter.untried) == ([], False)


@pytest.mark.parametrize(
    ("medic", "fates"), [({}, ["active", "dead"]), ({"body": OUT, "stunned": True}, ["dead", "dead"])]
)
def test_a_medic_who_did_not_go_out_rerolls_one_death(game, medic, fates):
    doc, *casualties = in_freeform(
        game, fighter(game, "Doc", skills=["medic"]), fighter(game), fighter(game, "Nix")
    )
    doc.change(**medic)
    for each in casualties:
        each.change(body=OUT)
    with loaded(game, 1, **{"Medic's re-roll": (4, 1)}):
        aftermath.finish(game, battle_of(game), None)
    assert [each.fighter.status for each in casualties] == fates


@pytest.mark.parametrize(("turn", "status"), [(None, "active"), (1, "dead")])
def test_only_in_a_story_does_a_characters_death_wait_for_the_gm(game, turn, status):
    vex, _ = in_freeform(game, fighter(game, character=True), foe(game), turn=turn)
    vex.change(body=OUT)
    with loaded(game, 1):
        aftermath.finish(game, battle_of(game), None)
    assert (vex.fighter.status, vex.fighter.out_in_turn) == (status, turn)


def test_a_daemon_takes_no_captive(game):
    vex, daemon = in_freeform(game, fighter(game), foe(game, role="daemonette"))
    daemon.change(wild=True)
    vex.change(body=OUT, victor=daemon.id)
    with loaded(game, 1, Serious_injury=(6, 1)):
        aftermath.finish(game, battle_of(game), None)
    assert told(game, injuries.FateDecided) == [injuries.FateDecided(vex.id, "recovery")]


@pytest.mark.parametrize(("face", "made"), [(5, 0), (6, 1)])
def test_an_inventor_makes_a_rare_item_on_a_six(game, face, made):
    vex = fighter(game, skills=["inventor"])
    fight = battle(game, vex, foe(game))
    with loaded(game, 2, Inventor=face):
        aftermath.finish(game, fight, None)
    [invented] = told(game, Invented)
    assert (gang(game).stash, bool(invented.item)) == ((invented.item,) * made, bool(made))


def test_a_dead_leader_is_replaced_once_the_experience_is_paid(game):
    boss, vex, _ = in_freeform(game, fighter(game, "Boss", "leader"), fighter(game, xp=27), foe(game))
    boss.change(body=OUT)
    with loaded(game, 1):
        aftermath.finish(game, replace(battle_of(game), ratings={}), vex.state.side)
    assert (vex.fighter.role, vex.fighter.xp) == ("leader", 27 + 1)


@pytest.mark.parametrize(
    ("order", "faces", "fate"),
    [("kindest", (3, 6), "recovery"), ("kindest", (6, 5), "survives"), ("harshest", (2, 1), "dead")],
)
def test_a_victors_standing_order_shifts_the_injury_without_asking(game, order, faces, fate):
    vex, grub = in_freeform(game, fighter(game), foe(game))
    game.put(StandingOrders(game.new_id(), vex.id, shift=order))
    grub.change(body=OUT, victor=vex.id)
    with loaded(game, 1, Serious_injury=faces):
        aftermath.finish(game, battle_of(game), None)
    assert (told(game, injuries.FateDecided), asked(game)) == ([injuries.FateDecided(grub.id, fate)], [])
