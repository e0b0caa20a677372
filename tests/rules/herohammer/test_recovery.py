from dataclasses import replace

import pytest

from rules.herohammer import recovery
from rules.herohammer.recovery import Recovered
from rules.herohammer.turn_order import BySpeed
from rules.party import sheets
from tests.rules.herohammer.fights import HIT, MISS, attack, fight, make, wait
from tests.support.games import fresh, told


def test_the_knocked_out_recover_in_their_own_phases_and_the_dying_bleed(game):
    ogre, ulla, kurt = make(game, "Ogre", "DEX 12"), make(game, "Ulla", "STUN 5, BODY 2"), make(game, "Kurt")
    fight(game, [ogre], [ulla, kurt])
    assert attack(game, ogre, ulla, *HIT, 6, 6, *MISS).stun == -5 + 4
    wait(game)
    ulla = fresh(game, ulla)
    assert (ulla.stun, ulla.out, ulla.body) == (3, False, -1)


@pytest.mark.parametrize(("stun", "after"), [(-20, -16), (-21, -21)])
def test_the_knocked_out_recover_between_turns_down_to_minus_twenty(game, stun, after):
    ulla = sheets.change(game, make(game, "Ulla"), out=True, stun_lost=20 - stun)
    recovery.recover(game, [ulla], "turn")
    assert fresh(game, ulla).stun == after


@pytest.mark.parametrize(("stun", "phases"), [(-10, 2), (-11, 0)])
def test_the_knocked_out_have_phases_to_recover_in_down_to_minus_ten(game, stun, phases):
    ulla = sheets.change(game, make(game, "Ulla"), out=True, stun_lost=20 - stun)
    assert len(BySpeed().places(ulla, 2)) == phases


@pytest.mark.parametrize(("stun", "woke"), [(-4, False), (-3, True)])
def test_the_knocked_out_come_round_above_no_stun(game, stun, woke):
    ulla = sheets.change(game, make(game, "Ulla"), out=True, stun_lost=20 - stun)
    recovery.recover(game, [ulla], "phase")
    assert told(game, Recovered) == [
        Recovered("phase", ((ulla.id, stun + 4, 20, 10),), (ulla.id,) if woke else ())
    ]


def test_the_dying_bleed_to_death_between_turns_and_the_unhurt_are_not_mentioned(game):
    ulla = sheets.change(game, make(game, "Ulla"), body_lost=19)
    recovery.recover(game, [make(game, "Kurt"), ulla], "turn")
    assert told(game, Recovered) == [Recovered("turn", ((ulla.id, 20, 20, -10),), died=(ulla.id,))]


def test_a_rest_loads_and_mends_every_gun(game):
    ulla = make(game, "Ulla", "", "Repeater Pistol")
    recovery.rest(game, sheets.change(game, ulla, arms=(replace(ulla.arms[0], loaded=0, burst=True),)))
    assert fresh(game, ulla) == ulla
