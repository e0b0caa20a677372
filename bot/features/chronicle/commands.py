"""/chronicle"""

from discord import app_commands

from bot.delivery.interactions import respond
from bot.features.chronicle import views
from bot.ui.options import Interaction


@app_commands.command(description="Get the story so far as a web page, with its portraits and pictures")
@app_commands.guild_only()
async def chronicle(interaction: Interaction) -> None:
    await respond(interaction, views.ShowChronicle())
