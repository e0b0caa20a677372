"""Setting out on an errand."""

from bot.core.requests import Action, Ref
from bot.games.underhive import lookup
from bot.games.underhive.characters.actions import finish_if_new
from bot.games.underhive.context import Context
from rules.underhive.sector import hexes
from rules.underhive.sector.consolidation import errands
from rules.underhive.sector.records import Task


class RunErrand(Action, tag="RunErrand"):
    task: Task
    fighter: Ref | None = None
    land: str | None = None

    def run(self, ctx: Context) -> None:
        fighter = lookup.require_open_sheet(ctx, lookup.own_fighter(ctx, self.fighter, public=True))
        if self.land or (self.task == "work" and hexes.sector_of(ctx)):
            lookup.own_gang(ctx, fighter.gang)
        land = lookup.entry(self.land, ctx.catalogue.lands.values(), "territory").key if self.land else None
        errands.request(ctx, finish_if_new(ctx, fighter), self.task, land, approved=ctx.is_gm)
