"""The six Perils of the Warp, in a freeform battle."""

import pytest

from rules import choices
from rules.underhive.battle.combat import perils
from rules.underhive.battle.combat.perils import InVortex
from rules.underhive.battle.rounds import aftermath, flow
from rules.underhive.battle.setup import starting
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Situation
from rules.underhive.battle.turn import fighter_actions
from rules.underhive.records import Body, Fighter
from tests.rules.underhive.battle.actors import OUT, firebolt, happened, in_freeform, marked, on_map
from tests.rules.underhive.battle.maps import loaded, need
from tests.rules.underhive.builders import (
    asked,
    battle,
    body,
    combatant,
    face_off,
    fighter,
    foe,
    lapse,
    new_game,
    now,
    rolling,
    submit,
    told,
)

BOX_CARS = (6, 6)


@pytest.fixture
def vex(game):
    return fighter(game, role="psyker")


@pytest.fixture
def grub(game):
    return foe(game)


def name_those_near(game, near, *faces):
    choice = asked(game)[0]
    choices.withdraw(game, choice)
    with rolling(game, *faces):
        choice.question.name(game, [each.id for each in near], [])
        flow.resume(game, choice.question)


def daemons(game):
    return [each for each in game.all(Fighter) if each.player is None]


def test_on_snake_eyes_the_power_works_before_the_perils_strike(game, vex, grub):
    face_off(game, vex, grub)
    firebolt(game, vex, grub, *(1, 1), *(3, 2), 2)
    assert (body(game, grub).health, body(game, vex).marks) == ("down", ("frenzied",))


def test_perils_1_puts_her_out_and_hits_those_near_through_their_armour(game, vex):
    grub, skiv, far = foe(game, kit=["carapace"], wounds=3), foe(game, "Skiv", wounds=3), foe(game, "Far")
    face_off(game, vex, grub, skiv, far)
    firebolt(game, vex, grub, *BOX_CARS, 1)
    name_those_near(game, [vex, grub, skiv], *(2, 1), *(2, 2))
    assert body(game, vex).health == "out"
    assert [body(game, each).wounds_lost for each in (vex, grub, skiv, far)] == [0, 1, 2, 0]


@pytest.mark.parametrize(("row", "mark"), [(2, "frenzied"), (3, "hallucinating")])
def test_perils_2_and_3_unhinge_her_until_the_battle_is_over(game, vex, grub, row, mark):
    fight = battle(game, vex, grub)
    firebolt(game, vex, grub, *BOX_CARS, row)
    assert body(game, vex).marks == (mark,)
    with rolling(game, 1, 1):
        aftermath.finish(game, now(game, fight), None)
    assert body(game, vex) == Body()


def test_perils_4_makes_everyone_test_leadership_or_panic(game, vex, grub):
    face_off(game, vex, grub)
    firebolt(game, vex, grub, *BOX_CARS, 4, 3, *(4, 4), *(4, 4), *(3, 4), *(3, 4))
    assert told(game, events.PerilsStruck)[0].metres == 300
    assert [each.fighter for each in told(game, events.Marked) if each.mark == "broken"] == [vex.id, grub.id]


@pytest.mark.parametrize(
    ("faces", "roles"),
    [
        ([1, 1], ["daemonette"]),
        ([3, 1], ["daemonette"]),
        ([4, 1], ["pink_horror"]),
        ([5, *(1, 2), *(1, 2, 3)], ["nurgling"] * 3),
        ([6, 1], ["warp_beast"]),
    ],
)
def test_perils_5_lets_in_a_daemon_on_a_side_of_its_own(game, faces, roles):
    vex, grub = fighter(game, role="psyker", initiative=9), foe(game, initiative=8)
    with rolling(game, 6, 6):
        starting.start(game, [vex, grub])
    firebolt(game, vex, grub, *BOX_CARS, 5, *faces)
    assert [each.role for each in daemons(game)] == roles
    assert not {combatant(game, each).side for each in daemons(game)} & {vex.gang, grub.gang}


def test_a_daemon_attacks_the_psyker_unbidden_and_is_gone_when_the_battle_ends():
    game = new_game(seed=1)
    vex, grub = fighter(game, role="psyker", initiative=9, wounds=20), foe(game, initiative=8)
    with rolling(game, 6, 6):
        fight = starting.start(game, [vex, grub])
    firebolt(game, vex, grub, *BOX_CARS, 5, 1, 1)
    submit(game, fighter_actions.Wait(grub.id))
    [daemon] = daemons(game)
    assert [(each.attacker, each.defender) for each in told(game, events.Fought)] == [(daemon.id, vex.id)]
    aftermath.finish(game, now(game, fight), None)
    assert not now(game, daemon).on_roster


def test_perils_6_takes_whoever_fails_to_roll_strictly_under_initiative(game, vex, grub):
    face_off(game, vex, grub, skiv := foe(game, "Skiv"))
    firebolt(game, vex, grub, *BOX_CARS, 6)
    name_those_near(game, [grub, skiv], 3, 3, 2)
    assert [combatant(game, each).gone for each in (vex, grub, skiv)] == [None, "lost", None]


def test_those_lost_in_the_warp_roll_no_injury(game, vex, grub):
    battle(game, vex, grub)
    firebolt(game, vex, grub, *BOX_CARS, 6)
    lapse(game, 4, 1)
    assert (now(game, vex).status, now(game, vex).injuries) == ("lost", ())


@pytest.mark.parametrize(("toughness", "wound"), [(5, "3+"), (6, "4+")])
def test_the_wave_is_strength_six_and_passes_cover_armour_and_an_aura_but_pins_nobody(game, toughness, wound):
    daemon = foe(game, role="daemonette", kit=["carapace"], toughness=toughness, body=marked("force_dome"))
    psyker, grub, far = on_map(
        game, {fighter(game, role="psyker"): "A1", daemon: "A6", foe(game, "Far"): "B6"}
    )
    with loaded(game, Perils=1, Wound=4, Damage=1):
        perils.strike(psyker)
    assert told(game, events.PerilsStruck) == [events.PerilsStruck(psyker.id, 1, metres=0)]
    assert (need(game, "Wound"), grub.body, far.body) == (wound, Body("up", 1, 0, ("force_dome",)), Body())


def test_the_vortex_passes_over_those_who_are_out_and_tells_who_escapes(game):
    psyker, out, grub = in_freeform(game, fighter(game, role="psyker"), foe(game, "Out", body=OUT), foe(game))
    with rolling(game, 3, 3):
        InVortex(psyker.battle.id, psyker.id, (out.id, grub.id), ()).settle(game, "nobody")
    assert happened(game) == [
        events.Tested(psyker.id, "resist", passed=True),
        events.Withdrew(grub.id, "lost"),
    ]


def test_the_wave_ignores_the_cover_and_the_best_armour_of_those_it_is_said_to_catch(game):
    best = foe(game, kit=["carapace"], skills=["chitin_plates"], body=marked("force_dome"))
    _, grub = in_freeform(game, fighter(game), best)
    guard = perils.WAVE.guard_of(grub, Situation(cover="heavy"))
    assert (guard.cover, guard.armour - perils.WAVE.blow.save_mod) == (7, 2 + 6)
