from dataclasses import replace

import pytest

from rules import choices
from rules.errors import Refusal
from rules.party import sheets, turns
from rules.party.encounters import BySides
from rules.play import DAY
from rules.warphammer import characters, recovery
from rules.warphammer.recovery import Tended
from tests.rules.warphammer.cast import monster, person
from tests.support.games import fresh, load, told


@pytest.mark.parametrize(
    ("ability", "faces", "trouble"),
    [
        ("WAR", (), "dead"),
        ("DARK", (), "paralysed"),
        ("GRIM", (3,), "a mindless spawn"),
        ("GRIM", (4,), "lost to a demon"),
    ],
)
def test_the_three_ways_to_reach_zero(game, ability, faces, trouble):
    victim = person(game)
    load(game, *faces)
    recovery.drain(game, victim, ability, 12)
    assert fresh(game, victim).incapacity == trouble


def test_only_a_long_rest_ends_paralysis(game):
    victim = person(game)
    recovery.drain(game, victim, "DARK", 10)
    recovery.rest(game, [fresh(game, victim)], long=False)
    assert fresh(game, victim).incapacity == "paralysed"
    recovery.rest(game, [fresh(game, victim)], long=True)
    assert not fresh(game, victim).incapacity


def test_a_vehicle_has_no_scores_to_lose_and_tends_nobody(game):
    boat = monster(game, "Void-Boat")
    with pytest.raises(Refusal, match="is a vehicle, and has no WAR"):
        recovery.drain(game, boat, "WAR", 1)
    with pytest.raises(Refusal, match="can't tend"):
        recovery.tend(game, boat, sheets.change(game, person(game), fate="critical"))


def test_the_hour_does_not_pass_in_a_fight_and_tending_there_takes_a_turn(game):
    medic, patient, foe = person(game), sheets.change(game, person(game), fate="critical"), person(game)
    begun = turns.start(game, [[medic, patient], [foe]], BySides(), DAY)
    with pytest.raises(Refusal, match="changes nothing"):
        recovery.pass_hour(game)
    with pytest.raises(Refusal, match="Join it first"):
        recovery.tend(game, person(game), fresh(game, patient))
    recovery.tend(game, fresh(game, medic), fresh(game, patient))
    assert (told(game, Tended), fresh(game, begun).up) == ([Tended(medic.id, patient.id)], (foe.id,))


def test_a_wreck_and_a_flaying_need_a_long_rest(game):
    wreck = sheets.change(game, monster(game, "Void-Boat"), fate="wrecked")
    with pytest.raises(Refusal, match="help nobody"):
        recovery.rest(game, [wreck], long=False)
    grix = sheets.change(game, person(game), flayed=True)
    for long in (False, True):
        recovery.rest(game, [grix], long=long)
        assert fresh(game, grix).flayed != long


def test_the_gm_gets_someone_up_who_has_war_and_grim_even_with_no_dark(game):
    grix = sheets.change(game, person(game), fate="dead", scores=(0, 0, 10))
    recovery.overrule(game, grix, {"WAR": 1}, None, "", lasting=False)
    assert (game.events[-2].event.fact, fresh(game, grix).incapacity) == ("is set to WAR 1, up", "paralysed")


def test_the_gms_choice_of_a_god_settles_the_question(game):
    load(game, *[1] * 10)
    grix = characters.roll_up(game, "Grix", 1)
    for god, waiting in ((None, 1), ("Khor", 0)):
        recovery.overrule(game, grix, {"HP": 3}, god, None, lasting=False)
        assert len(choices.pending(game, grix)) == waiting


def test_the_gm_sets_a_vehicles_hp(game):
    boat = monster(game, "Void-Boat")
    recovery.overrule(game, boat, {"HP": 0}, None, None, lasting=False)
    assert fresh(game, boat) == replace(boat, hp=0)
