"""/gang"""

import discord
from discord import app_commands

from bot.delivery.interactions import respond
from bot.games.underhive.gangs import actions, roster, views
from bot.games.underhive.options import (
    Captive,
    Credits,
    GangName,
    Gift,
    Hireling,
    Holder,
    HouseName,
    MyFighter,
    StashItem,
    describe,
)
from bot.ui.options import Interaction

group = app_commands.Group(name="gang", description="Necromunda gangs", guild_only=True)


@group.command(description="Found a gang, with you as its boss")
@describe(
    name="What the gang is called",
    house="Its house, or Outlanders or Ash Wastes (Esher, if left out)",
    hired="Start with 1,000 credits to hire fighters, instead of with players' characters",
    npc="GM: make it a gang of NPCs",
)
async def create(
    interaction: Interaction,
    name: str,
    house: HouseName | None = None,
    hired: bool = False,
    npc: bool = False,
) -> None:
    await respond(interaction, actions.CreateGang(name, house, hired=hired, npc=npc))


@group.command(description="See a gang's roster, rating and holdings")
@describe(gang="Any gang (your own, if left out)")
async def show(interaction: Interaction, gang: GangName | None = None) -> None:
    await respond(interaction, roster.ShowGang(gang))


@group.command(name="list", description="See every gang, by rating")
async def list_gangs(interaction: Interaction) -> None:
    await respond(interaction, roster.ListGangs())


@group.command(description="Hire a fighter with the gang's credits")
@describe(rank="Gang Leader, Ganger, Heavy, Juve or Psyker", name="What the fighter is called")
async def hire(
    interaction: Interaction, rank: Hireling, name: str | None = None, gang: GangName | None = None
) -> None:
    await respond(interaction, actions.Hire(rank, name, gang))


@group.command(description="Send a fighter away. It asks first")
@describe(fighter="The fighter who leaves for good")
async def dismiss(interaction: Interaction, fighter: MyFighter) -> None:
    await respond(interaction, views.ConfirmDismissal(fighter))


@group.command(description="Ask another player into your gang")
@describe()
async def invite(interaction: Interaction, player: discord.Member, gang: GangName | None = None) -> None:
    await respond(interaction, actions.Invite(player.id, gang))


@group.command(description="Leave a gang, or as its boss remove a player. Their fighters stay")
@describe()
async def remove(interaction: Interaction, player: discord.User, gang: GangName | None = None) -> None:
    await respond(interaction, actions.RemovePlayer(player.id, gang))


@group.command(description="Make another player the gang's boss, or give them one fighter to play")
@describe(fighter="Hand over just this fighter")
async def handover(
    interaction: Interaction,
    player: discord.Member,
    fighter: MyFighter | None = None,
    gang: GangName | None = None,
) -> None:
    await respond(interaction, actions.HandOver(player.id, fighter, gang))


@group.command(description="Put an end to a gang that has no fighters left")
@describe()
async def disband(interaction: Interaction, gang: GangName | None = None) -> None:
    await respond(interaction, actions.Disband(gang))


@group.command(description="Move an item or credits between fighters and the gang's stash")
@app_commands.rename(giver="from", taker="to")
@describe(
    giver="Who has it (the stash, if left out)",
    taker="Who gets it (the stash, if left out)",
    item="What to hand over",
    credits="How many credits to hand over",
)
async def give(
    interaction: Interaction,
    giver: Holder | None = None,
    taker: Holder | None = None,
    item: Gift | None = None,
    credits: Credits = 0,
) -> None:
    await respond(interaction, actions.GiveWithinGang(giver, taker, item, credits))


@group.command(description="Sell something from the stash for half its price")
@describe(item="What to sell")
async def sell(interaction: Interaction, item: StashItem, gang: GangName | None = None) -> None:
    await respond(interaction, actions.SellFromStash(item, gang))


@group.command(description="Let one of your gang's captives go")
@describe(fighter="The captive")
async def release(interaction: Interaction, fighter: Captive) -> None:
    await respond(interaction, actions.ReleaseCaptive(fighter))


@group.command(description="Pay to get your fighters out of the cells")
@describe()
async def bail(interaction: Interaction, gang: GangName | None = None) -> None:
    await respond(interaction, actions.PostBail(gang))


@group.command(description="Let another gang cross your land on the map, with no confrontation")
@describe(guest="The gang to invite", revoke="Take the invitation back")
async def welcome(
    interaction: Interaction, guest: GangName, revoke: bool = False, gang: GangName | None = None
) -> None:
    await respond(interaction, actions.WelcomeGang(guest, welcome=not revoke, gang=gang))
