from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from rules.underhive import odds
from rules.underhive.melee import Duellist
from rules.underhive.odds import of_melee, of_power, of_shot, of_wounds
from rules.underhive.shooting import Volley
from rules.underhive.wounds import Blow, Guard, Result

SURE = 10
TO_HIT = "0 1/36 1/18 1/12 1/9 1/6 1/3 1/2 2/3 5/6 8/9 11/12 17/18 35/36 1"
TO_WOUND = "0 1/6 1/6 1/3 1/2 2/3 5/6 5/6 1"


def fractions(text):
    return [Fraction(each) for each in text.split()]


def hits_won(mine, theirs, me, foe):
    """The rule as the book words it, with each 1 added to the other side."""

    def score(faces, other, fighter):
        return max(faces) + max(0, faces.count(6) - 1) + other.count(1) + fighter.ws + fighter.bonus

    margin = score(mine, theirs, me) - score(theirs, mine, foe)
    return margin or (me.initiative > foe.initiative) - (me.initiative < foe.initiative)


@pytest.mark.parametrize(("bs", "chance"), list(enumerate(fractions(TO_HIT), start=-4)))
def test_the_chance_to_hit_follows_ballistic_skill(bs, chance):
    assert 1 - of_shot(bs, Blow(3), Guard(3))["miss"] == chance


@pytest.mark.parametrize(("edge", "chance"), list(enumerate(fractions(TO_WOUND), start=-4)))
def test_the_chance_to_wound_follows_strength_less_toughness(edge, chance):
    assert 1 - of_shot(SURE, Blow(5 + edge), Guard(5))["no_wound"] == chance


def test_an_even_shot_splits_as_the_three_tables_multiply():
    names = ["miss", "no_wound", "saved", "wounded", "flesh_wound", "down", "out"]
    expected = dict(zip(names, fractions("1/2 1/4 0 0 1/24 1/6 1/24"), strict=True))
    assert of_shot(3, Blow(3), Guard(3)) == expected


def test_cover_dodge_and_armour_each_get_their_chance():
    found = of_shot(SURE, Blow(6, save_mod=-1), Guard(2, cover=5, dodge=6, armour=4))
    assert found["saved"] == 1 - Fraction(4, 6) * Fraction(5, 6) * Fraction(4, 6)


@pytest.mark.parametrize("blow", [Blow(7), Blow(5, high_impact=True)])
def test_high_impact_doubles_the_chance_of_going_out(blow):
    assert of_shot(SURE, blow, Guard(1))["out"] == Fraction(1, 3)


def test_a_toxin_always_wounds_and_has_its_own_injury_table():
    found = of_shot(SURE, Blow(3, toxic=True), Guard(9))
    assert [found[each] for each in ("wounded", "flesh_wound", "down", "out")] == fractions("1/3 0 1/2 1/6")


def test_rolled_damage_must_reach_the_last_wound_to_injure():
    assert of_shot(SURE, Blow(6, "D3"), Guard(2, wounds=3))["wounded"] == Fraction(2, 3)


def test_of_two_sure_wounds_the_worse_injury_stands():
    assert of_wounds((Blow(6),) * 2, Guard(2)) == {
        Result.FLESH_WOUND: Fraction(1, 36),
        Result.DOWN: Fraction(24, 36),
        Result.OUT: Fraction(11, 36),
    }


def test_a_burst_of_one_to_three_shots_misses_only_if_all_do():
    assert of_shot(3, Blow(4), Guard(3), sustained=1)["miss"] == sum(fractions("1/2 1/4 1/8")) / 3


def test_one_power_in_eighteen_brings_perils():
    assert list(of_power(7).values()) == fractions("20/36 14/36 1/36 1/36")


def test_the_shadow_in_the_warp_changes_both_success_and_perils():
    assert of_power(7, shadow=True) == {
        "success": Fraction(17, 54),
        "success_perils": Fraction(1, 216),
        "failure": Fraction(131, 216),
        "failure_perils": Fraction(2, 27),
    }


@pytest.mark.parametrize(
    ("me", "foe"),
    [
        (Duellist(1, 3, 3), Duellist(1, 3, 3)),
        (Duellist(2, 4, 4, bonus=1), Duellist(1, 3, 3)),
        (Duellist(2, 2, 3), Duellist(3, 4, 5)),
    ],
)
def test_melee_odds_match_a_count_of_every_throw(me, foe):
    throws = list(product(range(1, 7), repeat=me.dice + foe.dice))
    counts = Counter(hits_won(faces[: me.dice], faces[me.dice :], me, foe) for faces in throws)
    assert of_melee(me, foe) == {str(hits): Fraction(ways, len(throws)) for hits, ways in counts.items()}


def test_melee_odds_for_many_dice_match_icepool():
    me, foe = Duellist(5, 5, 4, bonus=2), Duellist(3, 6, 6)
    pools = (icepool.d6.pool(each.dice).expand() for each in (me, foe))
    theirs = icepool.map(lambda mine, theirs: hits_won(mine, theirs, me, foe), *pools, star=False)
    assert of_melee(me, foe) == {str(hits): theirs.probability(hits) for hits in theirs.outcomes()}


def test_the_odds_of_a_parry_match_a_count_of_every_throw():
    me, foe = Duellist(1, 3, 3, parries=1), Duellist(2, 3, 3)
    counts = Counter()
    for mine, first, second, again in product(range(1, 7), repeat=4):
        low, best = sorted((first, second))
        counts[hits_won((mine,), (low, again if best >= 4 else best), me, foe)] += 1
    assert of_melee(me, foe) == {str(hits): Fraction(ways, 6**4) for hits, ways in counts.items()}


def test_a_second_pistol_adds_its_own_chance():
    assert of_shot(3, Blow(3), Guard(3), then=(Volley(4, Blow(3)),))["miss"] == Fraction(1, 2) * Fraction(
        1, 3
    )


@pytest.mark.parametrize(
    ("radius", "fired", "thrown", "chance"),
    [(2, 2, True, "3/10"), (2, 20, False, "1/4"), (2, 2, False, "1"), (0.4, 20, False, "0")],
)
def test_a_stray_blast_catches_its_target_inside_and_half_the_time_at_its_edge(radius, fired, thrown, chance):
    assert odds.of_stray_blast(radius, fired, thrown=thrown) == Fraction(chance)


def test_with_leadership_twelve_no_power_fails():
    assert list(of_power(12).values()) == fractions("34/36 0 2/36 0")
