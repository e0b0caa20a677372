"""The two ways of looking at the map that others get to know about."""

from bot.requests import Action
from bot.store.visit import Visit
from bot.underhive.sector.maps import places
from rules.play import Event
from rules.underhive.sector import hexes


class MapPosted(Event):
    centre: str


class MapPeekedAt(Event):
    pass


class PostMap(Action):
    centre: str = ""

    def run(self, visit: Visit) -> None:
        hexes.require_sector(visit)
        visit.tell(MapPosted(self.centre and places.find(visit, self.centre).spot))


class SeeEverything(Action):
    """A GM who also plays may see what her rivals have scouted, but never quietly."""

    centre: str = ""

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        hexes.require_sector(visit)
        if not visit.viewer.all_seeing:
            visit.tell(MapPeekedAt())
