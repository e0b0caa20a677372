"""The tables of docs/rules/rivers.md that come into play once a fighter is in the liquid."""

import pytest

from rules.underhive.battle.field import liquids
from rules.underhive.battle.field.liquids import River, Soaking
from tests.rules.underhive.throws import thrown


def test_sewage_is_thin_or_takes_one_or_one_and_a_half_from_a_stroke_of_two_metres():
    assert [liquids.STROKE - liquids.THICKNESS[face] for face in range(1, 7)] == [2, 2, 1, 1, 0.5, 0.5]


@pytest.mark.parametrize(("face", "sick"), [(2, True), (3, False)])
def test_sewage_gives_a_flesh_wound_and_sickness_on_a_one_or_two(face, sick):
    assert thrown([4, face], liquids.soak, ("filth",), 3) == ("flesh_wound", sick)


def test_a_toughness_test_keeps_her_from_all_harm():
    assert thrown([3], liquids.soak, ("filth",), 3) == Soaking("unharmed", sick=False)


@pytest.mark.parametrize(
    ("faces", "outcome"), [((4, 3), "two_flesh_wounds"), ((4, 4), "unconscious"), ((6, 1), "out")]
)
def test_in_boiling_chemicals_the_worse_of_two_results_stands(faces, outcome):
    assert thrown([4, *faces], liquids.soak, ("heat", "chemicals"), 3).outcome == outcome


def test_only_burning_sewage_burns_and_a_river_has_no_gas_unless_it_is_found():
    assert [key for key, each in liquids.LIQUIDS.items() if each.burns] == ["burning_sewage"]
    assert River("sewage").gas == 0
