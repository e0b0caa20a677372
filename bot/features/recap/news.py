"""Picking the few lines of a stretch of the journal that matter most to one reader."""

from collections.abc import Iterable, Iterator
from heapq import nlargest

from bot.delivery.clock import ClockPass
from bot.store.context import CampaignContext
from bot.store.history import Entry
from bot.ui.headlines import brief
from bot.ui.rendering import RenderContext, render_event
from rules.play import RecordedEvent
from rules.value import Value

# A heading marks a milestone, and dice with a word in bold a result.
ORDINARY, RESULT, MINE, MY_RESULT, MILESTONE = range(5)


class News(Value):
    number: int | None
    scene: str | None
    text: str
    weight: int


class _Listener(RenderContext):
    """Notes whom a view names, and whether it calls on someone to act."""

    def __init__(self, ctx: CampaignContext, recorded: RecordedEvent, author: int | None) -> None:
        super().__init__(ctx, recorded, author, live=False)
        self.named: set[int] = set()
        self.calls = False

    def name(self, id: int) -> str:
        self.named.add(id)
        return super().name(id)

    def call(self, id: int | None) -> str:
        self.calls = True
        return super().call(id)


def _weigh(text: str, view: _Listener, own: set[int]) -> int:
    if text.startswith("#"):
        return MILESTONE
    result = view.recorded.rolls and "**" in text.partition("\n")[0]
    if view.named & own:
        return MY_RESULT if result else MINE
    return RESULT if result else ORDINARY


def _lines(ctx: CampaignContext, entry: Entry, own: set[int]) -> Iterator[News]:
    """Yield an entry's news. Old prompts to act are left out, since /todo lists what still waits."""
    for recorded in entry.told:
        if not ctx.sees(recorded.audience) or isinstance(recorded.event, ClockPass):
            continue
        view = _Listener(ctx, recorded, entry.member)
        said = render_event(recorded.event, view)
        text = said if isinstance(said, str) else said.text
        weight = _weigh(text, view, own)
        wanted = weight == MILESTONE or not (view.calls or (recorded.aside and weight in (ORDINARY, RESULT)))
        if wanted and (line := brief(text)):
            yield News(entry.number if recorded.audience is None else None, recorded.scene, line, weight)


def gather(ctx: CampaignContext, entries: Iterable[Entry], own: set[int]) -> list[News]:
    """Return each entry's milestones and the reader's results, or else its one best line."""
    found: list[News] = []
    for entry in (each for each in entries if not each.undone):
        every = list(_lines(ctx, entry, own))
        major = [each for each in every if each.weight >= MY_RESULT]
        found += major or nlargest(1, every, key=lambda each: each.weight)
    return found


def best(news: list[News], most: int) -> list[News]:
    """Keep the most important and then the latest, in the order that they happened."""
    kept = sorted(range(len(news)), key=lambda at: (news[at].weight, at))[-most:]
    return [news[at] for at in sorted(kept)]
