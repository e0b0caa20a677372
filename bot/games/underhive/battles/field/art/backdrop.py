"""An imported picture, as the ground of a field."""

from PIL import Image, ImageDraw

from bot.ui.pictures import image_cache, open_stored
from rules.underhive.battle.field.layout import Field
from rules.underhive.battle.field.squares import Square

GRID = "#00000038"


@image_cache(megabytes=12)
def _decoded(backdrop: str) -> Image.Image:
    with open_stored(backdrop) as image:
        return image.convert("RGB")


def cut(backdrop: str, field: Field, area: list[Square], cell: int) -> Image.Image:
    """Return the part of the picture that lies under a rectangle of squares, with a faint grid."""
    whole, (left, top), (right, bottom) = _decoded(backdrop), area[0], (area[-1][0] + 1, area[-1][1] + 1)
    part = (
        left * whole.width / field.width,
        top * whole.height / field.depth,
        right * whole.width / field.width,
        bottom * whole.height / field.depth,
    )
    image = whole.resize(((right - left) * cell, (bottom - top) * cell), Image.Resampling.BILINEAR, part)
    pen = ImageDraw.Draw(image, "RGBA")
    for x in range(0, image.width, cell):
        pen.line((x, 0, x, image.height), GRID)
    for y in range(0, image.height, cell):
        pen.line((0, y, image.width, y), GRID)
    return image
