"""/chronicle"""

from discord import app_commands

from bot.delivery.interactions import respond
from bot.games.underhive.chronicle import views
from bot.ui.options import Interaction


@app_commands.command(description="Get the campaign's public story as a web page, with maps and gang ratings")
@app_commands.guild_only()
async def chronicle(interaction: Interaction) -> None:
    await respond(interaction, views.ShowChronicle())
