"""The chronicle as a page."""

from typing import Any

from bot.games.underhive.chronicle import chart, markup
from bot.games.underhive.chronicle.story import Story
from bot.games.underhive.context import Context
from bot.games.underhive.sector.maps.pages import picture
from bot.runtime.threads import in_thread
from bot.store.history import History
from bot.ui.messages import Button, Message, Page, lines
from bot.ui.pages import WebPage, file_name
from bot.ui.pictures import COLOURS
from bot.ui.text import escape, small
from rules.audience import Viewer
from rules.underhive.profiles import rating
from rules.underhive.records import Gang
from rules.underhive.sector import hexes

# Discord takes 10 MB, and the entry that passes this still has to fit.
MOST_BYTES = 7 * 2**20
# Each batch costs a query and a change of thread, and holds up the event loop while it is fetched.
ENTRIES_AT_ONCE = 1000
DASHES = ("none", "6 3", "2 3", "8 3 2 3")


class ShowChronicle(Page, tag="ShowChronicle"):
    long = True

    start: int = 1
    part: int = 1

    async def open(self, ctx: Context, history: History) -> Message:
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
        page = WebPage(
            file_name(f"chronicle {title}", "html"), "games/underhive/chronicle/chronicle.html", values
        )
        return Message(
            text, [Button("Next part", ShowChronicle(story.next, self.part + 1))] if more else [], page
        )


def _values(story: Story, title: str, *, up_to_date: bool) -> dict[str, Any]:
    ctx = story.ctx
    gangs = {gang.id: gang for gang in ctx.all(Gang) if gang.boss}
    now = [("Now", {id: rating(ctx, gang) for id, gang in gangs.items()})] if up_to_date else []
    labels = [label for label, _ in story.ratings + now]
    ratings = [{id: value for id, value in each.items() if id in gangs} for _, each in story.ratings + now]
    standings = sorted(ratings[-1].items(), key=lambda pair: -pair[1]) if ratings else []
    places = {id: place for place, id in enumerate(gangs)}
    return {
        "title": title,
        "date": markup.day(ctx.now),
        "chapters": story.chapters,
        "chart": chart.plot(labels, ratings),
        "standings": [_standing(ctx, gangs[id], value, places[id]) for id, value in standings],
        "map": story.figure(picture(ctx, Viewer())) if up_to_date and hexes.sector_of(ctx) else None,
    }


def _standing(ctx: Context, gang: Gang, value: int, place: int) -> dict[str, Any]:
    """Return a gang's row, in its map colour. When colours run out, its line is dashed."""
    map_state = hexes.map_state_of(ctx, gang.id)
    lap, colour = divmod(map_state.colour if map_state else place, len(COLOURS))
    return {
        "id": gang.id,
        "name": gang.name,
        "house": ctx.catalogue.houses[gang.house].name,
        "rating": f"{value:,}",
        "colour": COLOURS[colour],
        "dashes": DASHES[lap % len(DASHES)],
    }
