import pytest

from rules.errors import Refusal
from rules.underhive.battle.field import layout
from rules.underhive.battle.field.layout import TILES, Field
from tests.rules.underhive.battle.field.grounds import names
from tests.rules.underhive.battle.maps import field


def test_every_sign_of_a_text_grid():
    levels = {0: ".#oXH~=+", 1: "1aAh^", 2: "2b"}
    assert {sign: tile.level for sign, tile in TILES.items()} == {s: n for n in levels for s in levels[n]}
    assert {sign for sign, tile in TILES.items() if tile.footing} == set(".H1h2=+^")
    assert {sign for sign, tile in TILES.items() if tile.wet} == set("~=+^")


def test_a_fields_corners_and_middle():
    made = Field(("." * 8,) * 6)
    assert names(map(made.clamp, [(-1, -1), (9, 9), (3, 9), (9, 2)])) == "A1 H6 D6 H3"
    assert (made.middle, made.wet, made.with_signs({(0, 0): "~"}).wet) == ((4, 3), False, True)
    with pytest.raises(Refusal, match="I1 is off the field, which runs from A1 to H6"):
        made.require((8, 0))


def test_a_field_turned_round_swaps_its_corners():
    assert names(map(Field(("." * 8,) * 6).opposite, [(0, 0), (7, 0), (2, 4)])) == "H6 A6 F2"


def test_starts_replace_those_that_a_field_had():
    made = Field(("...",) * 2).with_starts({(0, 0): 1}).with_starts({(1, 0): 0, (2, 0): 0, (0, 1): 3})
    assert made.start_squares == {0: [(1, 0), (2, 0)], 3: [(0, 1)]}
    assert made.with_starts({}) == Field(("...",) * 2)


def test_opening_a_field_opens_its_doors_and_leaves_its_walls():
    shut = field(size=3, barriers={"A1 east": "shut", "B2 south": "wall"})
    assert shut.opened == field(size=3, barriers={"A1 east": "open", "B2 south": "wall"})


def test_a_field_holds_twenty_labels_of_twenty_characters():
    assert (layout.MOST_LABELS, layout.LONGEST_LABEL) == (20, 20)
