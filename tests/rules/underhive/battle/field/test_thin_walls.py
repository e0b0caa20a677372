import random
from itertools import pairwise, product
from math import cos, dist, sin, tau

import pytest

from rules.underhive.battle.field import edges, shapes
from rules.underhive.battle.field.layout import Field, box
from rules.underhive.battle.field.paths import Mobility, Search, touches
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.field.terrain import Terrain
from tests.rules.underhive.battle.maps import field

ROOM = {"C3:E5": "wall"}
INSIDE = set(box(parse("C3"), parse("E5")))


def ground(barriers, signs=()):
    return Terrain(field(signs, 10, barriers))


def reached(terrain, start):
    return set(Search(terrain, start, Mobility(climbs=True, vaults=True)).spread())


def test_a_room_keeps_all_its_squares_and_nothing_gets_in_or_out():
    terrain = ground(ROOM)
    assert reached(terrain, parse("D4")) == INSIDE
    for a, b in product(INSIDE, terrain.tiles):
        assert terrain.sees(a, b) == terrain.sees(b, a) == (b in INSIDE)
        if b not in INSIDE:
            assert not touches(terrain, Mobility(), a, b)
            assert not shapes.in_blast(terrain, a, 4, b)
            assert not shapes.in_template(terrain, a, b, 8, b)


@pytest.mark.parametrize("seed", range(8))
def test_slanted_and_curved_walls_leave_no_gap(seed):
    chance = random.Random(seed)
    corners, turn = chance.choice((4, 7, 40)), chance.random() if seed else 0
    ring = [
        (6.5 + 4 * cos(at * tau / corners + turn), 6.5 + 4 * sin(at * tau / corners + turn))
        for at in range(corners)
    ]
    walls = {edge: "wall" for a, b in pairwise([*ring, ring[0]]) for edge in edges.along(a, b, 13, 13)}
    terrain = Terrain(Field(("." * 13,) * 13).with_barriers(walls))
    inside = reached(terrain, (6, 6))
    assert all(dist(at, (6, 6)) <= 4 for at in inside)
    assert all(at in inside for at in terrain.tiles if dist(at, (6, 6)) < 2.8)
    assert not any(terrain.sees(a, b) for a in inside for b in terrain.tiles.keys() - inside)


def test_a_shut_door_blocks_sight_and_costs_a_metre_and_an_open_one_does_neither():
    for state, seen, metres in (("shut", False, 4), ("open", True, 3)):
        terrain = ground(ROOM | {"D5 south": state})
        search = Search(terrain, parse("D4"), Mobility())
        list(search.spread())
        assert (terrain.sees(parse("D4"), parse("D7")), search.metres[parse("D7")]) == (seen, metres)
        assert not touches(terrain, Mobility(), parse("D5"), parse("E6"))


def test_no_line_slips_between_a_door_and_the_solid_wall_that_it_is_set_in():
    terrain = ground({"E5 south": "shut"}, {"A5:D5": "#", "F5:J5": "#"})
    north, south = [*box(parse("A1"), parse("J4")), parse("E5")], box(parse("A6"), parse("J10"))
    assert not any(terrain.sees(a, b) for a, b in product(north, south))


def test_the_end_of_a_wall_is_cover_and_a_crate_or_a_drop_behind_one_is_nothing():
    assert ground({"A5:D5 north": "wall"}).cover(parse("E1"), parse("D5")) == "partial"
    terrain = ground({"A5:J5 north": "wall"}, {"D4": "X", "F4": "~"})
    assert max(each.grade for each in terrain.shelter(parse("D5"))) == 1
    assert not terrain.drops(parse("F5"))
