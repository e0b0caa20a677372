import pytest

from rules.errors import Refusal
from rules.herohammer import hero_actions, phases
from rules.herohammer.heroes import Awe
from rules.herohammer.presence import PresenceAttack, PresenceAttackMade
from rules.party import sheets
from tests.rules.herohammer.fights import HIT, MISS, attack, fight, make, up
from tests.support.games import fresh, load, told


def test_blackpowder_twice_is_eight_dice_and_the_awed_lose_a_phase(game):
    gunner, foe = make(game, "Gunner", "DEX 12", "Blunderbuss"), make(game, "Foe")
    fight(game, [gunner], [foe])
    attack(game, gunner, foe, *HIT, *MISS, 3, 3, *[3] * 8)
    assert told(game, PresenceAttackMade)[0].targets == ((foe.id, Awe.AWED),)
    assert up(game) == (6, "Gunner")


def test_a_presence_attack_is_free_once_a_phase(game):
    ulla, foe = make(game, "Ulla", "DEX 12, PRE 13"), make(game, "Foe", "EGO 15")
    fight(game, [ulla], [foe])
    load(game, 6, 6, 2)
    hero_actions.perform(game, PresenceAttack(ulla.id, (foe.id,)))
    assert told(game, PresenceAttackMade)[0].targets == ((foe.id, Awe.UNMOVED),)
    with pytest.raises(Refusal, match="already"):
        hero_actions.perform(game, PresenceAttack(ulla.id, (foe.id,)))
    assert up(game) == (12, "Ulla")


@pytest.mark.parametrize(
    ("faces", "awe", "holding"),
    [((6, 6, 6, 6, 4, 1), Awe.HESITANT, True), ((6, 6, 6, 6, 5, 1), Awe.AWED, False)],
)
def test_the_awed_lose_a_held_action_and_the_hesitant_keep_it(game, faces, awe, holding):
    ulla, foe = make(game, "Ulla", "PRE 30"), make(game, "Foe", "DEX 12")
    fight(game, [ulla], [foe])
    phases.hold(game, fresh(game, foe))
    load(game, *faces)
    hero_actions.perform(game, PresenceAttack(ulla.id, (foe.id,)))
    assert told(game, PresenceAttackMade) == [
        PresenceAttackMade(ulla.id, sum(faces), ((foe.id, awe),), powder=False)
    ]
    assert (fresh(game, foe).awe, fresh(game, foe).holding) == (awe, holding)


def test_outside_a_fight_awe_leaves_no_mark_on_a_sheet(game):
    ulla, foe = make(game, "Ulla", "PRE 20"), make(game, "Foe")
    load(game, 6, 6, 6, 6)
    hero_actions.perform(game, PresenceAttack(ulla.id, (foe.id,)))
    assert (fresh(game, ulla), fresh(game, foe)) == (ulla, foe)


def test_a_penalty_can_take_every_die_away(game):
    ulla = make(game, "Ulla")
    hero_actions.perform(game, PresenceAttack(ulla.id, (), dice=-3))
    assert told(game, PresenceAttackMade)[0].total == 0


def test_the_knocked_out_are_past_being_impressed(game):
    ulla, foe = make(game, "Ulla"), sheets.change(game, make(game, "Foe"), out=True)
    with pytest.raises(Refusal, match="past being impressed"):
        hero_actions.perform(game, PresenceAttack(ulla.id, (foe.id,)))


def test_three_points_of_pre_past_a_die_add_a_d3(game):
    ulla = make(game, "Ulla", "PRE 13")
    load(game, 6, 6, 3)
    hero_actions.perform(game, PresenceAttack(ulla.id, ()))
    assert [(each.sides, each.faces) for each in game.events[-1].rolls] == [(6, (6, 6)), (3, (3,))]
