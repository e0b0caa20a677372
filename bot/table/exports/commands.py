"""/campaign export and /campaign import"""

from dataclasses import replace

import discord
from discord import app_commands

from bot.delivery.desk import caller_of
from bot.store.history import History
from bot.store.store import Draft
from bot.store.visit import Visit
from bot.table.campaigns.commands import Venue, campaign, founding, require_may_found
from bot.table.campaigns.naming import CAMPAIGN_NAME, campaign_named, run_by_caller
from bot.table.exports import actions, exporting, files, reading, views
from bot.table.exports.serving import serve_in_turn
from bot.threads import in_thread
from bot.ui import drafting
from bot.ui.messages import Message
from bot.ui.options import Interaction, download


@campaign.command(description="Download the log as you may see it or, as a GM, the whole campaign")
@app_commands.describe(only_log="As a GM, take just the log, as a player does", name=CAMPAIGN_NAME)
@app_commands.autocomplete(name=run_by_caller)
async def export(interaction: Interaction, only_log: bool = False, name: str | None = None) -> None:
    store = interaction.client.store

    async def announce(visit: Visit, history: History) -> Draft:
        actions.announce_export(visit)
        return replace(drafting.draft(visit), reply=None)

    async def work(posted: list[int]) -> Message:
        caller = caller_of(interaction, await campaign_named(interaction, name))
        async with store.read(caller) as (visit, history):
            if only_log or not visit.is_gm:
                return views.log_file(visit, await exporting.log_as_seen(visit, history))
        caller = replace(caller, campaign=visit.campaign.id)
        await store.write(caller, announce)
        posted.append(visit.campaign.id)
        async with store.read(caller) as (visit, history):
            return views.campaign_file(visit, await exporting.whole_campaign(visit, history))

    await serve_in_turn(interaction, work)


@campaign.command(name="import", description="Carry on an exported campaign here, with you as a GM")
@app_commands.describe(
    file="The file that /campaign export gave",
    name="What to call it here (its old name, if left out)",
    channel="A whole forum or text channel to play in, instead of just this place",
)
async def import_(
    interaction: Interaction,
    file: discord.Attachment,
    name: str | None = None,
    channel: Venue = None,
) -> None:
    async def work(posted: list[int]) -> Message:
        require_may_found(interaction, channel)
        export = await in_thread(reading.read, await download(file, files.MOST_SENT))
        heading = export.preface.campaign
        row, home = await founding(interaction, name or heading.name, heading.system, channel)
        posted.append(
            await actions.found(interaction.client.store, caller_of(interaction), row, export, home)
        )
        return Message("Imported. If it still runs in its old place, end it there.")

    await serve_in_turn(interaction, work)
