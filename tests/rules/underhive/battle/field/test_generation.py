from types import SimpleNamespace

import pytest

from rules.underhive.battle.field import edges, generation
from rules.underhive.battle.field.layout import Field, Label
from rules.underhive.battle.field.paths import largest_connected_area
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.field.terrain import Terrain
from tests.rules.underhive.battle.maps import field

FIELDS = {key: each.field for key, each in generation.ready_made().items()} | {
    n: generation.generate(n) for n in range(6)
}

TOWER = ["H....", "1111.", "1a11.", "1111."]
SOLID = Field(("#" * 20,) * 16)


def towers(monkeypatch, *numbers):
    """Generate ruins of towers alone. Each takes three numbers: its quarter turns, then east and south."""
    left, limits = list(numbers), []

    def randrange(limit):
        limits.append(limit)
        return left.pop(0) if left else 0

    chance = SimpleNamespace(sample=lambda _, count: [TOWER] * count, randrange=randrange)
    monkeypatch.setattr(generation.random, "Random", lambda seed: chance)
    return generation.generate.__wrapped__(0), limits


def test_a_seed_always_makes_the_same_field_and_another_seed_another():
    assert generation.generate.__wrapped__(7) == generation.generate.__wrapped__(7) != generation.generate(8)


@pytest.mark.parametrize("key", FIELDS)
@pytest.mark.parametrize("water", [None, "river", "pond", "lake"])
def test_a_field_is_fair_and_can_be_crossed(key, water):
    made = generation.flood(FIELDS[key], water) if water else FIELDS[key]
    assert made.rows == tuple(row[::-1] for row in reversed(made.rows))
    assert {(0, 0), (made.width - 1, made.depth - 1)} <= set(largest_connected_area(Terrain(made)))


def test_each_ruin_is_turned_and_moved_within_its_own_plot_of_six_by_six(monkeypatch):
    made, limits = towers(monkeypatch, *(0, 0, 0), *(1, 1, 0), *(2, 0, 1), *(3, 0, 0))
    assert made.rows[:8] == (
        "..........................",
        ".H......111H..............",
        ".1111...1a1...1111..111...",
        ".1a11...111...11a1..111...",
        ".1111...111...1111..1a1...",
        ".................H.H111...",
        "..........................",
        ".H.....H.....H.....H......",
    )
    assert limits[:6] == [4, 1, 2, 4, 2, 1]


@pytest.mark.parametrize(("fighters", "size"), [(2, (26, 36)), (40, (26, 36)), (41, (38, 48))])
def test_ruins_grow_for_more_than_forty_fighters(fighters, size):
    made = generation.generate(1, fighters)
    assert (made.width, made.depth) == size


def test_a_river_is_four_wide_with_three_bridges_a_jetty_on_each_bank_and_no_wall_beside_it():
    assert generation.flood(SOLID, "river").rows[2:14] == (
        "####################",
        "######H.############",
        "######11############",
        "......11............",
        "~~~=~~^^~++~~~~~=~~~",
        "~~~=~~~~~++~~~~~=~~~",
        "~~~=~~~~~++~~~~~=~~~",
        "~~~=~~~~~++~^^~~=~~~",
        "............11......",
        "############11######",
        "############.H######",
        "####################",
    )


def test_low_cover_stays_on_a_bank_except_at_the_end_of_a_bridge():
    rows = generation.flood(Field(("o" * 16 + "oaoo",) * 16), "river").rows
    assert (rows[5], rows[10]) == ("ooo.oo11o..ooooo..oo", "ooo.ooooo..o11oo..oo")
    assert (rows[4], rows[11]) == ("oooooo11oooooooooaoo", "oooooooooooo11oooaoo")


def test_a_pond_fills_an_ellipse_of_nine_metres_by_seven_and_has_no_bridge():
    assert generation.flood(Field(("." * 12,) * 10), "pond").rows[:5] == (
        "............",
        "............",
        "...~~~~~~...",
        "..~~~~~~~~..",
        "..~~~~~~~~..",
    )


def test_a_lake_is_a_larger_ellipse_with_a_causeway_and_a_way_round():
    assert generation.flood(Field(("." * 20,) * 14), "lake").rows[:7] == (
        "....................",
        "....................",
        "......~~~++~~~......",
        ".....~~~~++~~~~.....",
        "....~~~~~++~~~~~....",
        "....~~~~~++~~~~~....",
        "....~~~~~++~~~~~....",
    )


def test_water_washes_away_the_walls_and_labels_that_it_reaches():
    dry = field(size=20, barriers={"A7 north": "wall", "A7 south": "wall", "A10 east": "shut"})
    labels = Label(parse("A7"), "Dry"), Label(parse("A10"), "Wet")
    made = generation.flood(Field(dry.rows, dry.edges, labels=labels), "river")
    assert (made.barriers, made.labels) == ({edges.on_side(parse("A7"), "north"): "wall"}, labels[:1])
