"""/quickstart story"""

from discord import app_commands

from bot.delivery.interactions import respond
from bot.features.campaigns.commands import Venue, founding, offer_commands
from bot.features.story import actions
from bot.ui.options import Interaction, SharedGroup
from rules import names

quickstart = SharedGroup("quickstart", "A game that is ready to play", guild_only=True)


@quickstart.command(description="Start a story here, with you as its GM and a Join button for the players")
@app_commands.describe(
    name="What it is called (The Story, if left out)",
    system="The game to play (Necromunda, if left out)",
    channel="A whole forum or text channel to play in, instead of just this place",
)
async def story(
    interaction: Interaction, name: str = "", system: str = "underhive", channel: Venue = None
) -> None:
    async with interaction.client.handler.refusing(interaction):
        running = await interaction.client.store.campaigns_in(interaction.guild_id)
        name = name or names.spare_name("The Story", (each.name for each in running))
        row, home = await founding(interaction, name, system, channel)
        await respond(interaction, actions.BeginStory(home), founding=row)
        await offer_commands(interaction)
