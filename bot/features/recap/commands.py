"""/recap"""

from discord import app_commands

from bot.delivery.interactions import respond
from bot.features.recap import views
from bot.ui.options import Interaction


@app_commands.command(description="Catch up on what has happened since you last acted")
@app_commands.guild_only
async def recap(interaction: Interaction) -> None:
    await respond(interaction, views.ShowRecap())
