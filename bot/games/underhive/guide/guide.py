"""Necromunda's entry among the guides."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from bot.features.guides import Advice, Guide, TodoItem, Topic
from bot.games.underhive import lookup
from bot.games.underhive.battles.plans.actions import QuietHoursSet, StandingOrdersSet
from bot.games.underhive.context import Context
from bot.games.underhive.guide import advice, charts, entries, news, todo
from bot.games.underhive.rosters.actions import SecretsExported, SheetChecked, SheetRead
from bot.games.underhive.rulings.actions import Peeked
from bot.store.history import Entry
from rules.underhive.catalogue import Catalogue, standard
from rules.underhive.records import Fighter


class UnderhiveGuide(Guide):
    pages = ("rules/*.md", "bots.md")
    housekeeping = (QuietHoursSet, StandingOrdersSet, SecretsExported, SheetRead, SheetChecked, Peeked)
    nicknames: ClassVar = {
        "A turn": ("charge", "run", "walk", "move", "recovery"),
        "Absence": ("D12", "absent"),
        "Advances": ("level up", "levelling"),
        "Ammo": ("ammo roll", "jam", "reload"),
        "Bot gangs": ("bot", "solo"),
        "Characteristics": ("stats", "profile"),
        "Experience": ("XP",),
        "Flesh Wound, Down and Out": ("out of action", "injury", "injury roll", "knocked down"),
        "Grenades, blasts and templates": ("grenade", "blast", "template", "scatter"),
        "Hand to hand": ("melee", "close combat", "WS", "weapon skill"),
        "Psyker": ("Wyrd",),
        "Saves and cover": ("armour", "armour save"),
        "Seasons": ("season", "finale"),
        "Serious injuries": ("death", "capture", "lasting injury"),
        "Shooting": ("shoot", "to hit", "BS", "ballistic skill"),
        "Tests": ("characteristic test", "initiative test", "leadership test", "toughness test"),
        "Wounding": ("to wound",),
    }

    def todo_items(self, ctx: Context) -> Iterable[TodoItem]:
        return todo.waiting(ctx)

    def own_characters(self, ctx: Context) -> Iterable[int]:
        return (each.id for each in lookup.my_fighters(ctx))

    def all_own_characters(self, ctx: Context) -> Iterable[int]:
        teams = ctx.member.teams if ctx.member else ()
        return (
            each.id
            for each in ctx.all(Fighter)
            if lookup.plays(ctx, each) or (each.gang in teams and not each.character)
        )

    def without_replayed(self, entries: Sequence[Entry]) -> Sequence[Entry]:
        return news.without_replayed(entries)

    def advice(self, ctx: Context) -> Advice:
        return advice.advise(ctx)

    def topics(self, catalogue: Catalogue | None) -> Iterable[Topic]:
        return [*entries.topics(catalogue or standard()), *charts.topics(catalogue or standard())]
