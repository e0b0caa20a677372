"""The picture on a draft's panel: the whole field, with where each side starts."""

from PIL import Image, ImageDraw

from bot.games.underhive.battles.field.art import barriers, margins, scenery
from bot.games.underhive.battles.field.art.drawing import jpeg
from bot.games.underhive.battles.field.art.framing import CLOSE, FAR, MIDDLE, Frame
from bot.games.underhive.battles.field.art.themes import PAPER, PLAIN
from bot.store.posts import Upload
from bot.ui.pictures import side_colour
from rules.underhive.battle.field.layout import Field
from rules.underhive.battle.field.paths import largest_connected_area
from rules.underhive.battle.field.terrain import terrain_of


class FieldPreview(Upload, tag="FieldPreview"):
    filename = "draft.jpg"
    field: Field
    backdrop: str

    @property
    def alt(self) -> str:
        return f"A field of {self.field.width} by {self.field.depth} squares."

    def render(self) -> bytes:
        field, theme = self.field, self.field.place or PLAIN[0]
        zoom = next((each for each in (CLOSE, MIDDLE) if field.width <= each.columns), FAR)
        frame = Frame(zoom.cell, 0, 0, field.width, field.depth)
        key = [(f"Side {side + 1} starts", side_colour(side)) for side in sorted(field.start_squares)]
        strip = margins.strip(tuple(key or [("Sides start north and south", "")]), frame.size[0])
        image = Image.new("RGB", (frame.size[0], frame.size[1] + strip.height))
        scenery.paint(image, frame, field, None, theme, self.backdrop)
        _paint_areas(image, frame, field)
        barriers.paint(image, frame, field, theme)
        margins.paint_rulers(image, frame)
        image.paste(strip, (0, frame.size[1]))
        return jpeg(image)


def _paint_areas(image: Image.Image, frame: Frame, field: Field) -> None:
    """Mark the starts, and cross out the floor that nobody could walk to."""
    pen, cell = ImageDraw.Draw(image, "RGBA"), frame.cell
    area = set(largest_connected_area(terrain_of(field)))
    for at in (at for at, tile in field.tiles.items() if tile.footing and at not in area):
        x, y = frame.corner(at)
        pen.line((x, y + cell, x + cell, y), PAPER + "b0", 3)
    for side, start in field.start_squares.items():
        for x, y in map(frame.corner, area.intersection(start)):
            inside = x + 3, y + 3, x + cell - 4, y + cell - 4
            pen.rectangle(inside, side_colour(side) + "50", side_colour(side), 2)
