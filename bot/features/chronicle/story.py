"""Sorting the journal into chapters. It is read with no viewer, so nothing secret can get in."""

import base64
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from typing import Literal

from markupsafe import Markup

from bot.core.systems import OWNERS
from bot.features.chronicle import markup, prose_html
from bot.features.journal.views import FIGHTS
from bot.features.registry import game_of
from bot.features.speech import reading
from bot.features.speech.actions import Spoke
from bot.features.story.actions import EpitaphWritten
from bot.runtime.threads import give_way
from bot.store.context import CampaignContext
from bot.store.history import Entry
from bot.store.posts import Upload
from bot.ui.headlines import brief
from bot.ui.messages import Message
from bot.ui.rendering import RenderContext, as_seen_by_all
from rules.audience import Member
from rules.choices import Asked, Lapsed
from rules.deaths import CharacterDied
from rules.play import RecordedEvent
from rules.portraits import portrait_of
from rules.references import name_of, player_of

_DEATHS = (CharacterDied, EpitaphWritten)


@dataclass
class Part:
    """A piece of the page. A fight has `parts` of its own, and a `name` as a speaker does."""

    kind: Literal["event", "outcome", "speech", "narration", "picture", "fight"]
    at: int = 0
    html: Markup = field(default_factory=Markup)
    name: str = ""
    speaker: int = 0
    dice: Markup = field(default_factory=Markup)
    picture: str = ""
    parts: list["Part"] = field(default_factory=list)

    @property
    def runs(self) -> list[tuple[bool, list["Part"]]]:
        """Group a fight's parts into runs. A run of ordinary events is marked True, and the page folds it."""
        return [(blows, list(run)) for blows, run in groupby(self.parts, lambda part: part.kind == "event")]


@dataclass
class Chapter:
    title: str
    at: int
    parts: list[Part] = field(default_factory=list)

    @property
    def date(self) -> str:
        return markup.day(self.at)


