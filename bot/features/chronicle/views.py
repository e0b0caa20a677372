"""The chronicle as a page."""

from typing import Any

from bot.features.chronicle import markup
from bot.features.chronicle.story import Story
from bot.runtime.threads import in_thread
from bot.store.context import CampaignContext
from bot.store.history import History
from bot.ui.messages import Button, Message, Page, lines
from bot.ui.pages import WebPage, file_name
from bot.ui.text import escape, small
from rules.audience import Viewer

# Discord takes 10 MB, and the entry that passes this still has to fit.
MOST_BYTES = 7 * 2**20
# Each batch costs a query and a change of thread, and holds up the event loop while it is fetched.
ENTRIES_AT_ONCE = 1000


class ShowChronicle(Page, tag="ShowChronicle"):
    long = True

    start: int = 1
    part: int = 1

    async def open(self, ctx: CampaignContext, history: History) -> Message:
        story, last = Story(ctx, max(1, self.start), MOST_BYTES), ctx.campaign.public_entries
        for first in range(story.next, last + 1, ENTRIES_AT_ONCE):
            if story.full:
                break
            end = min(first + ENTRIES_AT_ONCE - 1, last)
            entries = await history.page(Viewer(), skip=0, size=end - first + 1, up_to=end)
            await in_thread(story.read, reversed(entries))
        more = story.full and story.next <= last
        part = f", part {self.part}" if more or self.part > 1 else ""
        title = f"{ctx.campaign.name}{part}"
        values = await in_thread(_values, story, title, up_to_date=not more)
        text = lines(
            f"The chronicle of **{escape(ctx.campaign.name)}**{part}. Open it in a browser.",
            small("It holds only what is public, so it is safe to share."),
        )
        page = WebPage(file_name(f"chronicle {title}", "html"), story.chronicler.template, values)
        return Message(
            text, [Button("Next part", ShowChronicle(story.next, self.part + 1))] if more else [], page
        )


def _values(story: Story, title: str, *, up_to_date: bool) -> dict[str, Any]:
    return {
        "title": title,
        "date": markup.day(story.ctx.now),
        "chapters": story.chapters,
        "portraits": story.portraits,
    } | story.chronicler.values(story.draw, up_to_date=up_to_date)
