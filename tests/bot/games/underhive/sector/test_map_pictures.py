import io
from dataclasses import replace
from itertools import combinations

import pytest
from PIL import Image

from bot.games.underhive.sector.maps import drawing, icons, layout, pen
from bot.games.underhive.sector.maps.layout import Frame, Marker
from bot.games.underhive.sector.maps.picture import SectorPicture
from bot.games.underhive.sector.seasons import timelapse
from rules.audience import Viewer
from rules.underhive.catalogue import standard
from rules.underhive.records import Gang
from rules.underhive.sector import grid, hexes, simulation
from rules.underhive.sector.hexes import Line
from rules.underhive.sector.maps.known_map import (
    KnownGang,
    KnownHex,
    KnownMap,
    Move,
    map_around_gang,
    map_known_to,
    own_gang,
)
from tests.bot.games.underhive.sector.table import attachment
from tests.rules.underhive.builders import change
from tests.rules.underhive.sector.builders import mapped, order, until


def crowded(columns, rows, shift=0):
    """Every hex is held, and has from none to six of 24 gangs in it."""
    gangs = tuple(KnownGang(n + 1, f"Gang {n}", f"W{chr(97 + n)}", n, 9, "lawful", None) for n in range(24))
    spots = KnownMap(1, (0, 0, columns, rows), (), (), ()).spots
    hexes = tuple(
        KnownHex(
            spot,
            "town" if n % 5 == 0 else "blank",
            "Sludge Harbor" if n % 5 == 0 else "Archeotech Hoard",
            landmark=True,
            owner=(n // 3 + shift) % 24 + 1,
            contested=n % 4 == 1,
            parties=tuple((gang + 1, 12) for gang in range((n + shift) % 7)),
        )
        for n, spot in enumerate(spots)
    )
    return KnownMap(1, (0, 0, columns, rows), hexes, (), gangs)


@pytest.fixture
def marching():
    """One fighter has been ordered to move, and Assessment is still open."""
    game = simulation.founded(2, seed=1)
    until(game, "assessment")
    ours, theirs = (each.id for each in game.all(Gang) if each.boss)
    base = hexes.map_state_of(game, ours).base
    goal = hexes.territories(game, ours)[0].spot
    order(game, hexes.at_large(game, ours)[0], "move", goal)
    return game, ours, theirs, Move(ours, base, goal)


@pytest.mark.parametrize("size", [(5, 5), (9, 8), (17, 13), (27, 22)])
def test_no_label_is_over_another(size):
    known = crowded(*size)
    markers = [Marker(spot, "star", "A very long label indeed") for spot in known.spots[::3]]
    labels = layout.labels(known, Frame(known), markers)
    by_spot = {}
    for label in labels:
        by_spot.setdefault(label.spot, []).append(label.box)
    assert len(labels) > 2 * len(known.spots)
    for spot, boxes in by_spot.items():
        near = [box for other in grid.around(spot)[:3] for box in by_spot.get(other, ())]
        for one, other in combinations(boxes + near, 2):
            apart = abs(one.x - other.x) * 2 >= one.width + other.width
            assert apart or abs(one.y - other.y) * 2 >= one.height + other.height, spot


def test_an_empty_hex_of_a_small_sector_is_named_in_letters_of_9_px_on_a_phone():
    bare = KnownMap(1, (0, 0, 12, 10), (), (), ())
    frame = Frame(bare)
    boxes = [each.box for each in layout.labels(bare, frame)]
    assert len(boxes) == 120
    assert min(each.height for each in boxes) * 300 / frame.width >= 9


def test_long_words_stay_inside_their_box():
    sheet, box = pen.Pen(200, 60), pen.Box(100, 30, 80, 24)
    sheet.write(box, "Archeotech Hoard", "white")
    left, _, right, _ = sheet.image.convert("L").point(lambda shade: shade > 60).getbbox()
    assert 60 <= left < right <= 140


def test_a_maglev_line_breaks_at_each_hex_name():
    bare = KnownMap(1, (0, 0, 5, 5), (), (), ())
    railed = replace(
        bare, lines=(Line("Spire Line", ("C1", "C2", "C3", "C4")), Line("Express", ("A1", "E5")))
    )
    without, with_lines = (drawing.draw("", each, (), ()) for each in (bare, railed))
    assert without != with_lines
    names = layout.labels(railed, Frame(railed))
    assert len(names) == 25
    for name in names:
        assert without.crop(name.box.edges) == with_lines.crop(name.box.edges)


def test_no_gang_has_the_letter_of_the_arbites():
    game = mapped()
    change(game, next(iter(game.all(Gang))), name="Ash Walkers")
    assert [each.tag for each in map_known_to(game, Viewer()).gangs] == ["As", "S"]


def test_every_territory_has_an_icon():
    assert {land.name for land in standard().lands.values()} == icons.LANDS.keys()
    assert {icon for icon, _ in icons.LANDS.values()} <= icons.ICONS.keys()


def test_orders_are_arrows_for_their_own_gang_until_everyone_sees_the_move(marching):
    game, ours, theirs, move = marching
    assert map_known_to(game, Viewer((ours,))).moves == (move,)
    assert map_known_to(game, Viewer((theirs,))).moves == map_known_to(game, Viewer()).moves == ()
    until(game, "movement")
    moved = map_known_to(game, Viewer())
    assert moved.moves == (move,)
    far = replace(moved, moves=(replace(move, end="A1"),))
    assert drawing.draw("", far, (), ()) != drawing.draw("", replace(moved, moves=()), (), ())
    until(game, "assessment")
    assert map_known_to(game, Viewer()).moves == ()


def test_a_gangs_own_map_has_its_land_and_one_hex_more():
    game = simulation.founded(8, seed=1)
    until(game, "assessment")
    viewer = Viewer((next(each.id for each in game.all(Gang) if each.boss),))
    own = own_gang(game, viewer)
    framed = map_around_gang(game, viewer, own)
    walk = {spot for spot in map_known_to(game, viewer).spots if grid.distance(spot, own.base) <= 2}
    assert walk <= set(framed.spots) & set(framed.reach)
    assert Frame(framed).detailed
    assert {here.owner for here in framed.marked if here.label and not here.landmark} <= {own.gang, None}


async def test_the_whole_sector_is_one_button_from_a_gangs_own_map(sector, mara):
    assert "A1 to Q13" not in attachment(await mara.run("map"))["description"]
    assert "A1 to Q13" in attachment(await mara.press("Whole sector"))["description"]
    assert "Around Roses" in (await mara.press("My land")).private


def test_a_marker_is_drawn_and_described():
    bare = SectorPicture("Sump", KnownMap(1, (0, 0, 5, 5), (), (), ()))
    marked = replace(bare, markers=(Marker("B2", "wagon", "Caravan"), Marker("Z9", "star", "Prize")))
    signs = [each.sign.text for each in layout.labels(bare.known_map, Frame(bare.known_map), marked.markers)]
    assert {"wagon", "Caravan"} <= set(signs)
    assert "Caravan at B2." in marked.alt
    assert "Prize" not in marked.alt
    assert marked.render() != bare.render()
    with pytest.raises(ValueError, match="no icon"):
        Marker("B2", "teapot")


@pytest.mark.parametrize("size", [(27, 22), (2, 40), (40, 2)])
def test_a_crowded_map_of_any_shape_is_at_most_200_kb(size):
    assert len(SectorPicture("Sump", crowded(*size)).render()) <= 200_000


def test_a_time_lapse_has_a_frame_for_each_map(marching):
    game, ours, _, _ = marching
    maps = [SectorPicture(f"Turn {turn}", map_known_to(game, Viewer())) for turn in range(3)]
    assert Image.open(io.BytesIO(timelapse.animate(maps))).n_frames == 3
    with pytest.raises(ValueError, match="public"):
        timelapse.animate([SectorPicture("Ours", map_known_to(game, Viewer((ours,))))])


def test_a_time_lapse_skips_maps_to_stay_within_200_kb():
    data = timelapse.animate([SectorPicture("Sump", crowded(9, 8, shift)) for shift in range(8)])
    assert len(data) <= 200_000
    assert 2 <= Image.open(io.BytesIO(data)).n_frames < 8
