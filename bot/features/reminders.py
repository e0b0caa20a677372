"""/reminders: whether a campaign calls a player by a mention, by a DM or not at all."""

from discord import app_commands

from bot.core.dispatch import case_of
from bot.core.requests import Action
from bot.delivery.interactions import respond
from bot.store.context import CampaignContext
from bot.ui.messages import Button, Message, Page, Style, lines
from bot.ui.notifications import NotificationPreference, Way, preference_of
from bot.ui.options import Interaction
from bot.ui.rendering import RenderContext, render_event, render_reply
from bot.ui.text import escape, small
from rules.play import Event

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


class NotificationsChosen(Event, tag="ReachChosen"):
    way: Way


class ChooseNotifications(Action, tag="ChooseReach"):
    way: Way

    def run(self, ctx: CampaignContext) -> None:
        me = ctx.me
        if preference_of(ctx, me) != self.way:
            old = ctx.first_under(NotificationPreference, me.id)
            ctx.put(NotificationPreference(old.id if old else ctx.new_secret_id(), me.id, self.way))
            ctx.make_irreversible()
            with ctx.privately(me.id):
                ctx.emit(NotificationsChosen(self.way))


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


@app_commands.command(description="Choose how this campaign calls you: by mention, by DM or not at all")
@app_commands.guild_only
@app_commands.describe(by="How to call you (a panel opens, if left out)")
async def reminders(interaction: Interaction, by: Way | None = None) -> None:
    await respond(interaction, ChooseNotifications(by) if by else ShowNotifications())
