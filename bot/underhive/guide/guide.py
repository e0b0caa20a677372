"""Necromunda's entry among the guides."""

from collections.abc import Iterable
from typing import ClassVar

from bot.store.visit import Visit
from bot.table.guides import Advice, Chore, Guide, Topic
from bot.underhive import lookup
from bot.underhive.guide import advice, charts, chores, entries
from rules.underhive.catalogue import Catalogue, standard


class UnderhiveGuide(Guide):
    system = "underhive"
    pages = ("rules/*.md",)
    nicknames: ClassVar = {
        "A turn": ("charge", "run", "walk", "move", "recovery"),
        "Absence": ("D12", "absent"),
        "Advances": ("level up", "levelling"),
        "Ammo": ("ammo roll", "jam", "reload"),
        "Characteristics": ("stats", "profile"),
        "Experience": ("XP",),
        "Flesh Wound, Down and Out": ("out of action", "injury", "injury roll", "knocked down"),
        "Grenades, blasts and templates": ("grenade", "blast", "template", "scatter"),
        "Hand to hand": ("melee", "close combat", "WS", "weapon skill"),
        "Psyker": ("Wyrd",),
        "Saves and cover": ("armour", "armour save"),
        "Serious injuries": ("death", "capture", "lasting injury"),
        "Shooting": ("shoot", "to hit", "BS", "ballistic skill"),
        "Wounding": ("to wound",),
    }

    def chores(self, visit: Visit) -> Iterable[Chore]:
        return chores.waiting(visit)

    def own(self, visit: Visit) -> Iterable[int]:
        return (each.id for each in lookup.my_fighters(visit))

    def advice(self, visit: Visit) -> Advice:
        return advice.advise(visit)

    def topics(self, catalogue: Catalogue | None) -> Iterable[Topic]:
        return [*entries.topics(catalogue or standard()), *charts.topics(catalogue or standard())]
