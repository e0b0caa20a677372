"""What docs/fields.md and docs/rules/rivers.md promise of generated places and their water."""

from collections import Counter

import pytest

from rules.underhive.battle.field import generation, locations
from rules.underhive.battle.field.layout import Field
from rules.underhive.battle.field.paths import largest_connected_area
from rules.underhive.battle.field.terrain import Terrain


def turned(field, square):
    return field.width - 1 - square[0], field.depth - 1 - square[1]


@pytest.mark.parametrize(
    ("land", "place", "signs", "labels"),
    [
        ("holestead", "settlement", "oX", set()),
        ("vents", "tunnels", "#oX", set()),
        ("workshop", "factory", "oX12Hhab", {"Control", "Tools"}),
        ("gambling_den", "bar", "oX", {"Cards", "Snug", "Cellar", "Kitchen"}),
        ("junction", "station", "#oX1Ha", {"Tickets", "Freight"}),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_a_place_is_the_same_from_both_ends_and_all_of_it_can_be_used(land, place, signs, labels, seed):
    assert locations.suited_to(land) == place
    made = locations.generate(place, seed)
    assert made.rows == tuple(row[::-1] for row in reversed(made.rows))
    assert made.barriers == {
        (turned(made, b), turned(made, a)): kind for (a, b), kind in made.barriers.items()
    }
    assert set(signs) <= set("".join(made.rows))
    assert labels <= {each.text for each in made.labels}
    assert {each.at for each in made.labels} == {turned(made, each.at) for each in made.labels}
    assert set(largest_connected_area(Terrain(made))) == {
        at for at, tile in made.tiles.items() if tile.footing
    }
    assert made.rows[0].count(".") > made.width / 2
    for (x, y), tile in made.tiles.items():
        if tile.kind == "ladder":
            beside = ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
            assert tile.level + 1 in {made.tiles[at].level for at in beside}
    for ((x, y), (far_x, far_y)), kind in made.barriers.items():
        if kind != "wall":
            dx, dy = far_y - y, far_x - x
            jambs = {((x + n * dx, y + n * dy), (far_x + n * dx, far_y + n * dy)) for n in (-1, 1)}
            assert jambs & made.barriers.keys(), "A door stands in a wall."


def test_a_field_grows_for_more_than_forty_fighters():
    for make in (generation.generate, lambda seed, fighters: locations.generate("bar", seed, fighters)):
        few, forty, more = (make(1, fighters) for fighters in (2, 40, 41))
        assert few == forty
        assert more.width > forty.width
        assert more.depth > forty.depth


@pytest.mark.parametrize("seed", range(3))
def test_scattered_ruins_leave_lanes_between_their_plots(seed):
    rows = generation.generate(seed).rows
    columns = ["".join(each) for each in zip(*rows, strict=True)]
    assert set(rows[0] + columns[0] + "".join(rows[: len(rows) // 2 : 6])) == {"."}


def test_a_river_is_four_wide_with_three_bridges_and_a_jetty_on_each_bank():
    rows = generation.flood(Field(("#" * 26,) * 20), "river").rows
    assert [y for y, row in enumerate(rows) if "~" in row] == [8, 9, 10, 11]
    assert [(row.count("="), row.count("+"), row.count("^")) for row in rows[8:12]] == [
        (2, 2, 2),
        (2, 2, 0),
        (2, 2, 0),
        (2, 2, 2),
    ]
    assert set("".join(rows[8:12])) == set("~=+^")
    assert "#" not in rows[7] + rows[12]
    x = rows[8].index("^")
    assert [row[x : x + 2] for row in rows[5:9]] == ["H.", "11", "11", "^^"]


@pytest.mark.parametrize(("water", "bridged"), [("pond", False), ("lake", True)])
def test_still_water_lies_in_the_middle_with_a_way_round(water, bridged):
    rows = generation.flood(Field(("." * 26,) * 20), water).rows
    signs = Counter("".join(rows))
    assert rows == rows[::-1] == tuple(row[::-1] for row in rows)
    assert (bool(signs["+"]), signs["="], rows[9][10], rows[9][0]) == (bridged, 0, "~", ".")
