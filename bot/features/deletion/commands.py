"""/campaign delete"""

from discord import app_commands

from bot.delivery.answer import Answer
from bot.delivery.interactions import respond
from bot.features.campaigns.commands import campaign
from bot.features.campaigns.naming import CAMPAIGN_NAME, campaign_named, run_by_caller
from bot.features.deletion import actions, views
from bot.store.context import HOME
from bot.ui.options import Interaction, caller_of


@campaign.command(description="Delete this campaign and all its data. It asks first")
@app_commands.describe(name=CAMPAIGN_NAME, confirm="Its name, in full, to go ahead. This can't be undone")
@app_commands.autocomplete(name=run_by_caller)
async def delete(interaction: Interaction, name: str | None = None, confirm: str = "") -> None:
    async with interaction.client.handler.refusing(interaction):
        id = await campaign_named(interaction, name)
        if confirm:
            await _delete_confirmed(interaction, id, confirm)
        else:
            await respond(interaction, views.ConfirmDelete(), campaign=id)


async def _delete_confirmed(interaction: Interaction, id: int | None, typed: str) -> None:
    bot = interaction.client

    async def reply(answer: Answer) -> None:
        target = await actions.announce(bot.store, caller_of(interaction, id), typed)
        await bot.sender.send_posts(target.id, [HOME])
        await actions.delete(bot.store, target)
        await answer.private(0, views.deleted(target))

    await bot.handler.answer(interaction, reply)
