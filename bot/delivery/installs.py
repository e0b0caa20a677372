"""Where Discord offers each command: a campaign needs the bot in its server, and dice need nothing."""

from typing import Any

import discord
from discord import app_commands

_PORTABLE = ("roll", "odds")

# Discord's numbers for the kinds of install, and for the places where a command is typed.
_TO_SERVER, _TO_USER = 0, 1
_SERVER, _BOT_DM, _OTHER_DM = 0, 1, 2


def global_commands(tree: app_commands.CommandTree[Any]) -> list[dict[str, Any]]:
    """Return the commands as Discord takes them. It refuses a user install that the application has off."""
    application: discord.AppInfo | None = tree.client.application
    for_users = application is not None and application.user_integration_config is not None

    def places(command: Any) -> dict[str, list[int]]:
        if for_users and command.name in _PORTABLE:
            return {"integration_types": [_TO_SERVER, _TO_USER], "contexts": [_SERVER, _BOT_DM, _OTHER_DM]}
        contexts = [_SERVER] if command.guild_only else [_SERVER, _BOT_DM]
        return {"integration_types": [_TO_SERVER], "contexts": contexts}

    return [command.to_dict(tree) | places(command) for command in tree.get_commands()]
