from fractions import Fraction

import pytest

from rules.dice import ScriptedDice
from rules.underhive import odds
from rules.underhive.battle.field import liquids
from rules.underhive.battle.field.liquids import River


def find(*faces, liquid="harmless", water="river", current="none", gas=None):
    dice = ScriptedDice(*faces)
    river = liquids.find(dice, liquid, water, current, gas)
    assert not dice.left
    return river


@pytest.mark.parametrize(
    ("faces", "liquid"),
    [
        ((1,), "harmless"),
        ((2,), "harmless"),
        ((3,), "boiling"),
        ((4,), "boiling"),
        ((5, 1), "sewage"),
        ((6, 1), "chemical"),
    ],
)
def test_the_table_of_rivers(faces, liquid):
    assert find(*faces, liquid="rolled").liquid == liquid


@pytest.mark.parametrize(("face", "current"), list(enumerate(["weak"] * 3 + ["medium"] * 2 + ["strong"], 1)))
def test_the_table_of_currents_is_rolled_before_the_liquid(face, current):
    assert find(face, 3, 6, liquid="rolled", current="rolled") == River("boiling", "river", current, "east")


@pytest.mark.parametrize(("face", "flow"), [(3, "west"), (4, "east")])
def test_the_flow_is_rolled_once(face, flow):
    assert find(face, current="strong").flow == flow


@pytest.mark.parametrize("face", range(1, 7))
def test_methane_spreads_a_d6_from_the_bank(face):
    assert find(face, liquid="sewage").gas == face


def test_chemicals_give_off_gas_on_a_six_or_by_agreement():
    rivers = find(5, liquid="chemical"), find(6, 2, liquid="chemical"), find(3, liquid="chemical", gas=True)
    assert [river.gas for river in rivers] == [0, 2, 3]


def test_a_pond_has_no_current():
    assert find(water="pond", current="rolled").current == "none"


@pytest.mark.parametrize(
    ("liquid", "toughness", "twelfths"),
    [
        ("harmless", 3, (12, 0, 0, 0, 0)),
        ("boiling", 3, (6, 3, 2, 0, 1)),
        ("sewage", 4, (8, 4, 0, 0, 0)),
        ("chemical", 3, (7, 2, 0, 1, 2)),
    ],
)
def test_the_odds_of_one_recovery_phase(liquid, toughness, twelfths):
    names = ("unharmed", "flesh_wound", "two_flesh_wounds", "unconscious", "out")
    assert odds.of_river(liquid, toughness) == {
        name: Fraction(n, 12) for name, n in zip(names, twelfths, strict=True)
    }
