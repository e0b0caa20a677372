"""A line of speech, by itself or with another action, and the portrait that goes beside it."""

from collections.abc import Callable
from dataclasses import replace

from bot.requests import Action
from bot.store.history import History
from bot.store.visit import Visit
from bot.systems import require_system
from bot.table.speech.pictures import shrunk
from rules import names
from rules.errors import Refusal
from rules.play import Event
from rules.portraits import Portrait, portrait_of
from rules.state import Record
from rules.value import Value


class Voices(Value):
    """Who a caller can speak as in one game: the one that is meant, and the names of them all."""

    find: Callable[[Visit, str | None], Record]
    names: Callable[[Visit], list[str]]


# By system.
VOICES: dict[str, Voices] = {}


class Spoke(Event):
    speaker: int


class PortraitChanged(Event):
    subject: int


def speaker(visit: Visit, name: str | None) -> Record:
    return VOICES[visit.campaign.system].find(visit, name)


def _speak(visit: Visit, who: Record, words: str) -> None:
    said = "\n".join(map(names.tidy, words.splitlines())).strip()
    if not said:
        raise Refusal("There is nothing to say there. Type some words.")
    visit.tell(Spoke(who.id), words=said)


class Say(Action):
    speaker: int | str | None
    words: str = ""

    def run(self, visit: Visit) -> None:
        name = (visit.named(self.speaker) or "?") if isinstance(self.speaker, int) else self.speaker
        _speak(visit, speaker(visit, name), self.words)


class Saying(Action):
    """The words go just ahead of the action's result, and only if the action goes through."""

    action: Action
    words: str
    speaker: str | None

    async def perform(self, visit: Visit, history: History) -> None:
        require_system(visit.campaign.system, self.action)
        _speak(visit, speaker(visit, self.speaker), self.words)
        at = len(visit.told) - 1
        await self.action.perform(visit, history)
        visit.told[at] = replace(visit.told[at], scene=visit.told[-1].scene)


def saying(action: Action, words: str | None, speaker: str | None = None) -> Action:
    return Saying(action, words, speaker) if words and words.strip() else action


class SetPortrait(Action):
    """With no picture, it takes the old one away."""

    heavy = True

    subject: str | None
    picture: bytes | None = None

    def run(self, visit: Visit) -> None:
        subject = speaker(visit, self.subject)
        if old := portrait_of(visit, subject.id):
            visit.drop(old)
        elif self.picture is None:
            raise Refusal("There is no portrait to take away. Attach a picture to set one.")
        if self.picture is not None:
            visit.put(Portrait(visit.new_id(), subject.id, subject.scope, shrunk(self.picture)))
        visit.tell(PortraitChanged(subject.id))
