"""/help"""

from functools import partial

from discord import app_commands

from bot.delivery.answer import Answer
from bot.delivery.interactions import calculate, respond
from bot.features.help import reference, views
from bot.store.context import HOME
from bot.store.history import History
from bot.ui.matching import best
from bot.ui.messages import SELECT_LIMIT
from bot.ui.options import Interaction

MOST_NAMED = 5


async def _commands(interaction: Interaction) -> reference.Commands:
    """Return the commands that this server is offered, by name."""
    hidden = await interaction.client.server_commands.hidden_in(interaction.guild_id)
    every = interaction.client.tree.walk_commands()
    return {each.qualified_name: each for each in every if (each.root_parent or each).name not in hidden}


async def _played_elsewhere(interaction: Interaction) -> dict[str, int]:
    store = interaction.client.store
    campaigns = await store.campaigns_in(interaction.guild_id or 0, user=interaction.user.id)
    async with store.direct.connect() as connection:
        homes = {it.name: await History(connection, it.id).channel(HOME) for it in campaigns[-MOST_NAMED:]}
    return {name: channel for name, channel in homes.items() if channel}


@app_commands.command(name="help", description="See what you can do, here and now")
@app_commands.describe(command="Explain this command instead")
async def help_command(interaction: Interaction, command: str = "") -> None:
    async def outside(answer: Answer) -> None:
        own = await _played_elsewhere(interaction)
        await answer.private(0, views.outside(may_start=interaction.permissions.manage_threads, own=own))

    if command:
        await calculate(interaction, partial(reference.look_up, await _commands(interaction), command))
    else:
        await respond(interaction, views.ShowHelp(), outside=outside)


@help_command.autocomplete("command")
async def _names(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    names = best(typed.removeprefix("/"), sorted(await _commands(interaction)), SELECT_LIMIT)
    return [app_commands.Choice(name=f"/{name}", value=name) for name in names]
