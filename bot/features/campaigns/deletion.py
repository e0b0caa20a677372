"""/campaign delete

It has two steps, since the post that announces it can be sent only while the campaign is there.
"""

from discord import app_commands

from bot.core.dispatch import case_of
from bot.delivery.answer import Answer
from bot.delivery.interactions import respond
from bot.features.campaigns.commands import campaign
from bot.features.campaigns.naming import CAMPAIGN_NAME, campaign_named, run_by_caller
from bot.store import personal_data
from bot.store.context import HOME, Caller, Campaign, CampaignContext
from bot.store.history import History
from bot.store.store import Draft, Store
from bot.ui import finishing
from bot.ui.messages import Message, Page
from bot.ui.options import Interaction, caller_of
from bot.ui.rendering import RenderContext, render_event
from bot.ui.text import escape
from rules.errors import Refusal
from rules.names import fold
from rules.play import Event


class CampaignDeleted(Event, tag="CampaignDeleted"):
    pass


async def _announce(store: Store, caller: Caller, typed: str) -> Campaign:
    """Check the typed name and announce the deletion, quietly if the campaign has given up its home."""

    async def work(ctx: CampaignContext, history: History) -> Draft:
        ctx.require_gm()
        if fold(typed) != fold(ctx.campaign.name):
            raise Refusal(f"Nothing was deleted. To go ahead, type the name in full: {ctx.campaign.name}")
        ctx.post_in(HOME)
        ctx.forbid_public_reply()
        ctx.emit(CampaignDeleted())
        return finishing.finish(ctx, quiet=await history.channel(HOME) is None)

    return (await store.write(caller, work)).ctx.campaign


class ConfirmDelete(Page, tag="ConfirmDelete"):
    def show(self, ctx: CampaignContext) -> Message:
        ctx.require_gm()
        return Message(
            f"Delete **{escape(ctx.campaign.name)}**? Its sheets, its log and its dice secrets go for"
            " good, and not even a backup brings them back. Its posts stay in Discord."
            " To keep a copy, run /campaign export first.\n"
            "To go ahead, run this command again with its name in **confirm**."
        )


@case_of(render_event)
def show_campaign_deleted(event: CampaignDeleted, view: RenderContext) -> str:
    name = escape(view.ctx.campaign.name)
    return f"{view.author} deletes **{name}**, with its sheets and its log. Only its posts stay."


@campaign.command(description="Delete this campaign and all its data. It asks first")
@app_commands.describe(name=CAMPAIGN_NAME, confirm="Its name, in full, to go ahead. This can't be undone")
@app_commands.autocomplete(name=run_by_caller)
async def delete(interaction: Interaction, name: str | None = None, confirm: str = "") -> None:
    bot, id = interaction.client, await campaign_named(interaction, name)

    async def go_ahead(answer: Answer) -> None:
        target = await _announce(bot.store, caller_of(interaction, id), confirm)
        await bot.sender.send_posts(target.id, [HOME])
        async with bot.store.engine.begin() as connection:
            await personal_data.delete_campaign(connection, target.id, bot.store.now())
        await answer.private(0, Message(f"**{escape(target.name)}** is deleted."))

    if confirm:
        await bot.handler.answer(interaction, go_ahead)
    else:
        await respond(interaction, ConfirmDelete(), campaign=id)
