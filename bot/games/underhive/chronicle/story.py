"""Sorting the journal into chapters. It is read with no viewer, so nothing secret can get in."""

import base64
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from markupsafe import Markup

from bot.delivery.clock import ClockPass, TimeGivenBack
from bot.features.campaigns.actions import CampaignBegan
from bot.features.choices.actions import ActedFor
from bot.features.journal.actions import Undone
from bot.features.speech.actions import PortraitChanged
from bot.games.underhive.chronicle import markup
from bot.runtime.threads import give_way
from bot.store.context import CampaignContext
from bot.store.history import Entry
from bot.store.posts import Upload
from bot.store.repeated_rolls import RolledBefore
from bot.store.seals import Sealed, Unsealed
from bot.ui.messages import Message
from bot.ui.rendering import RenderContext, as_seen_by_all, render_event
from rules.audience import Member
from rules.choices import Asked, Lapsed
from rules.play import RecordedEvent
from rules.underhive import starter
from rules.underhive.battle.state import events
from rules.underhive.records import Gang
from rules.underhive.sector import attendance, turns
from rules.underhive.sector.consolidation import ending

# Administrative events, which the chronicle leaves out.
OMITTED = (
    *(
        Sealed,
        Unsealed,
        ClockPass,
        TimeGivenBack,
        Undone,
        RolledBefore,
        Asked,
        Lapsed,
        ActedFor,
        PortraitChanged,
    ),
    *(CampaignBegan, starter.TableLaid, turns.PhaseClosing, turns.DeadlineMoved, attendance.GangDone),
    *(events.TurnCame, events.Automatic, events.Planned, events.PlanExplained, events.Piloted),
)


@dataclass
class Passage:
    """Some events, with the map that came with them. A battle has a `title`, and all its events."""

    parts: list[Markup] = field(default_factory=list)
    title: str = ""
    outcome: Markup = field(default_factory=Markup)
    picture: str = ""
    alt: str = ""


@dataclass
class Chapter:
    title: str
    date: str
    passages: list[Passage] = field(default_factory=list)


class Story:
    """`size` is roughly its bytes as a page, and `next` is the first entry that it lacks."""

    def __init__(self, ctx: CampaignContext, start: int, most_bytes: int) -> None:
        self.ctx = as_seen_by_all(ctx)
        self.next = start
        self.size = 0
        self.chapters: list[Chapter] = []
        self.ratings: list[tuple[str, dict[int, int]]] = []
        self._most_bytes = most_bytes
        self._battles: dict[str, Passage] = {}
        self._people = {member.user: _part_played(ctx, member) for member in ctx.all(Member)}

    @property
    def full(self) -> bool:
        return self.size >= self._most_bytes

    def read(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            if self.full:
                return
            for recorded in entry.told if not entry.undone else ():
                if _is_story(recorded):
                    self._add(entry, recorded)
            self.next += 1

    def _add(self, entry: Entry, recorded: RecordedEvent) -> None:
        give_way()
        event = recorded.event
        if isinstance(event, turns.PhaseOpened):
            if event.phase == "assessment":
                self.chapters.append(Chapter(f"Turn {event.number}", markup.day(entry.at)))
            return
        if not self.chapters:
            title = "The beginning" if self.next == 1 else "Continued"
            self.chapters.append(Chapter(title, markup.day(entry.at)))
        if isinstance(event, ending.TurnClosed):
            self.ratings.append((str(event.number), {gang: rating for gang, rating, _ in event.standings}))
        said = render_event(event, RenderContext(self.ctx, recorded, entry.member, live=False))
        text = markup.html(said if isinstance(said, str) else said.text, self._people)
        passage = self._passage(recorded.scene or "")
        passage.parts.append(text)
        self.size += len(text.encode())
        if isinstance(event, events.BattleEnded):
            passage.outcome = text
        if isinstance(event, turns.MapUpdated) and isinstance(said, Message) and said.upload:
            self.chapters[-1].passages.append(self.figure(said.upload))

    def _passage(self, scene: str) -> Passage:
        passages = self.chapters[-1].passages
        kind, _, id = scene.partition(":")
        if kind == "battle":
            if scene not in self._battles:
                self._battles[scene] = Passage(title=self.ctx.named(int(id)) or "A battle")
                passages.append(self._battles[scene])
            return self._battles[scene]
        if not passages or passages[-1].title or passages[-1].picture:
            passages.append(Passage())
        return passages[-1]

    def figure(self, picture: Upload) -> Passage:
        passage = Passage(picture=_drawn(picture), alt=picture.alt)
        self.size += len(passage.picture) + len(passage.alt.encode())
        return passage


def _is_story(recorded: RecordedEvent) -> bool:
    """Return whether an event belongs in the chronicle. Minor events do only within a battle."""
    detail = recorded.aside and not (recorded.scene or "").startswith("battle:")
    return recorded.audience is None and not detail and not isinstance(recorded.event, OMITTED)


@lru_cache(maxsize=128)
def _drawn(picture: Upload) -> str:
    """Return a picture in base64. Cached, since a past turn's map never changes."""
    return base64.b64encode(picture.render()).decode()


def _part_played(ctx: CampaignContext, member: Member) -> str:
    if member.gm:
        return "the GM"
    gang = next(filter(None, (ctx.find(Gang, id) for id in member.teams)), None)
    if gang is None:
        return "a player"
    return f"{'the boss' if gang.boss == member.id else 'a player'} of {gang.name}"
