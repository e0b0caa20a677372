"""Posting the map in the thread, and the GM's view of all of it."""

from bot.core.requests import Action
from bot.games.underhive.context import Context
from bot.games.underhive.sector.maps import places
from rules.play import Event
from rules.underhive.sector import hexes


class MapPosted(Event, tag="MapPosted"):
    centre: str


class MapPeekedAt(Event, tag="MapPeekedAt"):
    pass


class PostMap(Action, tag="PostMap"):
    centre: str = ""

    def run(self, ctx: Context) -> None:
        hexes.require_sector(ctx)
        ctx.emit(MapPosted(self.centre and places.find(ctx, self.centre).spot))


class SeeEverything(Action, tag="SeeEverything"):
    """Show the whole map. For a GM who also plays, this is announced."""

    centre: str = ""

    def run(self, ctx: Context) -> None:
        ctx.require_gm()
        hexes.require_sector(ctx)
        if not ctx.viewer.all_seeing:
            ctx.emit(MapPeekedAt())
