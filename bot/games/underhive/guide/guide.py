"""Necromunda's entry among the guides."""

from collections.abc import Iterable
from typing import ClassVar

from bot.features.guides import Advice, Guide, TodoItem, Topic
from bot.games.underhive import lookup
from bot.games.underhive.context import Context
from bot.games.underhive.guide import advice, charts, entries, todo
from rules.underhive.catalogue import Catalogue, standard


class UnderhiveGuide(Guide):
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

    def todo_items(self, ctx: Context) -> Iterable[TodoItem]:
        return todo.waiting(ctx)

    def own(self, ctx: Context) -> Iterable[int]:
        return (each.id for each in lookup.my_fighters(ctx))

    def advice(self, ctx: Context) -> Advice:
        return advice.advise(ctx)

    def topics(self, catalogue: Catalogue | None) -> Iterable[Topic]:
        return [*entries.topics(catalogue or standard()), *charts.topics(catalogue or standard())]
