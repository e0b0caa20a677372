"""The panel for reminders."""

from bot.store.visit import Visit
from bot.table.reminders.actions import ChooseReach, ReachChosen
from bot.ui.messages import Button, Message, Page, Style, lines
from bot.ui.reaching import Way, way_of
from bot.ui.telling import Voice, reply, tell
from bot.ui.text import escape, small

LABELS: dict[Way, str] = {"mention": "Mention me", "dm": "DM me", "off": "Leave me be"}
MEANINGS: dict[Way, str] = {
    "mention": "you get a **mention** in the thread",
    "dm": "you get a **DM** that points to the thread, or a mention if your DMs are closed",
    "off": "you are **not told**. Deadlines still run, so look at /todo",
}


class ShowReach(Page):
    def show(self, visit: Visit) -> Message:
        now = way_of(visit, visit.member)
        text = lines(
            f"When {escape(visit.campaign.name)} needs you, {MEANINGS[now]}.",
            small("You are called once, and reminded at most once before the deadline."),
        )
        styles = {way: Style.MAIN if way == now else Style.PLAIN for way in LABELS}
        return Message(text, [Button(LABELS[way], ChooseReach(way), style) for way, style in styles.items()])


@reply.register
def _(action: ChooseReach, visit: Visit) -> Message:
    return ShowReach().show(visit)


@tell.register
def _(event: ReachChosen, voice: Voice) -> str:
    return "" if voice.live else small(f"{voice.author} sets reminders to: {LABELS[event.way]}.")
