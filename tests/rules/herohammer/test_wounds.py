import pytest

from rules.herohammer import phases
from tests.rules.herohammer.fights import HIT, attack, fight, make, up, wait
from tests.support.games import fresh


def test_stun_over_con_halves_dcv_and_costs_a_held_action_and_the_next_phase(game):
    ogre, ulla = make(game, "Ogre", "STR 15, SPD 4"), make(game, "Ulla", "DCV 5, DEX 12, STUN 50")
    fight(game, [ogre], [ulla])
    phases.hold(game, fresh(game, ulla))
    hit = attack(game, ogre, ulla, *HIT, 5, 4, 4)
    assert (hit.dcv, hit.holding, up(game)) == (3, False, (3, "Ogre"))
    wait(game)
    assert (fresh(game, ulla).dcv, up(game)) == (5, (6, "Ogre"))
    assert not attack(game, ogre, ulla, *HIT, 4, 4, 4).stunned


@pytest.mark.parametrize(
    ("skills", "faces", "out"),
    [((), (3, 3, 2), False), ((), (3, 3, 3), True), (["Toughness"], (4, 4, 3), False)],
)
def test_no_stun_knocks_out_unless_toughness_passes(game, skills, faces, out):
    victim = make(game, "Ulla", "STUN 10", *skills)
    assert attack(game, make(game, "Ogre"), victim, *HIT, 6, 6, *faces).out == out
