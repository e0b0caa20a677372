"""The messages about deleting a campaign."""

from bot.core.dispatch import case_of
from bot.features.deletion.actions import CampaignDeleted
from bot.store.context import Campaign, CampaignContext
from bot.ui.messages import Message, Page
from bot.ui.rendering import RenderContext, render_event
from bot.ui.text import escape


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


def deleted(campaign: Campaign) -> Message:
    return Message(f"**{escape(campaign.name)}** is deleted.")
