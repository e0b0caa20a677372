"""A run of pictures as one animated WebP, which stores only what changes from each to the next."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Annotated

from PIL import Image
from pydantic import BeforeValidator

from bot.games.underhive.battles.field.art import framing
from bot.games.underhive.battles.field.art.drawing import MOST_BYTES, FieldPicture, draw
from bot.store.posts import Upload
from bot.ui.pictures import encoded
from rules.tagged import without_tag

MOST_FRAMES = 30
WIDTH = 480
QUALITY = 35
# In milliseconds.
MOVE, ATTACK, LAST = 700, 1200, 3000


class Replay(Upload, tag="Replay"):
    """A battle's animation. Each of `steps` is one or more moves or attacks, and `end` is the field now."""

    filename = "replay.webp"
    steps: tuple[FieldPicture, ...]
    # Pydantic reuses a type's schema the second time that it meets it, without the step that drops the tag.
    end: Annotated[FieldPicture, BeforeValidator(without_tag)]

    @property
    def alt(self) -> str:
        return f"A replay, which ends like this. {self.end.alt}"

    def render(self) -> bytes:
        """Encode the replay, with more steps in each frame until it fits in `MOST_BYTES`."""
        frames = min(len(self.steps), MOST_FRAMES)
        while len(saved := self._encode(frames)) > MOST_BYTES and frames:
            frames = int(frames * 0.9 * MOST_BYTES / len(saved))
        return saved

    def _encode(self, frames: int) -> bytes:
        pictures = [*merged(self.steps, frames), self.end]
        busy = [at for step in self.steps for at in (*step.fighting, *step.moving)]
        frame = framing.around(self.end.field, busy)
        first, *rest = (_shrunk(draw(each, frame)) for each in pictures)
        return encoded(
            first,
            "WEBP",
            save_all=True,
            append_images=[
                each if each.size == first.size else each.crop((0, 0, *first.size)) for each in rest
            ],
            duration=[*(ATTACK if each.attacks else MOVE for each in pictures[:-1]), LAST],
            quality=QUALITY,
            method=2,
            # No key frames after the first, since each would store the ground again.
            kmax=0,
        )


def merged(steps: Sequence[FieldPicture], frames: int) -> tuple[FieldPicture, ...]:
    """Return the steps in at most so many frames."""
    frames = min(frames, len(steps))
    cuts = [len(steps) * at // frames for at in range(frames + 1)] if frames else []
    return tuple(_together(steps[start:stop]) for start, stop in pairwise(cuts))


def _shrunk(image: Image.Image) -> Image.Image:
    image.thumbnail((WIDTH, image.height), Image.Resampling.HAMMING)
    return image


def _together(steps: Sequence[FieldPicture]) -> FieldPicture:
    return replace(
        steps[-1],
        trails=tuple(each for step in steps for each in step.trails),
        attacks=tuple(each for step in steps for each in step.attacks),
        blasts=tuple(each for step in steps for each in step.blasts),
    )
