import pytest

from rules.underhive.battle.field import drawings, edges
from rules.underhive.battle.field.squares import parse

HUT = """\
+--D+
|. o|X
d1 .|.
+-+"""


def test_a_drawing_is_set_down_from_its_corner():
    signs, barriers = drawings.read(HUT, parse("C5"))
    assert signs == dict(zip(map(parse, ["C5", "D5", "E5", "C6", "D6", "E6"]), ".oX1..", strict=True))
    sides = {
        "north": {"C5": "wall", "D5": "shut"},
        "west": {"C5": "wall", "C6": "open"},
        "east": {"D5": "wall", "D6": "wall"},
        "south": {"C6": "wall"},
    }
    assert barriers == {
        edges.on_side(parse(at), side): kind for side in sides for at, kind in sides[side].items()
    }


@pytest.mark.parametrize(
    ("drawing", "mirrored"),
    [
        (HUT, ["  +D--+", " X|o .|", " .|. 1d", "    +-+"]),
        (" o .|", ["|. o "]),
    ],
)
def test_a_mirrored_drawing_keeps_its_walls_between_its_squares(drawing, mirrored):
    assert drawings.mirrored(drawing).splitlines() == mirrored
