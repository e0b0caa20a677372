"""The two ways of looking at the map that others get to know about."""

from bot.core.requests import Action
from bot.games.underhive.sector.maps import places
from bot.store.context import CampaignContext
from rules.play import Event
from rules.underhive.sector import hexes


class MapPosted(Event, tag="MapPosted"):
    centre: str


class MapPeekedAt(Event, tag="MapPeekedAt"):
    pass


class PostMap(Action, tag="PostMap"):
    centre: str = ""

    def run(self, ctx: CampaignContext) -> None:
        hexes.require_sector(ctx)
        ctx.emit(MapPosted(self.centre and places.find(ctx, self.centre).spot))


class SeeEverything(Action, tag="SeeEverything"):
    """A GM who also plays may see what her rivals have scouted, but never quietly."""

    centre: str = ""

    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        hexes.require_sector(ctx)
        if not ctx.viewer.all_seeing:
            ctx.emit(MapPeekedAt())
