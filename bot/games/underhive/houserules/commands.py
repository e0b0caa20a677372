"""/houserules"""

import discord
from discord import app_commands

from bot.delivery.interactions import respond
from bot.games.underhive.houserules import actions, files, views
from bot.runtime.threads import in_thread
from bot.ui import options
from bot.ui.options import Interaction

group = app_commands.Group(
    name="houserules", description="This campaign's own weapons, classes, powers and tables", guild_only=True
)


@group.command(description="See how this campaign differs from the standard rules")
async def show(interaction: Interaction) -> None:
    await respond(interaction, views.ShowRules())


@group.command(description="Get all of this campaign's game data as a TOML file, to edit")
async def download(interaction: Interaction) -> None:
    await respond(interaction, views.DownloadRules())


@group.command(description="GM: add or change rules from a file. It shows you the changes first")
@app_commands.describe(file="A TOML file of up to 0.5 MB: the edited download, or only your changes")
async def upload(interaction: Interaction, file: discord.Attachment) -> None:
    async def fetch() -> actions.ProposeRules:
        return actions.ProposeRules(await in_thread(files.read, await options.download(file, files.LARGEST)))

    await respond(interaction, fetch())


@group.command(description="GM: go back to the standard rules. It shows you the changes first")
async def reset(interaction: Interaction) -> None:
    await respond(interaction, actions.ProposeRules())


@group.command(description="See the fields that a house-rule file can have, and the values that they take")
async def fields(interaction: Interaction) -> None:
    await respond(interaction, views.ShowFields())
