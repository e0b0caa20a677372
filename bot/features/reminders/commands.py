"""/reminders"""

from discord import app_commands

from bot.delivery.interactions import respond
from bot.features.reminders import actions, views
from bot.ui.notifications import Way
from bot.ui.options import Interaction


@app_commands.command(description="Choose how this campaign calls you: by mention, by DM or not at all")
@app_commands.guild_only
@app_commands.describe(by="How to call you (a panel opens, if left out)")
async def reminders(interaction: Interaction, by: Way | None = None) -> None:
    await respond(interaction, actions.ChooseNotifications(by) if by else views.ShowNotifications())
