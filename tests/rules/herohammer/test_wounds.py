import pytest

from rules.herohammer import hero_actions, phases, wounds
from rules.herohammer.action_points import PointSpending
from rules.herohammer.checks import SkillRoll
from rules.herohammer.damage import Damage, Harm
from rules.herohammer.wounds import Harmed
from rules.party import sheets
from tests.rules.herohammer.fights import HIT, MISS, armed, attack, fight, make, up, wait
from tests.support.games import fresh, load, told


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


@pytest.mark.parametrize(
    ("before", "stun", "faces", "states"),
    [
        ({}, 10, (), ()),
        ({}, 11, (), ("stunned",)),
        ({}, 19, (), ("stunned",)),
        ({}, 20, HIT, ("tough", "stunned")),
        ({}, 20, MISS, ("out",)),
        ({"stun_lost": 20}, 0, (), ()),
        ({"stun_lost": 20, "out": True}, 11, (), ()),
        ({"body_lost": 20}, 20, (), ("dead",)),
    ],
)
def test_what_a_loss_of_stun_does_at_con_ten_and_stun_twenty(game, before, stun, faces, states):
    ulla = sheets.change(game, make(game, "Ulla"), **before)
    load(game, *faces)
    wounds.suffer(game, ulla, Damage(4, nnd=True), Harm(stun), PointSpending(game))
    assert told(game, Harmed)[0].states == states


@pytest.mark.parametrize(("kind", "taken"), [(Damage(4), Harm(14, 3)), (Damage(4, energy=True), Harm(11, 0))])
def test_energy_meets_ed_and_red(game, kind, taken):
    ulla = armed(game, "Ulla", "ED 3", "1 rPD, 3 rED")
    wounds.suffer(game, ulla, kind, Harm(17, 6), PointSpending(game))
    assert told(game, Harmed)[0].taken == taken


def test_a_hit_that_does_no_body_does_not_start_the_bleeding_again(game):
    ulla = sheets.change(game, make(game, "Ulla"), body_lost=10, stable=True)
    wounds.suffer(game, ulla, Damage(1), Harm(3, 1), PointSpending(game))
    assert not fresh(game, ulla).dying


def test_a_hazard_and_a_skill_roll_take_nobodys_phase_and_first_aid_takes_one(game):
    ulla, kurt = make(game, "Ulla", "DEX 12"), sheets.change(game, make(game, "Kurt"), body_lost=10)
    fight(game, [ulla, kurt], [make(game, "Foe")])
    load(game, 1, *HIT, *HIT, *HIT)
    wounds.hazard(game, [fresh(game, ulla)], Damage(1))
    for each in (ulla, kurt):
        hero_actions.perform(game, SkillRoll(each.id, "DEX"))
    assert up(game) == (12, "Ulla")
    hero_actions.perform(game, wounds.FirstAid(ulla.id, kurt.id))
    assert (told(game, wounds.Aided), up(game)) == ([wounds.Aided(ulla.id, kurt.id, True)], (12, "Kurt"))
