"""/quickstart story"""

from bot.delivery.interactions import respond
from bot.features.campaigns.commands import PlayChannel, describe, new_campaign, offer_commands
from bot.features.story import actions
from bot.ui.options import Interaction, SharedGroup

quickstart = SharedGroup("quickstart", "A game that is ready to play", guild_only=True)


@quickstart.command(description="Start a story here, with you as its GM and a Join button for the players")
@describe(name="What it is called (The Story, if left out)")
async def story(
    interaction: Interaction, name: str = "", system: str = "underhive", channel: PlayChannel = None
) -> None:
    row, home = await new_campaign(interaction, name, system, channel, "The Story")
    await respond(interaction, actions.BeginStory(home), founding=row)
    await offer_commands(interaction)
