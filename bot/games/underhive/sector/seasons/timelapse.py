"""The finale's moving picture: who held what, turn by turn."""

from collections.abc import Sequence
from dataclasses import replace

from PIL import Image, ImageOps

from bot.games.underhive.sector.maps import drawing, legend
from bot.games.underhive.sector.maps.pen import NIGHT
from bot.games.underhive.sector.maps.picture import ALT_LIMIT, MOST_BYTES, SectorPicture
from bot.store.posts import Upload
from bot.ui.pictures import encoded
from bot.ui.text import clip
from rules.underhive.sector.maps.known_map import KnownMap
from rules.underhive.sector.season_records import TurnResult

MOST_FRAMES, WIDTH = 24, 540
FRAME_MS, LAST_FRAME_MS = 900, 3000
QUALITY = 30


class SeasonTimeLapse(Upload, tag="SeasonTimeLapse"):
    """A season's animation: each turn's borders on the terrain of `known_map`, the public map at the end."""

    filename = "season.webp"
    title: str
    known_map: KnownMap
    results: tuple[TurnResult, ...]

    @property
    def alt(self) -> str:
        first, last = self.results[0], self.results[-1]
        changes = (
            f"{each.name} goes from {len(first.land.get(each.gang, ()))} hexes "
            f"to {len(last.land.get(each.gang, ()))}."
            for each in self.known_map.gangs
            if not each.force
        )
        return clip(" ".join([f"Time-lapse of turns {first.number} to {last.number}.", *changes]), ALT_LIMIT)

    def render(self) -> bytes:
        frames = [SectorPicture(f"{self.title} · turn {it.number}", self._map_at(it)) for it in self.results]
        return animate(frames)

    def _map_at(self, result: TurnResult) -> KnownMap:
        known = {each.gang for each in self.known_map.gangs}
        owners = {spot: gang for gang, spots in result.land.items() if gang in known for spot in spots}
        hexes = tuple(
            replace(
                here, owner=owners.get(here.spot), claimant=None, contested=False, hazard=False, parties=()
            )
            for here in self.known_map.hexes
        )
        held = [here.owner for here in hexes if here.ground == "blank"]
        gangs = tuple(
            replace(each, territories=held.count(each.gang))
            for each in self.known_map.gangs
            if not each.force
        )
        return replace(self.known_map, turn=result.number, marked=hexes, gangs=gangs, moves=())


def animate(pictures: Sequence[SectorPicture]) -> bytes:
    """Return a looping WebP of at most MOST_BYTES. To fit, it skips maps, but not the first or last."""
    if not pictures:
        raise ValueError("A time-lapse needs at least one map")
    if not all(picture.known_map.public for picture in pictures):
        raise ValueError("A time-lapse is made of public maps only")
    gangs = {each.gang: each for picture in pictures for each in picture.known_map.gangs}
    frames: list[Image.Image] = []
    for place in _spread(len(pictures), MOST_FRAMES):
        picture = pictures[place]
        # Every frame lists every gang, so that the key stays still.
        now = {each.gang: each for each in picture.known_map.gangs}
        key = legend.gangs([now.get(gang) or replace(it, territories=0) for gang, it in gangs.items()])
        image = drawing.draw(picture.title, picture.known_map, picture.markers, key)
        size = frames[0].size if frames else (WIDTH, round(WIDTH * image.height / image.width))
        frames.append(ImageOps.pad(image, size, Image.Resampling.HAMMING, NIGHT))
    data, count = _encode(frames), len(frames)
    while len(data) > MOST_BYTES and count > 2:
        count = max(2, min(count - 1, int(count * 0.95 * MOST_BYTES / len(data))))
        data = _encode([frames[place] for place in _spread(len(frames), count)])
    return data


def _spread(total: int, most: int) -> list[int]:
    """Return evenly spaced places in a list, with its first and last."""
    if total <= most:
        return list(range(total))
    return [round(step * (total - 1) / (most - 1)) for step in range(most)]


def _encode(frames: Sequence[Image.Image]) -> bytes:
    first, *rest = frames
    durations = [*(FRAME_MS for _ in rest), LAST_FRAME_MS]
    return encoded(
        first, "WEBP", save_all=True, append_images=rest, duration=durations, quality=QUALITY, method=2
    )
