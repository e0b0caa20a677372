"""What a recap says of HeroHammer's fights. An action replayed for Heroic Action Points counts once."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.core.dispatch import case_of
from bot.features.recap.news import News, NewsView, Weight, news_of
from bot.store.history import Entry
from bot.ui.text import listing
from rules.herohammer.attacks import Attacked, GunBurst
from rules.herohammer.checks import Cast, Tested
from rules.herohammer.crafting import Crafted
from rules.herohammer.hero_actions import PointsSpent
from rules.herohammer.phases import Loading
from rules.herohammer.presence import PresenceAttackMade
from rules.herohammer.recovery import Recovered
from rules.herohammer.wounds import Aided, Harmed
from rules.play import Event, RecordedEvent

_STATES = {
    "stunned": "Stunned",
    "tough": "still standing",
    "out": "Knocked Out",
    "dying": "dying",
    "dead": "dead",
}


@case_of(news_of)
def news_of_attacked(event: Attacked, view: NewsView) -> list[News]:
    return view.as_logged(Weight.ORDINARY if event.result == "hit" else Weight.MINOR)


@case_of(news_of)
def news_of_harmed(event: Harmed, view: NewsView) -> list[News]:
    text = f"{view.name(event.hero)} takes {event.taken.stun} STUN and {event.taken.body} BODY"
    if event.states:
        text += f", and is {listing(_STATES[each] for each in event.states)}"
    fell = not {"out", "dying", "dead"}.isdisjoint(event.states)
    return [News(f"{text}.", Weight.FATE if fell else Weight.HARM, [event.hero])]


@case_of(news_of)
def news_of_recovered(event: Recovered, view: NewsView) -> Iterator[News]:
    yield from (News(f"{view.name(id)} comes round.", Weight.FATE, [id]) for id in event.woke)
    yield from (News(f"{view.name(id)} bleeds out, and is dead.", Weight.FATE, [id]) for id in event.died)
    if event.when != "turn":
        verb = "rests" if event.when == "rest" else "takes a Recovery"
        yield from (News(f"{view.name(id)} {verb}.", Weight.MINOR, [id]) for id, *_ in event.heroes)


@case_of(news_of)
def news_of_aided(event: Aided, view: NewsView) -> list[News]:
    return view.as_logged(Weight.FATE if event.passed else Weight.ORDINARY)


def without_replayed(entries: Sequence[Entry]) -> list[Entry]:
    """Leave out each action that was played again after points were spent on it."""
    kept: list[Entry] = []
    for entry in entries:
        spent = next((each.event for each in entry.events if isinstance(each.event, PointsSpent)), None)
        if spent and (replay := next(_actions(entry.events), None)):
            _remove_latest(kept, replay[0], with_later_events=spent.in_order)
        kept.append(entry)
    return kept


def _remove_latest(entries: list[Entry], actor: int, *, with_later_events: bool) -> None:
    """Remove a hero's latest action and, if the fight was put back too, all that came of it."""
    for at in reversed(range(len(entries))):
        events = entries[at].events
        if spans := [span for who, span in _actions(events) if who == actor]:
            rest = () if with_later_events else events[spans[-1].stop :]
            entries[at] = replace(entries[at], events=events[: spans[-1].start] + rest)
            return


def _actions(events: Sequence[RecordedEvent]) -> Iterator[tuple[int, range]]:
    """Yield each action's hero, and the unbroken run of events that it made."""
    start = 0
    while start < len(events):
        stop = start + 1
        if (actor := _actor(events[start].event)) is not None:
            while stop < len(events) and _actor(events[stop].event) is not None:
                stop += 1
            yield actor, range(start, stop)
        start = stop


def _actor(event: Event) -> int | None:
    match event:
        case Attacked():
            return event.attacker
        case Aided():
            return event.medic
        case Tested() | Cast() | Crafted() | GunBurst() | Harmed() | Loading() | PresenceAttackMade():
            return event.hero
    return None
