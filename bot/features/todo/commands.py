"""/todo"""

from dataclasses import replace

from discord import app_commands

from bot.core.requests import MANY_RECORDS
from bot.delivery.answer import Answer
from bot.features.todo import views
from bot.runtime.threads import in_thread_if
from bot.ui.options import Interaction, caller_of


@app_commands.command(description="See everything that is waiting on you, in all your campaigns here")
@app_commands.guild_only
async def todo(interaction: Interaction) -> None:
    handler, store, caller = interaction.client.handler, interaction.client.store, caller_of(interaction)

    async def reply(answer: Answer) -> None:
        contexts = []
        async with handler.users.turn(caller.user):
            for campaign in await store.campaigns_in(caller.guild, user=caller.user):
                async with store.read(replace(caller, campaign=campaign.id)) as (ctx, _):
                    contexts.append(ctx)
            overview = await in_thread_if(sum(map(len, contexts)) > MANY_RECORDS, views.overview, contexts)
        await answer.private(0, overview)

    await handler.answer(interaction, reply)
