"""/privacy and /campaign delete"""

import asyncio

from discord import app_commands
from sqlalchemy import select

from bot.delivery.desk import respond
from bot.store.models import campaigns, members
from bot.table.campaigns.commands import campaign
from bot.table.exports.serving import serve_in_turn
from bot.table.privacy import erasing, holdings, views
from bot.ui.matching import best, match
from bot.ui.messages import SELECT_LIMIT, Message
from bot.ui.options import Interaction
from rules.value import Value

CAMPAIGN_NAME = "Another campaign that you run in this server, such as one that has ended"

privacy = app_commands.Group(name="privacy", description="See or erase what Hivepost stores about you")


@privacy.command(description="Get all that Hivepost stores about you, in every server")
async def show(interaction: Interaction) -> None:
    async def work(posted: list[int]) -> Message:
        user = interaction.user.id
        return await asyncio.to_thread(
            views.stored, user, await holdings.about(interaction.client.store, user)
        )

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


class _Run(Value):
    id: int
    name: str


async def _run_by(interaction: Interaction) -> list[_Run]:
    """Give the caller's campaigns in this server. An ended one may share its name, so it has a number."""
    hers = campaigns.c.guild == interaction.guild_id, members.c.user == interaction.user.id
    query = select(campaigns.c.id, campaigns.c.name, campaigns.c.ended).join_from(campaigns, members)
    async with interaction.client.store.direct.connect() as connection:
        rows = await connection.execute(query.where(*hers, members.c.state["gm"].as_boolean()))
    return [_Run(id, f"{name} (ended, {id})" if ended else name) for id, name, ended in rows]


async def run_by_caller(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    known = [each.name for each in await _run_by(interaction)]
    return [app_commands.Choice(name=name, value=name) for name in best(typed, known, SELECT_LIMIT)]


async def campaign_named(interaction: Interaction, name: str | None) -> int | None:
    return match(name, await _run_by(interaction), "campaign of yours").id if name else None


@campaign.command(description="Delete this campaign and all its data. It asks first")
@app_commands.describe(name=CAMPAIGN_NAME)
@app_commands.autocomplete(name=run_by_caller)
async def delete(interaction: Interaction, name: str | None = None) -> None:
    async with interaction.client.desk.refusing(interaction):
        await respond(interaction, views.ConfirmDelete(), campaign=await campaign_named(interaction, name))
