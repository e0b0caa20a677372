"""What docs/fields.md promises of generated places."""

import random

import pytest

from rules.underhive.battle.field import drawings, edges, generation, locations
from rules.underhive.battle.field.locations import LOCATIONS, PLOTS, Plot
from rules.underhive.battle.field.paths import largest_connected_area
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.field.terrain import Terrain


class Picks:
    """Chance that takes the options at these places in turn, and shuffles nothing."""

    def __init__(self, *places):
        self.left, self.offered = list(places), []

    def choice(self, options):
        self.offered.append(options)
        return options[self.left.pop(0)]

    def sample(self, options, count):
        return list(options[:count])


@pytest.fixture
def plots(monkeypatch):
    drawn = {
        "yard": Plot([" o . .\n . . .", " X . .\n . . ."]),
        "hut": Plot(["+---+\n|@ .|\n . .d"], fixed=True, labels=("Doc", "Still")),
        "heap": Plot([" * ? : % ./"], fixed=True),
    }
    monkeypatch.setattr(locations, "PLOTS", drawn)


def size(drawing):
    x, y = max(signs := drawings.read(drawing, (0, 0)).signs)
    assert len(signs) == (x + 1) * (y + 1), drawing
    return x + 1, y + 1


def test_a_station_has_long_lines_of_fire_and_tunnels_and_a_settlement_have_few():
    def openness(place):
        terrain, chance = Terrain(locations.generate(place, 4)), random.Random(1)
        floor = largest_connected_area(terrain)
        return sum(terrain.sees(*chance.sample(floor, 2)) for _ in range(500))

    assert openness("station") > 1.5 * max(openness("tunnels"), openness("settlement"))


def test_plots_go_side_by_side_within_a_rim_and_the_south_is_the_north_turned_round(plots):
    made = locations.lay_out(["yard yard", "yard yard"], "#", Picks(0, 1, 2, 3))
    assert made.rows == (
        "#o..X..#",
        "#......#",
        "#..o..X#",
        "#......#",
        "#......#",
        "#X..o..#",
        "#......#",
        "#..X..o#",
    )


def test_a_plots_walls_and_labels_have_twins_in_the_south(plots):
    made = locations.lay_out(["yard", "hut"], ".", Picks(0, 0))
    sides = {"B3 north": "wall", "C3 north": "wall", "B3 west": "wall", "C3 east": "wall", "C4 east": "open"}
    sides |= {"C6 south": "wall", "B6 south": "wall", "C6 east": "wall", "B6 west": "wall", "B5 west": "open"}
    assert made.barriers == {edges.on_side(parse(it[:2]), it[3:]): kind for it, kind in sides.items()}
    assert {each.text: each.at for each in made.labels} == {"Still": parse("B3"), "Doc": parse("C6")}


def test_a_label_is_used_once(plots):
    made = locations.lay_out(["hut hut"], ".", Picks(0, 0))
    assert (len(made.labels), made.rows[0]) == (2, "......")


def test_a_fixed_plot_is_never_mirrored_and_chance_settles_its_signs(plots):
    chance = Picks(0, 2, 0, 1, 3, 1)
    made = locations.lay_out(["heap"], ".", chance)
    assert chance.offered == [[" * ? : % ./"], "ooX", "..oX", ".oo", "XXX#", "Dd"]
    assert (made.rows[0], made.barriers[edges.on_side(parse("F1"), "east")]) == (".X.o#..", "open")


@pytest.mark.parametrize("place", LOCATIONS)
def test_the_plots_of_a_place_fit_together(place):
    for plan in (LOCATIONS[place].small, LOCATIONS[place].large):
        widths = set()
        for row in plan:
            sizes = [{size(each) for each in PLOTS[key].drawings} for key in row.split()]
            assert {len(each) for each in sizes} == {1}
            across, down = zip(*(each.pop() for each in sizes), strict=True)
            assert len(set(down)) == 1
            widths.add(sum(across))
        assert len(widths) == 1


@pytest.mark.parametrize("number", range(len(PLOTS["caves"].drawings)))
def test_all_the_floor_of_a_cave_leads_up_to_the_openings_above_it(number):
    foot = " # # . . # # # # . . # #"
    openings = {at for at, sign in drawings.read(foot, (0, 0)).signs.items() if sign == "."}
    signs = drawings.read(PLOTS["caves"].drawings[number], (0, 0)).signs
    floor = {at for at, sign in signs.items() if sign != "#"}
    reached = list(openings)
    for x, y in reached:
        reached += floor.intersection([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]).difference(reached)
    assert set(reached) == floor >= {(x, 5) for x, _ in openings}


@pytest.mark.parametrize(
    ("land", "place"),
    [
        ("holestead", "settlement"),
        ("vents", "tunnels"),
        ("workshop", "factory"),
        ("gambling_den", "bar"),
        ("junction", "station"),
        ("slag", "random"),
    ],
)
def test_a_territory_is_fought_over_in_a_place_that_suits_it(land, place):
    assert locations.suited_to(land) == place


@pytest.mark.parametrize(
    ("place", "signs", "labels"),
    [
        ("settlement", "oX", set()),
        ("tunnels", "#o", set()),
        ("factory", "oX12Hhab", {"Control", "Tools"}),
        ("bar", "oX", {"Cards", "Snug", "Cellar", "Kitchen"}),
        ("station", "#oX1Ha", {"Tickets", "Freight"}),
    ],
)
@pytest.mark.parametrize("fighters", [20, 120])
def test_a_place_is_furnished_and_all_of_it_can_be_used(place, signs, labels, fighters):
    made = locations.generate(place, 1, fighters)
    assert made.place == place
    assert set(signs) <= set("".join(made.rows))
    assert labels <= {each.text for each in made.labels}
    assert set(largest_connected_area(Terrain(made))) == {at for at, it in made.tiles.items() if it.footing}
    assert made.rows[0].count(".") > made.width / 2


@pytest.mark.parametrize("place", LOCATIONS)
def test_a_place_can_be_crossed_with_a_river_through_it(place):
    made = generation.flood(locations.generate(place, 4), "river")
    assert {0, made.depth - 1} <= {y for _, y in largest_connected_area(Terrain(made))}


@pytest.mark.parametrize("place", LOCATIONS)
def test_a_seed_makes_its_place_again_and_another_seed_another(place):
    assert locations.generate.__wrapped__(place, 4) == locations.generate(place, 4)
    assert len({locations.generate(place, seed) for seed in range(10)}) == 10


@pytest.mark.parametrize("place", LOCATIONS)
def test_a_place_grows_for_more_than_forty_fighters_but_not_past_38_by_48(place):
    few, forty, more = (locations.generate(place, 1, fighters) for fighters in (2, 40, 41))
    assert few == forty
    assert forty.width < more.width <= 38
    assert forty.depth < more.depth <= 48


def test_a_stations_carriage_stands_on_the_outer_edge_of_its_track():
    made = locations.generate("station", 1)
    doors = {south[1] for (_, south), kind in made.barriers.items() if kind == "open"}
    assert doors == {made.depth // 2 - locations.TRACK, made.depth // 2 + locations.TRACK}
