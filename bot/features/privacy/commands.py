"""/privacy"""

from discord import app_commands

from bot.features.exports.serving import serve_one_at_a_time
from bot.features.privacy import erasing, stored_data, views
from bot.runtime.threads import in_thread
from bot.ui.messages import Message
from bot.ui.options import Interaction

privacy = app_commands.Group(name="privacy", description="See or erase what Hivepost stores about you")


@privacy.command(description="Get all that Hivepost stores about you, in every server")
async def show(interaction: Interaction) -> None:
    async def work(posted: list[int]) -> Message:
        user = interaction.user.id
        return await in_thread(views.stored, user, await stored_data.about(interaction.client.store, user))

    await serve_one_at_a_time(interaction, work)


@privacy.command(description="Erase yourself from every campaign, in every server. It asks first")
@app_commands.describe(confirm="Go ahead. This can't be undone")
async def erase(interaction: Interaction, confirm: bool = False) -> None:
    async def work(posted: list[int]) -> Message:
        store, user = interaction.client.store, interaction.user.id
        if not confirm:
            return views.before_erasing(await stored_data.about(store, user))
        posted += await erasing.erase_user(store, user)
        return views.erased(len(posted))

    await serve_one_at_a_time(interaction, work)
