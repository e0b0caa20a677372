"""The sector map as a file to send, with its description in words."""

from functools import lru_cache

from PIL import Image

from bot.games.underhive.sector.maps import drawing, legend
from bot.games.underhive.sector.maps.layout import Marker
from bot.store.posts import Upload
from bot.ui.pictures import encoded
from bot.ui.text import clip, count, listing
from rules.underhive.sector.maps.known_map import KnownMap

ALT_LIMIT = 1024
MOST_BYTES = 200_000
QUALITIES = (72, 50, 36)
# A picture with more pixels than this never fits at the first quality.
LARGE = 1_200_000


class SectorPicture(Upload, tag="SectorPicture"):
    filename = "sector.jpg"
    title: str
    known_map: KnownMap
    markers: tuple[Marker, ...] = ()

    @property
    def alt(self) -> str:
        names, hexes = {each.gang: each.name for each in self.known_map.gangs}, self.known_map.marked
        close, (first, *_, last) = self.known_map.centre, self.known_map.spots
        shown = set(self.known_map.spots)
        held = {gang: [here.spot for here in hexes if here.owner == gang] for gang in names}
        parts = [f"Hex map, {first} to {last}: {self.title}."]
        parts += [
            f"{each.label} at {each.spot}." for each in self.markers if each.label and each.spot in shown
        ]
        parts += [f"Confrontation in {here.spot}." for here in hexes if here.contested]
        parts += [
            f"{names[gang]} holds {listing(spots) if close else count(len(spots), 'hex', 'hexes')}."
            for gang, spots in held.items()
            if spots
        ]
        parts += [f"{names[here.claimant]} claims {here.spot}." for here in hexes if here.claimant]
        parts += [f"{here.label} is at {here.spot}." for here in hexes if here.ground == "town"]
        return clip(" ".join(parts), ALT_LIMIT)

    def render(self) -> bytes:
        return _rendered(self.title, self.known_map, self.markers)


@lru_cache(maxsize=32)
def _rendered(title: str, known_map: KnownMap, markers: tuple[Marker, ...]) -> bytes:
    """Draw a map as a JPEG. Cached, since a map is looked at far more often than it changes."""
    return _jpeg(drawing.draw(title, known_map, markers, legend.entries(known_map, markers)))


def _jpeg(image: Image.Image) -> bytes:
    """Save at the best quality that fits in MOST_BYTES, and failing that at a smaller size."""
    for quality in QUALITIES[1:] if image.width * image.height > LARGE else QUALITIES:
        if len(saved := encoded(image, "JPEG", quality=quality, optimize=True)) <= MOST_BYTES:
            return saved
    return _jpeg(image.resize((image.width * 3 // 4, image.height * 3 // 4), Image.Resampling.HAMMING))
