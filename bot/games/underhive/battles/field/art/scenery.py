"""The ground and walls inside a frame. They change seldom, so they are kept, in blocks of a few squares."""

from PIL import Image

from bot.games.underhive.battles.field.art import backdrop, ground, lighting, walls
from bot.games.underhive.battles.field.art.framing import Frame
from bot.games.underhive.battles.field.art.themes import FUMES, THEMES
from bot.runtime.threads import give_way
from bot.ui.pictures import image_cache
from rules.underhive.battle.field.layout import Field, box
from rules.underhive.battle.field.liquids import River
from rules.underhive.battle.field.squares import Square

BLOCK = 2 * ground.PLATE
SHADOW = "#06070c"
# How much of an imported picture is hidden by the levels and liquid that are put on it.
OVER_A_PICTURE = 0.6


def paint(
    image: Image.Image, frame: Frame, field: Field, river: River | None, theme: str, picture: str = ""
) -> None:
    """Paint the scenery from cached blocks. Doors change often, so the blocks have all of them open."""
    for y in range(frame.top - frame.top % BLOCK, frame.top + frame.rows, BLOCK):
        give_way()
        for x in range(frame.left - frame.left % BLOCK, frame.left + frame.columns, BLOCK):
            image.paste(_block(field.opened, river, theme, picture, (x, y), frame.cell), frame.corner((x, y)))


@image_cache(megabytes=12)
def _block(
    field: Field, river: River | None, theme: str, picture: str, first: Square, cell: int
) -> Image.Image:
    left, top = first
    right, bottom = min(left + BLOCK, field.width), min(top + BLOCK, field.depth)
    area, colours = box((left, top), (right - 1, bottom - 1)), THEMES[theme]
    if picture:
        image = backdrop.cut(picture, field, area, cell)
        ground.paint(built := image.copy(), field, river, colours, area, cell)
        image = Image.blend(image, built, OVER_A_PICTURE)
    else:
        image = ground.floor(colours, area, cell)
        ground.furnish(image, field, colours, area, cell)
        ground.paint(image, field, river, colours, area, cell)
    _tint(image, SHADOW, lighting.shadows(field), area)
    if river and river.gas:
        _tint(image, FUMES["gas"], lighting.gas(field, river.gas), area)
    walls.paint(image, field, colours, area, cell)
    return image


def _tint(image: Image.Image, colour: str, coarse: Image.Image, area: list[Square]) -> None:
    """Lay a colour over the image of `area`, as thickly as a map of the whole field says."""
    (left, top), (right, bottom), scale = area[0], area[-1], lighting.DETAIL
    part = left * scale, top * scale, (right + 1) * scale, (bottom + 1) * scale
    if coarse.crop(part).getbbox():
        mask = coarse.resize(image.size, Image.Resampling.BILINEAR, part)
        # At this size, Pillow pastes a plain picture nearly three times as fast as a colour.
        image.paste(Image.new("RGB", image.size, colour), mask=mask)
