"""What goes round the map: rulers of letters and numbers, and a strip that names the round and the sides."""

from PIL import Image, ImageDraw

from bot.games.underhive.battles.field.art.framing import RULER, Frame
from bot.games.underhive.battles.field.art.sketch import sprite
from bot.games.underhive.battles.field.art.themes import INK, PAPER
from bot.ui.pictures import font, legible, side_colour
from bot.ui.text import clip
from rules.underhive.battle.field import squares

LINE, TYPE_SIZE, GAP = 26, 19, 20
# The most columns that a field can have. It can have twice as many rows.
LONGEST = 52
RULER_INK = "#b4b8c0"

# Words, after a swatch of a colour if they have one.
Entry = tuple[str, str]


def paint_rulers(image: Image.Image, frame: Frame) -> None:
    x, y = frame.corner((0, 0))
    image.paste(_ruler(frame.cell, across=True), (x, 0))
    image.paste(_ruler(frame.cell, across=False), (0, y))
    image.paste(PAPER, (0, 0, RULER, RULER))


@sprite
def _ruler(cell: int, *, across: bool) -> Image.Image:
    """Return a ruler that is long enough for any field."""
    length = LONGEST * cell
    image = Image.new("RGB", (length, RULER) if across else (RULER, 2 * length), PAPER)
    pen = ImageDraw.Draw(image)
    for place in range(LONGEST if across else 2 * LONGEST):
        words, along = squares.column(place) if across else str(place + 1), (place + 0.5) * cell
        size = 17 if len(words) == 1 or not across else 14
        pen.text((along, RULER / 2) if across else (RULER / 2, along), words, RULER_INK, font(size), "mm")
    return image


def sides(names: tuple[str, ...]) -> list[Entry]:
    return [(clip(legible(name), 20), side_colour(place)) for place, name in enumerate(names)]


@sprite
def strip(entries: tuple[Entry, ...], width: int) -> Image.Image:
    """Return the entries set out like words, on as many lines as they need."""
    placed: list[tuple[int, int, str, str]] = []
    type_face, x, y = font(TYPE_SIZE), RULER // 2, LINE // 2 + 2
    for words, colour in entries:
        length = round(type_face.getlength(words)) + (GAP if colour else 0)
        if placed and x + length > width:
            x, y = RULER // 2, y + LINE
        placed.append((x, y, words, colour))
        x += length + GAP
    image = Image.new("RGB", (width, y + LINE // 2 + 2), PAPER)
    pen = ImageDraw.Draw(image)
    for x, y, words, colour in placed:
        if colour:
            pen.rounded_rectangle((x, y - 7, x + 14, y + 7), 4, colour)
        pen.text((x + GAP if colour else x, y), words, colour or INK, type_face, "lm")
    return image
