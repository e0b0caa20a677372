"""/help"""

from discord import app_commands

from bot.delivery.answer import Answer
from bot.delivery.desk import calculate, respond
from bot.store.history import History
from bot.store.visit import HOME
from bot.table.help import reference, views
from bot.ui.matching import best
from bot.ui.messages import SELECT_LIMIT
from bot.ui.options import Interaction
from bot.ui.text import clip
from rules.errors import Refusal

MOST_NAMED = 5


def _commands(interaction: Interaction) -> dict[str, reference.Leaf | app_commands.Group]:
    return {each.qualified_name: each for each in interaction.client.tree.walk_commands()}


@app_commands.command(name="help", description="See what you can do, here and now")
@app_commands.describe(command="Explain this command instead")
async def help_command(interaction: Interaction, command: str = "") -> None:
    def explain() -> str:
        known = _commands(interaction)
        for name in best(command.removeprefix("/"), list(known), 1):
            found = known[name]
            return (
                reference.summary(found)
                if isinstance(found, app_commands.Group)
                else reference.explain(found)
            )
        raise Refusal(
            f'There is no command like "{clip(command, 100)}". Start typing and pick from the list.'
        )

    async def outside(answer: Answer) -> None:
        store = interaction.client.store
        campaigns = await store.campaigns_in(interaction.guild_id or 0, user=interaction.user.id)
        async with store.direct.connect() as connection:
            own = [
                views.Elsewhere(each.name, channel)
                for each in campaigns[-MOST_NAMED:]
                if (channel := await History(connection, each.id).channel(HOME))
            ]
        await answer.private(0, views.outside(may_start=interaction.permissions.manage_threads, own=own))

    await (
        calculate(interaction, explain)
        if command
        else respond(interaction, views.ShowHelp(), outside=outside)
    )


@help_command.autocomplete("command")
async def _names(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    names = best(typed.removeprefix("/"), sorted(_commands(interaction)), SELECT_LIMIT)
    return [app_commands.Choice(name=f"/{name}", value=name) for name in names]
