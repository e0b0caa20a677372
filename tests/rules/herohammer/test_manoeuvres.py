"""A sword fight, as in Hero System 6th edition."""

import pytest

from rules.errors import Refusal
from rules.herohammer import building, effects, manoeuvres
from rules.herohammer.attacks import Attacked
from rules.herohammer.heroes import Entry
from tests.rules.herohammer.fights import HIT, MISS, attack, fight, make, up, wait
from tests.support.games import fresh, told


def armed(game, name, stats, effect="1d6+1 killing", kind="gear"):
    hero = make(game, name, stats)
    building.add(game, hero, Entry(kind, "Sword", 0, effects.read(effect)))
    return fresh(game, hero)


@pytest.mark.parametrize(
    ("strength", "effect", "damage", "end"),
    [
        (4, "1d6 killing", "1d6 killing", 1),
        (5, "1d6 killing", "1d6+1 killing", 1),
        (10, "1d6 killing", "1½d6 killing", 1),
        (15, "1d6+1 killing", "2d6+1 killing", 1),
        (20, "1d6-1 killing", "2d6 killing", 2),
        (16, "1d6+1 killing, STR Min 12", "1d6+1 killing", 2),
        (17, "1d6+1 killing, STR Min 12", "1½d6 killing", 2),
        (11, "1d6+1 killing, STR Min 12", "1d6 killing", 1),
        (12, "1d6 killing AP", "1d6+1 killing AP", 1),
        (13, "1d6 killing AP", "1½d6 killing AP", 1),
        (15, "3d6", "6d6", 1),
        (13, "3d6", "5½d6", 1),
        (20, "4d6 Strike", "4d6", 2),
        (20, "2d6 killing ranged", "2d6 killing", 0),
        (20, "2d6 NND", "2d6 NND", 0),
    ],
)
def test_every_five_strength_adds_a_damage_class_hand_to_hand(game, strength, effect, damage, end):
    sword = armed(game, "Ulla", f"STR {strength}", effect).weapons[0]
    assert (str(sword.damage), sword.end) == (damage, end)


def test_strength_adds_nothing_to_a_spell(game):
    assert str(armed(game, "Ulla", "STR 20", "3d6 energy", "spell").weapons[0].damage) == "3d6 energy"


@pytest.fixture
def duel(game):
    """Ulla goes first. Each has OCV 5, DCV 3, SPD 2 and a sword that does 2d6."""
    pair = armed(game, "Ulla", "DEX 14, OCV 5, CON 30"), armed(game, "Kurt", "OCV 5, CON 30, STUN 99")
    fight(game, *([each] for each in pair))
    return pair


def last(game):
    return told(game, Attacked)[-1]


def test_a_dodge_adds_three_dcv_until_her_next_phase(game, duel):
    ulla, kurt = duel
    manoeuvres.defend(game, fresh(game, ulla), "dodge")
    assert fresh(game, ulla).end == 19
    attack(game, kurt, ulla, 4, 4, 3)
    assert (last(game).dcv, last(game).result) == (6, "miss")
    assert (up(game), fresh(game, ulla).dcv) == ((6, "Ulla"), 3)


def test_aborting_gives_up_the_next_phase_and_the_defence_lasts_through_it(game, duel):
    _, kurt = duel
    manoeuvres.defend(game, fresh(game, kurt), "dodge")
    wait(game)
    assert (up(game), fresh(game, kurt).dcv) == ((6, "Ulla"), 6)
    wait(game)
    assert (up(game), fresh(game, kurt).dcv) == ((6, "Kurt"), 3)


def test_nobody_aborts_in_a_segment_in_which_she_has_acted(game, duel):
    ulla, kurt = duel
    attack(game, ulla, kurt, *MISS)
    with pytest.raises(Refusal, match="have acted"):
        manoeuvres.defend(game, fresh(game, ulla), "block")


def test_a_block_is_ocv_against_ocv_and_goes_first_in_the_next_segment_that_they_share(game):
    slow, quick = make(game, "Slow", "DEX 8"), make(game, "Quick", "DEX 18, SPD 4")
    fight(game, [slow], [quick])
    wait(game)
    manoeuvres.defend(game, fresh(game, slow), "block")
    assert up(game) == (3, "Quick")
    attack(game, quick, slow, 4, 4, 3)
    assert (last(game).result, up(game)) == ("blocked", (6, "Slow"))


def test_each_further_block_is_at_minus_two_and_one_that_fails_is_the_last(game):
    guard = make(game, "Guard", "DEX 20")
    mob = [make(game, name, f"DEX {dex}") for name, dex in (("A", 13), ("B", 12), ("C", 11))]
    fight(game, [guard], mob)
    manoeuvres.defend(game, fresh(game, guard), "block")
    attack(game, mob[0], guard, 4, 4, 3)
    attack(game, mob[1], guard, 4, 4, 2, *MISS)
    attack(game, mob[2], guard, *MISS)
    assert [each.result for each in told(game, Attacked)] == ["blocked", "miss", "miss"]


def test_a_shot_cannot_be_blocked(game):
    guard, archer = make(game, "Guard", "DEX 20"), make(game, "Archer", "STR 12", "Light Crossbow")
    fight(game, [guard], [archer])
    manoeuvres.defend(game, fresh(game, guard), "block")
    attack(game, archer, guard, *MISS)
    assert last(game).result == "miss"


def test_a_standing_order_aborts_when_she_is_attacked(game, duel):
    ulla, kurt = duel
    manoeuvres.order_aborts(game, fresh(game, kurt), "block")
    attack(game, ulla, kurt, *HIT)
    assert (last(game).result, up(game)) == ("blocked", (6, "Ulla"))


def test_a_haymaker_costs_five_dcv_and_lands_a_segment_later_with_four_more_classes(game, duel):
    ulla, kurt = duel
    attack(game, ulla, kurt, manoeuvre="Haymaker")
    assert (fresh(game, ulla).dcv, fresh(game, kurt).body, up(game)) == (-2, 10, (12, "Kurt"))
    attack(game, kurt, ulla, 6, 6, 6, *HIT, 1, 2, 3, 1)
    assert (fresh(game, kurt).body, fresh(game, ulla).dcv, up(game)) == (3, 3, (6, "Ulla"))


def test_being_stunned_spoils_a_haymaker_and_costs_the_next_phase(game):
    ulla, kurt = armed(game, "Ulla", "DEX 14, STUN 50"), armed(game, "Kurt", "")
    fight(game, [ulla], [kurt])
    attack(game, ulla, kurt, manoeuvre="Haymaker")
    attack(game, kurt, ulla, *HIT, 3, 3, 3)
    assert (fresh(game, kurt).body, up(game)) == (10, (6, "Kurt"))


def test_set_adds_one_and_brace_offsets_two_of_range(game):
    archer, foe = make(game, "Archer", "STR 12, DEX 14, DCV 6, SPD 3", "Light Crossbow"), make(game, "Foe")
    fight(game, [archer], [foe])
    manoeuvres.take_aim(game, fresh(game, archer), foe)
    wait(game)
    attack(game, archer, foe, *MISS, metres=30, manoeuvre="Brace")
    assert last(game).modifiers == (("range", -3), ("Brace", 2), ("Set", 1))


def test_a_shield_adds_to_dcv(game):
    assert armed(game, "Ulla", "", "+2 DCV").dcv == 5
