"""/help"""

from discord import app_commands

from bot.delivery.answer import Answer
from bot.delivery.interactions import calculate, respond
from bot.features.help import reference, views
from bot.store.context import HOME
from bot.store.history import History
from bot.ui.matching import best
from bot.ui.messages import SELECT_LIMIT
from bot.ui.options import Interaction
from bot.ui.text import clip
from rules.errors import Refusal

MOST_NAMED = 5


def _commands(interaction: Interaction) -> dict[str, reference.Leaf | app_commands.Group]:
    return {each.qualified_name: each for each in interaction.client.tree.walk_commands()}


def _explained(interaction: Interaction, typed: str) -> str:
    known = _commands(interaction)
    if not (names := best(typed.removeprefix("/"), list(known), 1)):
        raise Refusal(f'There is no command like "{clip(typed, 100)}". Start typing and pick from the list.')
    found = known[names[0]]
    return reference.summary(found) if isinstance(found, app_commands.Group) else reference.explain(found)


async def _played_elsewhere(interaction: Interaction) -> list[views.Elsewhere]:
    store = interaction.client.store
    campaigns = await store.campaigns_in(interaction.guild_id or 0, user=interaction.user.id)
    async with store.direct.connect() as connection:
        return [
            views.Elsewhere(each.name, channel)
            for each in campaigns[-MOST_NAMED:]
            if (channel := await History(connection, each.id).channel(HOME))
        ]


@app_commands.command(name="help", description="See what you can do, here and now")
@app_commands.describe(command="Explain this command instead")
async def help_command(interaction: Interaction, command: str = "") -> None:
    async def outside(answer: Answer) -> None:
        own = await _played_elsewhere(interaction)
        await answer.private(0, views.outside(may_start=interaction.permissions.manage_threads, own=own))

    if command:
        await calculate(interaction, lambda: _explained(interaction, command))
    else:
        await respond(interaction, views.ShowHelp(), outside=outside)


@help_command.autocomplete("command")
async def _names(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    names = best(typed.removeprefix("/"), sorted(_commands(interaction)), SELECT_LIMIT)
    return [app_commands.Choice(name=f"/{name}", value=name) for name in names]
