"""Pages about one gang's secrets. A button can't name a gang, so whoever has several is asked which."""

from dataclasses import replace

from bot.requests import NeverOffered, Ref
from bot.store.visit import Visit
from bot.ui.messages import Message, Page, Pick, Select, leaf, lines
from bot.underhive import lookup
from rules.underhive.records import Gang
from rules.underhive.sector import hexes

PAGE = 8


def open_to(visit: Visit) -> list[Gang]:
    """A GM also has her own gangs on the map, and if she plays in no gang, all the rest."""
    playing = (gang for gang in visit.all(Gang) if gang.boss is not None or hexes.foothold_of(visit, gang.id))
    return [gang for gang in playing if lookup.is_insider(visit, gang.id)]


class GangPage(Page):
    gang: Ref | None = None
    page: int = 0
    picked: tuple[int, ...] = ()

    def about(self, visit: Visit, gang: Gang) -> Message:
        raise NeverOffered

    def summary(self, visit: Visit, gang: Gang) -> str:
        """Give what the list of gangs says about each."""
        return ""

    def show(self, visit: Visit) -> Message:
        ref = self.picked[0] if self.picked else self.gang
        if ref is not None or len(lookup.my_gangs(visit)) == 1 or not (gangs := open_to(visit)):
            return self.about(visit, lookup.own_gang(visit, ref))
        shown = leaf(gangs, self.page, lambda to: replace(self, page=to), PAGE)
        which = Select("Open a gang", type(self)(), [Pick(each.id, each.name) for each in shown.items])
        rows = lines(self.summary(visit, each) for each in shown.items)
        return Message(lines(rows or "Which gang?", shown.footer), [which, *shown.buttons])
