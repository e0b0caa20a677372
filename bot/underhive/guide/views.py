"""How the quick start reads."""

from itertools import groupby

from bot.store.visit import Visit
from bot.table.help.views import ShowHelp
from bot.ui.messages import Button, Message, Style, lines
from bot.ui.telling import Voice, tell
from bot.ui.text import small
from bot.underhive import lookup, words
from bot.underhive.gangs.roster import ShowGang
from bot.underhive.guide.actions import PickFirstFight, TakeReadyGang
from bot.underhive.sector.maps.pages import map_button
from rules.underhive import starter
from rules.underhive.records import Gang


def first_fight_button(visit: Visit) -> list[Button]:
    new = (
        each for each in lookup.my_gangs(visit) if each.boss == visit.me.id and starter.may_spar(visit, each)
    )
    return [Button("First fight", PickFirstFight(each.id), Style.GO) for each in new][:1]


@tell.register
def _(event: starter.TableLaid, voice: Voice) -> Message:
    return Message(
        lines(
            "**Players:** take a ready gang, and try it in a first fight.",
            "**GM:** the map is laid. When the gangs are in, `/gm advance` opens turn 1.",
        ),
        [
            Button("Take a ready gang", TakeReadyGang(), Style.MAIN),
            *map_button(voice.visit),
            Button("Help", ShowHelp()),
        ],
    )


@tell.register
def _(event: starter.GangMustered, voice: Voice) -> Message:
    catalogue, gang = voice.visit.catalogue, voice.visit.find(Gang, event.gang)
    ranks = (
        f"**{words.called(catalogue.roles, role)}** {', '.join(voice.name(id) for id, _ in group)}"
        for role, group in groupby(event.fighters, lambda pair: pair[1])
    )
    house = words.of_house(catalogue, event.house)
    spars = voice.live and gang is not None and starter.may_spar(voice.visit, gang)
    text = lines(
        f"{voice.author} musters **{voice.name(event.gang)}** {house}.",
        ranks,
        small("A first fight pits three of them against one Scum. Its XP and injuries count.") * spars,
    )
    fight = [Button("First fight", PickFirstFight(event.gang), Style.GO)] * spars
    return Message(text, [*fight, Button("Roster", ShowGang(event.gang)), Button("Help", ShowHelp())])
