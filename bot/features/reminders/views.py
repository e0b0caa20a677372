"""The panel for reminders."""

from bot.core.dispatch import case_of
from bot.features.reminders.actions import ChooseNotifications, NotificationsChosen
from bot.store.context import CampaignContext
from bot.ui.messages import Button, Message, Page, Style, lines
from bot.ui.notifications import Way, preference_of
from bot.ui.rendering import RenderContext, render_event, render_reply
from bot.ui.text import escape, small

LABELS: dict[Way, str] = {"mention": "Mention me", "dm": "DM me", "off": "Leave me be"}
MEANINGS: dict[Way, str] = {
    "mention": "you get a **mention** in the thread",
    "dm": "you get a **DM** that points to the thread, or a mention if your DMs are closed",
    "off": "you are **not told**. Deadlines still run, so look at /todo",
}
NOTES = (
    "You are called once, and reminded at most once before the deadline.",
    "Word of a whisper or a secret test always comes by DM.",
)


class ShowNotifications(Page, tag="ShowReach"):
    def show(self, ctx: CampaignContext) -> Message:
        now = preference_of(ctx, ctx.member)
        text = lines(
            f"When {escape(ctx.campaign.name)} needs you, {MEANINGS[now]}.",
            map(small, () if now == "off" else NOTES),
        )
        styles = {way: Style.MAIN if way == now else Style.PLAIN for way in LABELS}
        return Message(
            text, [Button(LABELS[way], ChooseNotifications(way), style) for way, style in styles.items()]
        )


@case_of(render_reply)
def reply_to_choose_notifications(action: ChooseNotifications, ctx: CampaignContext) -> Message:
    return ShowNotifications().show(ctx)


@case_of(render_event)
def show_notifications_chosen(event: NotificationsChosen, view: RenderContext) -> str:
    return "" if view.live else small(f"{view.author} sets reminders to: {LABELS[event.way]}.")
