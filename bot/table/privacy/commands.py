"""/privacy"""

from discord import app_commands

from bot.table.exports.serving import serve_in_turn
from bot.table.privacy import erasing, holdings, views
from bot.threads import in_thread
from bot.ui.messages import Message
from bot.ui.options import Interaction

privacy = app_commands.Group(name="privacy", description="See or erase what Hivepost stores about you")


@privacy.command(description="Get all that Hivepost stores about you, in every server")
async def show(interaction: Interaction) -> None:
    async def work(posted: list[int]) -> Message:
        user = interaction.user.id
        return await in_thread(views.stored, user, await holdings.about(interaction.client.store, user))

    await serve_in_turn(interaction, work)


@privacy.command(description="Erase yourself from every campaign, in every server. It asks first")
@app_commands.describe(confirm="Go ahead. This can't be undone")
async def erase(interaction: Interaction, confirm: bool = False) -> None:
    async def work(posted: list[int]) -> Message:
        store, user = interaction.client.store, interaction.user.id
        if not confirm:
            return views.before_erasing(await holdings.about(store, user))
        posted += await erasing.erase_user(store, user)
        return views.erased(len(posted))

    await serve_in_turn(interaction, work)
