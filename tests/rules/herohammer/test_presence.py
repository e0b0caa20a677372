import pytest

from rules.errors import Refusal
from rules.herohammer import hero_actions
from rules.herohammer.heroes import Awe
from rules.herohammer.presence import Overawed, PresenceAttack
from tests.rules.herohammer.fights import HIT, MISS, attack, fight, make, up
from tests.support.games import load, told


def test_blackpowder_twice_is_eight_dice_and_the_awed_lose_a_phase(game):
    gunner, foe = make(game, "Gunner", "DEX 12", "Blunderbuss"), make(game, "Foe")
    fight(game, [gunner], [foe])
    attack(game, gunner, foe, *HIT, *MISS, 3, 3, *[3] * 8)
    assert told(game, Overawed)[0].targets == ((foe.id, Awe.AWED),)
    assert up(game) == (6, "Gunner")


def test_a_presence_attack_is_free_once_a_phase(game):
    ulla, foe = make(game, "Ulla", "DEX 12, PRE 13"), make(game, "Foe", "EGO 15")
    fight(game, [ulla], [foe])
    load(game, 6, 6, 2)
    hero_actions.perform(game, PresenceAttack(ulla.id, (foe.id,)))
    assert told(game, Overawed)[0].targets == ((foe.id, Awe.UNMOVED),)
    with pytest.raises(Refusal, match="already"):
        hero_actions.perform(game, PresenceAttack(ulla.id, (foe.id,)))
    assert up(game) == (12, "Ulla")