class Story:
    """The chronicle's chapters. `size` is roughly the page's bytes, and `next` the next entry to read."""

    def __init__(self, ctx: CampaignContext, start: int, most_bytes: int) -> None:
        self.ctx = as_seen_by_all(ctx)
        self.chronicler = game_of(ctx).chronicler(self.ctx)
        self.next = start
        self.size = 0
        self.chapters: list[Chapter] = []
        # In base 64, by speaker. The page holds each once.
        self.portraits: dict[int, str] = {}
        self._opening = "The beginning" if start == 1 else "Continued"
        self._most_bytes = most_bytes
        # The parts of each fight or scene that has a key, so that two at once don't interleave.
        self._scenes: dict[str, list[Part]] = {}
        self._by_member = self._member_names()
        self._by_account = {each.user: self._by_member[each.id] for each in ctx.all(Member)}

    @property
    def full(self) -> bool:
        return self.size >= self._most_bytes

    def read(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            if self.full:
                return
            for recorded in entry.events if not entry.undone else ():
                if recorded.audience is None:
                    self._add(entry, recorded)
            self.next += 1

    def draw(self, picture: Upload, at: int = 0) -> Part:
        part = Part("picture", at, name=picture.alt, picture=_data_url(picture))
        self.size += len(part.picture) + len(part.name.encode())
        return part

    def _add(self, entry: Entry, recorded: RecordedEvent) -> None:
        give_way()
        event = recorded.event
        if title := self.chronicler.chapter_opened_by(event):
            self.chapters.append(Chapter(title, entry.at))
        elif event.opens_chapter:
            self._open_scene(entry, recorded)
        elif isinstance(event, Spoke):
            self._add_speech(entry, recorded, event)
        elif self._is_story(recorded):
            shown = self._render(entry, recorded)
            html = markup.html(shown.text, self._by_account)
            is_outcome = self.chronicler.ends_fight(event) or isinstance(event, _DEATHS)
            self._place(Part("outcome" if is_outcome else "event", entry.at, html), recorded.scene)
            if picture := self.chronicler.note(event, shown):
                self._place(self.draw(picture, entry.at), recorded.scene)

    def _is_story(self, recorded: RecordedEvent) -> bool:
        """Return whether an event belongs in the chronicle. Outside a fight, most must have been posted."""
        event = recorded.event
        if event.in_chronicle is not None:
            return event.in_chronicle
        if isinstance(event, Asked | Lapsed):
            return False
        if (recorded.aside and not _is_fight(recorded.scene)) or self.chronicler.is_administration(event):
            return False
        return bool(recorded.rolls) or type(event) in OWNERS

    def _render(self, entry: Entry, recorded: RecordedEvent) -> Message:
        return RenderContext(self.ctx, recorded, entry.member, live=False).message()

    def _open_scene(self, entry: Entry, recorded: RecordedEvent) -> None:
        title = markup.html(brief(self._render(entry, recorded).text), self._by_account).striptags()
        self.chapters.append(chapter := Chapter(title, entry.at))
        if recorded.scene:
            self._scenes[recorded.scene] = chapter.parts

    def _add_speech(self, entry: Entry, recorded: RecordedEvent, event: Spoke) -> None:
        speech = reading.read(self.ctx, event, recorded)
        if not speech.prose:
            return
        writer = self.ctx.find(Member, entry.member)
        if writer and event.speaker and not writer.gm:
            # From here on she goes by this character's name.
            self._by_member[writer.id] = self._by_account[writer.user] = speech.name
        if event.speaker not in self.portraits and (portrait := portrait_of(self.ctx, event.speaker)):
            self.portraits[event.speaker] = portrait.image
            self.size += len(portrait.image)
        part = Part(
            "speech" if event.speaker or event.aliased else "narration",
            event.written_at or entry.at,
            prose_html.html(speech.prose, self._by_member),
            speech.name,
            event.speaker,
            prose_html.html(speech.dice, {}) if speech.dice else Markup(),
        )
        self._place(part, recorded.scene, late=bool(event.written_at))

    def _place(self, part: Part, scene: str | None, *, late: bool = False) -> None:
        """Add a part to its chapter or fight. A `late` one is inserted at the time when it was written."""
        if not self.chapters:
            self.chapters.append(Chapter(self._opening, part.at))
        begun = (each for each in reversed(self.chapters) if not late or each.at <= part.at)
        parts = next(begun, self.chapters[0]).parts
        if scene and _is_fight(scene) and scene not in self._scenes:
            name = self.ctx.named(int(scene.partition(":")[2])) or "A fight"
            parts.append(fight := Part("fight", part.at, name=name))
            self._scenes[scene] = fight.parts
        parts = self._scenes.get(scene or "", parts)
        later = (index for index, each in enumerate(parts) if each.at > part.at) if late else iter(())
        parts.insert(next(later, len(parts)), part)
        self.size += len(part.html.encode()) + len(part.dice.encode())

    def _member_names(self) -> dict[int, str]:
        """Return what to call each member: her first character's name, and never her account."""
        first_character: dict[int | None, str] = {}
        for each in self.ctx.everything():
            if each.life:
                first_character.setdefault(player_of(each), name_of(each))

        def name(member: Member) -> str:
            if member.gm:
                return "the GM"
            return first_character.get(member.id) or self.chronicler.part_played(member)

        return {member.id: name(member) for member in self.ctx.all(Member)}


def _is_fight(scene: str | None) -> bool:
    return (scene or "").partition(":")[0] in FIGHTS


@lru_cache(maxsize=128)
def _data_url(picture: Upload) -> str:
    """Return a picture as a data URL. Cached, since a past turn's map never changes."""
    kind = picture.filename.rpartition(".")[2].replace("jpg", "jpeg")
    return f"data:image/{kind};base64,{base64.b64encode(picture.render()).decode()}"
