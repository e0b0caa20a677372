"""Necromunda's entry among the guides."""

from collections.abc import Iterable

from bot.store.visit import Visit
from bot.table.guides import Advice, Chore, Guide, Topic
from bot.underhive import lookup
from bot.underhive.guide import advice, charts, chores, entries
from rules.underhive.catalogue import Catalogue, standard


class UnderhiveGuide(Guide):
    system = "underhive"
    pages = ("rules/*.md",)

    def chores(self, visit: Visit) -> Iterable[Chore]:
        return chores.waiting(visit)

    def own(self, visit: Visit) -> Iterable[int]:
        return (each.id for each in lookup.my_fighters(visit))

    def advice(self, visit: Visit) -> Advice:
        return advice.advise(visit)

    def topics(self, catalogue: Catalogue | None) -> Iterable[Topic]:
        return [*entries.topics(catalogue or standard()), *charts.topics(catalogue or standard())]
