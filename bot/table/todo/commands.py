"""/todo"""

from dataclasses import replace

from discord import app_commands

from bot.delivery.desk import caller_of
from bot.table.todo import views
from bot.ui.options import Interaction


@app_commands.command(description="See everything that is waiting on you, in all your campaigns here")
@app_commands.guild_only
async def todo(interaction: Interaction) -> None:
    desk, store, caller = interaction.client.desk, interaction.client.store, caller_of(interaction)
    async with desk.answering(interaction) as answer:
        desk.allowance.spend(caller.user)
        visits = []
        for campaign in await store.campaigns_in(caller.guild, user=caller.user):
            async with store.read(replace(caller, campaign=campaign.id)) as (visit, _):
                visits.append(visit)
        await answer.private(0, views.overview(visits))
