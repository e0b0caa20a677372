"""What a GM is told before and after she deletes a campaign, and what the table is."""

from bot.store.visit import Campaign, Visit
from bot.table.deletion.actions import CampaignDeleted
from bot.ui.messages import Message, Page, lines
from bot.ui.telling import Voice, tell
from bot.ui.text import escape


class ConfirmDelete(Page):
    def show(self, visit: Visit) -> Message:
        visit.require_gm()
        return Message(
            lines(
                f"Delete **{escape(visit.campaign.name)}**? Its sheets, its log and its dice secrets go for"
                " good, and not even a backup brings them back. Its posts stay in Discord."
                " To keep a copy, run /campaign export first.",
                "To go ahead, run this command again with its name in **confirm**.",
            )
        )


@tell.register
def _(event: CampaignDeleted, voice: Voice) -> str:
    name = escape(voice.visit.campaign.name)
    return f"{voice.author} deletes **{name}**, with its sheets and its log. Only its posts stay."


def deleted(campaign: Campaign) -> Message:
    return Message(f"**{escape(campaign.name)}** is deleted.")
