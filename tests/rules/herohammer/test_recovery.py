from tests.rules.herohammer.fights import HIT, MISS, attack, fight, make, wait
from tests.support.games import fresh


def test_the_knocked_out_recover_in_their_own_phases_and_the_dying_bleed(game):
    ogre, ulla, kurt = make(game, "Ogre", "DEX 12"), make(game, "Ulla", "STUN 5, BODY 2"), make(game, "Kurt")
    fight(game, [ogre], [ulla, kurt])
    assert attack(game, ogre, ulla, *HIT, 6, 6, *MISS).stun == -5 + 4
    wait(game)
    ulla = fresh(game, ulla)
    assert (ulla.stun, ulla.out, ulla.body) == (3, False, -1)
