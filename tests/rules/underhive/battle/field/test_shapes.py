import pytest

from rules.underhive.battle.field import shapes
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.field.terrain import Terrain
from tests.rules.underhive.battle.maps import field


def ground(signs=()):
    return Terrain(field(signs))


@pytest.mark.parametrize(
    ("square", "zone"), [("F7", "inside"), ("G7", "inside"), ("F8", "edge"), ("F9", None)]
)
def test_within_half_a_metre_of_a_blasts_rim_is_its_edge(square, zone):
    assert shapes.in_blast(ground(), parse("F6"), 2, parse(square)) == zone


def test_a_wall_stops_a_blast():
    assert shapes.in_blast(ground({"F7": "#"}), parse("F6"), 2, parse("F8")) is None


@pytest.mark.parametrize(
    ("square", "zone"),
    [("F2", "inside"), ("F8", "inside"), ("G7", "edge"), ("F9", "edge"), ("F10", None), ("H3", None)],
)
def test_a_template_is_a_narrow_cone(square, zone):
    assert shapes.in_template(ground(), parse("F1"), parse("F5"), 8, parse(square)) == zone
