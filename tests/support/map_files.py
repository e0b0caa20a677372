"""Small maps, as files that a GM would send."""

import base64
import io
import json

from PIL import Image, ImageDraw

GRID = """\
##########
#NN..#...#
#NN..D.o.#
#....#...#
###D###D##
#....X...#
#.......S#
##########
"""


def picture(size, kind="PNG", **options):
    """Return a picture that is red in the north and blue in the south."""
    image, saved = Image.new("RGB", size, "#a03020"), io.BytesIO()
    ImageDraw.Draw(image).rectangle((0, size[1] // 2, *size), "#2030a0")
    image.save(saved, kind, **options)
    return saved.getvalue()


def two_rooms(**changes):
    """Return a Universal VTT map of 16 by 16. Its rooms are F5-K8 and F9-K12, with a door south of H8."""

    def line(*points):
        return [{"x": x + 3, "y": y + 2} for x, y in points]

    document = {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 3, "y": 2}, "map_size": {"x": 16, "y": 16}, "pixels_per_grid": 10},
        "line_of_sight": [
            line((5, 4), (11, 4), (11, 12), (5, 12), (5, 4)),
            line((5, 8), (7, 8)),
            line((8, 8), (11, 8)),
        ],
        "portals": [{"bounds": line((7, 8), (8, 8)), "rotation": 0, "closed": True, "freestanding": False}],
        "lights": [],
        "image": base64.b64encode(picture((160, 160))).decode(),
    }
    return json.dumps(document | changes).encode()
