"""Putting the layers of a picture together, and saving it in few enough bytes."""

from collections.abc import Sequence

from PIL import Image

from bot.games.underhive.battles.field.art import (
    action,
    barriers,
    framing,
    margins,
    overlays,
    scenery,
    tokens,
)
from bot.games.underhive.battles.field.art.framing import Frame
from bot.games.underhive.battles.field.art.parts import Attack, Fume, Guide, Marker, Token, Trail
from bot.games.underhive.battles.field.art.themes import FUMES, RED, RUN, WALK
from bot.store.posts import Upload
from bot.ui.pictures import encoded
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.layout import Field
from rules.underhive.battle.field.liquids import River
from rules.underhive.battle.field.squares import Square

MOST_BYTES = 200_000
QUALITIES = (78, 60, 40, 20, 5)


class FieldPicture(Upload, tag="FieldPicture"):
    """A still picture of a battlefield. With `close`, it is framed on the guide or on the latest action."""

    filename = "field.jpg"
    field: Field
    river: River | None
    title: str
    sides: tuple[str, ...]
    tokens: tuple[Token, ...]
    fumes: tuple[Fume, ...]
    markers: tuple[Marker, ...]
    trails: tuple[Trail, ...]
    attacks: tuple[Attack, ...] = ()
    blasts: tuple[Fume, ...] = ()
    guide: Guide | None = None
    theme: str = "rust"
    close: bool = False
    # An imported picture of the ground, as a WebP in base 64.
    backdrop: str = ""

    @property
    def alt(self) -> str:
        where = ", ".join(f"{token.tag} {squares.name(token.at)}" for token in self.tokens)
        return f"The battlefield. {where}"[:1000]

    @property
    def fighting(self) -> list[Square]:
        """The squares that mark out the attacks and blasts."""
        ends = [at for each in self.attacks for at in (each.start, each.end) if at]
        reaches = [(it.at, sign * int(it.radius)) for it in self.blasts for sign in (-1, 1)]
        return ends + [self.field.clamp((x + by, y + by)) for (x, y), by in reaches]

    @property
    def moving(self) -> list[Square]:
        return [at for each in self.trails for at in (each.start, each.end)]

    @property
    def frame(self) -> Frame:
        if not self.close:
            return framing.whole(self.field)
        if guide := self.guide:
            return framing.around(self.field, [guide.at, *guide.walk, *guide.run], guide.seen, grow=True)
        up = [token.at for token in self.tokens if token.state == "up"]
        needed = self.fighting or self.moving or [token.at for token in self.tokens]
        return framing.around(self.field, needed, [*self.moving, *up])

    def render(self) -> bytes:
        return jpeg(draw(self, self.frame))


def jpeg(image: Image.Image) -> bytes:
    """Encode at the best quality that fits. JPEG is several times quicker to write than WebP or PNG."""
    for quality in QUALITIES:
        if len(saved := encoded(image, "JPEG", quality=quality)) <= MOST_BYTES:
            break
    return saved


def draw(picture: FieldPicture, frame: Frame) -> Image.Image:
    (width, height), guide = frame.size, picture.guide
    strip = margins.strip(tuple(_key(picture)), width)
    image = Image.new("RGB", (width, height + strip.height), None)
    scenery.paint(image, frame, picture.field, picture.river, picture.theme, picture.backdrop)
    if guide:
        overlays.paint_reach(image, frame, guide)
    barriers.paint(image, frame, picture.field, picture.theme)
    overlays.paint(image, frame, picture.fumes, picture.markers, picture.tokens)
    action.paint(image, frame, picture.field, picture.trails, picture.attacks, picture.blasts)
    margins.paint_rulers(image, frame)
    image.paste(strip, (0, height))
    # A token is wider than its square, so a door beside one is drawn again on top.
    held = {token.at for token in picture.tokens}
    doors = {edge: kind for edge, kind in barriers.doors_of(picture.field).items() if held.intersection(edge)}
    in_use = tokens.paint(image, frame, picture.tokens, guide.seen if guide else (), doors)
    barriers.paint_doors(image, frame, doors)
    action.paint_captions(image, frame, picture.attacks, in_use)
    if guide:
        overlays.paint_numbers(image, frame, guide)
    return image


def _key(picture: FieldPicture) -> Sequence[margins.Entry]:
    gas = [("Gas", FUMES["gas"])] if picture.river and picture.river.gas else []
    if guide := picture.guide:
        meanings = ("Walk", WALK, guide.walk), ("Run", RUN, guide.run), ("In sight", RED, guide.seen)
        return [(picture.title, ""), *((words, colour) for words, colour, used in meanings if used), *gas]
    return [(picture.title, ""), *margins.sides(picture.sides), *gas]
