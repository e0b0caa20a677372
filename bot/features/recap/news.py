"""What each event means to a reader who was away. A game adds its own cases of `news_of`."""

import re
from collections.abc import Collection, Iterable
from enum import IntEnum
from functools import singledispatch

from bot.core.dispatch import case_of
from bot.delivery.clock import ClockPass
from bot.features.choices.actions import ActedFor
from bot.features.choices.views import StillAsked
from bot.features.reminders import NotificationsChosen
from bot.store.context import C, CampaignContext
from bot.store.history import Entry
from bot.store.repeated_rolls import RolledBefore
from bot.store.seals import Sealed, Unsealed
from bot.ui.headlines import on_one_line
from bot.ui.rendering import RenderContext
from rules.choices import Asked, Lapsed
from rules.play import Event, RecordedEvent
from rules.value import Value

_HEADING = re.compile(r"#+ ")


class Weight(IntEnum):
    """How much a piece of news matters. When there is no room for everything, the lightest is dropped."""

    MINOR = 0
    ORDINARY = 1
    HARM = 2
    FALL = 3
    MILESTONE = 4
    FATE = 5


class News(Value):
    """One line, ready to post. It is the reader's own if she plays anyone that it is `about`."""

    text: str
    weight: Weight = Weight.ORDINARY
    about: Collection[int | None] = ()


class Gain(Value):
    """An amount, such as XP, that is added up over the whole recap."""

    what: str
    who: int
    amount: int


class NewsView(RenderContext[C]):
    """Notes whom a view names, and whether it calls on someone to act."""

    def __init__(self, ctx: CampaignContext[C], recorded: RecordedEvent, entry: Entry) -> None:
        super().__init__(ctx, recorded, entry.member, live=False, seq=entry.seq)
        self.named: set[int] = set()
        self.calls = False

    def name(self, id: int) -> str:
        self.named.add(id)
        return super().name(id)

    def ping(self, id: int | None) -> str:
        self.calls = True
        return super().ping(id)

    def as_logged(self, weight: Weight, *about: int | None) -> list[News]:
        """Return the event in the log's words. By default it is about everyone whom it names."""
        text = on_one_line(self.message().text)
        return [News(text, weight, about or self.named)] if text else []


@singledispatch
def news_of(event: Event, view: NewsView) -> Iterable[News | Gain]:
    """Return an event's news. With no case of its own, an event that was posted reads as in the log."""
    if view.recorded.aside:
        return []
    message = view.message()
    is_heading, text = _HEADING.match(message.text), on_one_line(message.text)
    is_prompt = view.calls and message.controls and not is_heading
    if is_prompt or not text:
        return []
    return [News(text, Weight.MILESTONE if is_heading else Weight.ORDINARY, view.named)]


@case_of(news_of)
def no_news(
    event: Asked
    | Lapsed
    | StillAsked
    | ActedFor
    | ClockPass
    | NotificationsChosen
    | RolledBefore
    | Sealed
    | Unsealed,
    view: NewsView,
) -> list[News]:
    """Leave out prompts and bookkeeping. /todo lists what still waits, and an answer has its own news."""
    return []
