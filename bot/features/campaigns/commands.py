"""/campaign"""

from contextlib import suppress

import discord
from discord import app_commands

from bot.delivery.interactions import respond
from bot.features.campaigns import actions, views
from bot.features.campaigns.naming import suggestions
from bot.store.context import Campaign
from bot.ui.errors import UNREACHABLE
from bot.ui.matching import match
from bot.ui.options import Interaction, SharedGroup, describer
from bot.ui.text import escape
from rules import names
from rules.errors import Refusal

MOST_CAMPAIGNS = 200
TRIED_AGAIN = "Hivepost will try again, and /campaign check tries at once."

# A whole channel to play in. With none, it is where the command was typed.
PlayChannel = discord.ForumChannel | discord.TextChannel | None

campaign = SharedGroup("campaign", "Start and run a campaign", guild_only=True)
describe = describer(
    system="The game to play (Necromunda, if left out)",
    channel="A whole forum or text channel to play in, instead of just this place",
)


@campaign.command(description="Start a campaign here, with you as its GM")
@describe(name="What it is called")
async def create(
    interaction: Interaction, name: str, system: str = "underhive", channel: PlayChannel = None
) -> None:
    row, home = await new_campaign(interaction, name, system, channel)
    await respond(interaction, actions.BeginCampaign(home), founding=row)
    await offer_commands(interaction)


async def offer_commands(interaction: Interaction) -> None:
    """Offer the server the commands of a game that it has just begun to play, or say why they are late."""
    if trouble := await interaction.client.server_commands.offer(interaction.guild_id or 0):
        with suppress(*UNREACHABLE):
            await interaction.followup.send(f"{escape(trouble)} {TRIED_AGAIN}", ephemeral=True)


def require_may_start(interaction: Interaction, channel: PlayChannel) -> None:
    assert isinstance(interaction.user, discord.Member)
    may = channel.permissions_for(interaction.user) if channel else interaction.permissions
    actions.require_manager(may.manage_threads)


async def new_campaign(
    interaction: Interaction, name: str, system: str, channel: PlayChannel, usual_name: str = ""
) -> tuple[Campaign, int | None]:
    """Check that the caller may start a campaign here, and return its row and its home channel.

    With no `name`, it gets `usual_name`, numbered if that is taken.
    """
    require_may_start(interaction, channel)
    _require_bot_can_post(interaction, channel)
    whole, home = _places(interaction.channel, channel)
    guild = interaction.guild_id or 0
    taken = [each.name for each in await interaction.client.store.campaigns_in(guild)]
    if len(taken) >= MOST_CAMPAIGNS:
        raise Refusal(f"A server can run up to {MOST_CAMPAIGNS} campaigns. End one first.")
    name = name or names.spare_name(usual_name, taken)
    return Campaign(0, guild, names.new_name(name, taken), system, whole), home


def _require_bot_can_post(interaction: Interaction, channel: PlayChannel) -> None:
    """Refuse where the bot can't post. Commands reach it even from such channels and servers."""
    if interaction.client.is_in(interaction.guild_id or 0) is False:
        raise Refusal(
            "This server has Hivepost's commands but not the bot, so nothing could be posted. "
            "Add it with the invite link that its host has, then try again."
        )
    may = channel.permissions_for(channel.guild.me) if channel else interaction.app_permissions
    in_thread = channel is None and isinstance(interaction.channel, discord.Thread)
    if not (may.view_channel and (may.send_messages_in_threads if in_thread else may.send_messages)):
        sending = "Send Messages in Threads" if in_thread else "Send Messages"
        raise Refusal(f"Hivepost can't post there. Give it View Channel and {sending}, then try again.")


def _places(here: object, named: PlayChannel) -> tuple[int | None, int | None]:
    """Return the channel in which the bot may open threads, and the campaign's home."""
    if isinstance(here, discord.Thread) and named is None:
        return None, here.id
    if isinstance(named, discord.ForumChannel):
        return named.id, here.id if isinstance(here, discord.Thread) and here.parent_id == named.id else None
    if isinstance(text := named or here, discord.TextChannel):
        return text.id, text.id
    raise Refusal("A campaign needs a forum, a text channel or a thread. Name one with the channel option.")


@campaign.command(description="See who runs and plays this campaign")
async def show(interaction: Interaction) -> None:
    await respond(interaction, views.ShowCampaign())


@campaign.command(description="Appoint a co-GM, or stand one down")
@app_commands.describe(player="The member to appoint", remove="Stand them down instead")
async def gm(interaction: Interaction, player: discord.Member, remove: bool = False) -> None:
    await respond(interaction, actions.AppointGm(player.id, gm=not remove))


@campaign.command(description="Add this thread or channel to a campaign that you run")
@app_commands.describe(name="The campaign", home="Make this the place for posts that have no thread")
async def link(interaction: Interaction, name: str, home: bool = False) -> None:
    own = await interaction.client.store.campaigns_in(interaction.guild_id, user=interaction.user.id)
    found = match(name, own, "campaign of yours")
    await respond(interaction, actions.LinkPlace(home), campaign=found.id)


@link.autocomplete("name")
async def _campaign_names(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    own = await interaction.client.store.campaigns_in(interaction.guild_id, user=interaction.user.id)
    return suggestions(typed, [each.name for each in own])


@campaign.command(description="Give this campaign a new name")
@app_commands.describe(name="What it is called from now on")
async def rename(interaction: Interaction, name: str) -> None:
    running = await interaction.client.store.campaigns_in(interaction.guild_id)
    await respond(interaction, actions.RenameCampaign(name, tuple(each.name for each in running)))


@campaign.command(description="Bring this campaign to a close. It asks first")
async def end(interaction: Interaction) -> None:
    await respond(interaction, views.ConfirmEnd())
