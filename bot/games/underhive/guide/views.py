"""How the quick start reads."""

from itertools import groupby

from bot.core.dispatch import case_of
from bot.features.help.views import ShowHelp
from bot.games.underhive import lookup, words
from bot.games.underhive.context import Context, View
from bot.games.underhive.gangs.roster import ShowGang
from bot.games.underhive.guide.actions import PickFirstFight, TakeReadyGang
from bot.games.underhive.sector.maps.pages import map_button
from bot.ui.messages import Button, Message, Style, lines
from bot.ui.rendering import render_event
from bot.ui.text import small
from rules.underhive import starter
from rules.underhive.records import Gang


def first_fight_button(ctx: Context) -> list[Button]:
    new = (
        each
        for each in lookup.my_gangs(ctx)
        if each.boss == ctx.me.id and starter.may_have_first_fight(ctx, each)
    )
    return [Button("First fight", PickFirstFight(each.id), Style.GO) for each in new][:1]


@case_of(render_event)
def show_table_laid(event: starter.QuickStartReady, view: View) -> Message:
    text = lines(
        "**Players:** take a ready gang, and try it in a first fight.",
        "**GM:** the map is laid. When the gangs are in, `/gm advance` opens turn 1.",
    )
    take = Button("Take a ready gang", TakeReadyGang(), Style.MAIN)
    return Message(text, [take, *map_button(view.ctx), Button("Help", ShowHelp())])


@case_of(render_event)
def show_gang_mustered(event: starter.GangMustered, view: View) -> Message:
    catalogue, gang = view.ctx.catalogue, view.ctx.find(Gang, event.gang)
    ranks = (
        f"**{words.called(catalogue.roles, role)}** {', '.join(view.name(id) for id, _ in group)}"
        for role, group in groupby(event.fighters, lambda pair: pair[1])
    )
    house = words.of_house(catalogue, event.house)
    spars = view.live and gang is not None and starter.may_have_first_fight(view.ctx, gang)
    text = lines(f"{view.author} musters **{view.name(event.gang)}** {house}.", ranks)
    buttons = [Button("Roster", ShowGang(event.gang)), Button("Help", ShowHelp())]
    if not spars:
        return Message(text, buttons)
    hint = small("A first fight pits three of them against one Scum. Its XP and injuries count.")
    return Message(lines(text, hint), [Button("First fight", PickFirstFight(event.gang), Style.GO), *buttons])
