import pytest

from rules.underhive.battle.field import shapes
from rules.underhive.battle.field.squares import parse
from tests.rules.underhive.battle.field.grounds import NEAR, ground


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


@pytest.mark.parametrize("aim", [(10, 5), (5, 0), (2, 9), (9, 8)])
def test_a_template_points_where_it_is_aimed(aim):
    x, y, open_ground = aim[0] - 5, aim[1] - 5, ground()
    for dx, dy in NEAR:
        ahead, aside = (dx * x + dy * y) / 5, abs(dx * y - dy * x) / 5
        past = aside - 1.5 * ahead / 8
        zone = shapes.in_template(open_ground, (5, 5), aim, 8, (5 + dx, 5 + dy))
        if ahead < 0 or aside > 1.5:
            assert zone is None
        elif ahead > 0 and past < 0.49:
            assert (zone == "inside") == (aside == 0 or past < -0.5)
            assert zone
    assert [shapes.by_rim(past) for past in (-0.51, -0.5, 0.5, 0.51)] == ["inside", "edge", "edge", None]


@pytest.mark.parametrize(("aim", "square"), [("F6", "F7"), ("F9", "F6"), ("F9", "G6")])
def test_a_template_catches_nothing_beside_its_muzzle_and_needs_a_direction(aim, square):
    assert shapes.in_template(ground(), parse("F6"), parse(aim), 8, parse(square)) is None


@pytest.mark.parametrize(("square", "zone"), [("G3", "edge"), ("G8", "edge"), ("H8", None), ("H9", "edge")])
def test_a_template_flares_to_a_metre_and_a_half_on_each_side(square, zone):
    """At H9 it is 1.5 m wide of its axis, and so the square's middle is just half a metre past the rim."""
    assert shapes.in_template(ground(), parse("F1"), parse("F5"), 8, parse(square)) == zone
