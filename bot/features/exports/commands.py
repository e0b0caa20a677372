"""/campaign export and /campaign import"""

from dataclasses import replace

import discord
from discord import app_commands

from bot.features.campaigns.commands import (
    PlayChannel,
    campaign,
    describe,
    new_campaign,
    offer_commands,
    require_may_start,
)
from bot.features.campaigns.naming import CAMPAIGN_NAME, campaign_named, run_by_caller
from bot.features.exports import actions, exporting, files, reading, views
from bot.features.exports.serving import serve_one_at_a_time
from bot.runtime.threads import in_thread
from bot.store.context import CampaignContext
from bot.store.history import History
from bot.store.store import Draft
from bot.ui import finishing
from bot.ui.messages import Message
from bot.ui.options import Interaction, caller_of, download


@campaign.command(description="Download the log as you may see it or, as a GM, the whole campaign")
@app_commands.describe(only_log="As a GM, take just the log, as a player does", name=CAMPAIGN_NAME)
@app_commands.autocomplete(name=run_by_caller)
async def export(interaction: Interaction, only_log: bool = False, name: str | None = None) -> None:
    store = interaction.client.store

    async def announce(ctx: CampaignContext, history: History) -> Draft:
        actions.announce_export(ctx)
        return replace(finishing.finish(ctx), reply=None)

    async def work(posted: list[int]) -> Message:
        caller = caller_of(interaction, await campaign_named(interaction, name))
        async with store.read(caller) as (ctx, history):
            if only_log or not ctx.is_gm:
                return views.log_file(ctx, await exporting.log_as_seen(ctx, history))
        caller = replace(caller, campaign=ctx.campaign.id)
        await store.write(caller, announce)
        posted.append(ctx.campaign.id)
        async with store.read(caller) as (ctx, history):
            return views.campaign_file(ctx, await exporting.whole_campaign(ctx, history))

    await serve_one_at_a_time(interaction, work)


@campaign.command(name="import", description="Carry on an exported campaign here, with you as a GM")
@describe(file="The file that /campaign export gave", name="What to call it here (its old name, if left out)")
async def import_(
    interaction: Interaction, file: discord.Attachment, name: str | None = None, channel: PlayChannel = None
) -> None:
    async def work(posted: list[int]) -> Message:
        require_may_start(interaction, channel)
        export = await in_thread(reading.read, await download(file, files.MOST_SENT))
        summary = export.header.campaign
        row, home = await new_campaign(interaction, name or summary.name, summary.system, channel)
        store, caller = interaction.client.store, caller_of(interaction)
        posted.append(await actions.import_campaign(store, caller, row, export, home))
        return Message("Imported. If it still runs in its old place, end it there.")

    await serve_one_at_a_time(interaction, work)
    await offer_commands(interaction)
