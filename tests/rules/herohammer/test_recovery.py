import pytest

from rules.herohammer import recovery
from rules.herohammer.pace import BySpeed
from rules.party import sheets
from tests.rules.herohammer.fights import HIT, MISS, attack, fight, make, wait
from tests.support.games import fresh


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
