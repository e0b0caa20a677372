"""/todo"""

from dataclasses import replace

from discord import app_commands

from bot.delivery.desk import caller_of
from bot.requests import MANY_RECORDS
from bot.table.todo import views
from bot.threads import in_thread_if
from bot.ui.options import Interaction


@app_commands.command(description="See everything that is waiting on you, in all your campaigns here")
@app_commands.guild_only
async def todo(interaction: Interaction) -> None:
    desk, store, caller = interaction.client.desk, interaction.client.store, caller_of(interaction)
    async with desk.answering(interaction) as answer:
        desk.allowance.spend(caller.user)
        visits = []
        async with desk.users.turn(caller.user):
            for campaign in await store.campaigns_in(caller.guild, user=caller.user):
                async with store.read(replace(caller, campaign=campaign.id)) as (visit, _):
                    visits.append(visit)
            overview = await in_thread_if(sum(map(len, visits)) > MANY_RECORDS, views.overview, visits)
        await answer.private(0, overview)
