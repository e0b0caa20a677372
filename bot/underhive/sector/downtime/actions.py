"""Setting out on an errand."""

from bot.requests import Action, Ref
from bot.store.visit import Visit
from bot.underhive import lookup
from rules.underhive.sector import hexes
from rules.underhive.sector.consolidation import errands
from rules.underhive.sector.records import Task


class RunErrand(Action):
    task: Task
    fighter: Ref | None = None
    land: str | None = None

    def run(self, visit: Visit) -> None:
        fighter = lookup.own_fighter(visit, self.fighter, public=True)
        if self.land or (self.task == "work" and hexes.sector_of(visit)):
            lookup.own_gang(visit, fighter.gang)
        land = lookup.entry(self.land, visit.catalogue.lands.values(), "territory").key if self.land else None
        errands.request(visit, fighter, self.task, land, approved=visit.is_gm)
