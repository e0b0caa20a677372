"""Picking the few lines of a stretch of the journal that matter most to one reader."""

from collections.abc import Iterable, Iterator

from bot.delivery.clock import Rang
from bot.store.history import Entry
from bot.store.visit import Visit
from bot.ui.headlines import brief
from bot.ui.telling import Voice, tell
from rules.play import Told
from rules.value import Value

ORDINARY, MINE, MILESTONE = range(3)


class News(Value):
    seq: int
    number: int | None
    scene: str | None
    text: str
    weight: int


class _Listener(Voice):
    """Notes whom a view names, and whether it calls on someone to act."""

    def __init__(self, visit: Visit, told: Told, author: int | None) -> None:
        super().__init__(visit, told, author, live=False)
        self.named: set[int] = set()
        self.calls = False

    def name(self, id: int) -> str:
        self.named.add(id)
        return super().name(id)

    def call(self, id: int | None) -> str:
        self.calls = True
        return super().call(id)


def _lines(visit: Visit, entry: Entry, own: set[int]) -> Iterator[News]:
    """A heading marks a milestone. Old calls to act are no news: what still waits is in /todo."""
    seen = (each for each in entry.told if visit.sees(each.audience) and not isinstance(each.event, Rang))
    for told in seen:
        voice = _Listener(visit, told, entry.member)
        said = tell(told.event, voice)
        text = said if isinstance(said, str) else said.text
        weight = MILESTONE if text.startswith("#") else MINE if voice.named & own else ORDINARY
        wanted = weight == MILESTONE or not (voice.calls or (told.aside and weight == ORDINARY))
        if wanted and (line := brief(text)):
            yield News(entry.seq, entry.number if told.audience is None else None, told.scene, line, weight)


def gather(visit: Visit, entries: Iterable[Entry], own: set[int]) -> list[News]:
    """Give each entry's milestones, and its first line about the reader or else its very first."""
    found: list[News] = []
    for entry in (each for each in entries if not each.undone):
        every = list(_lines(visit, entry, own))
        milestones = [each for each in every if each.weight == MILESTONE]
        mine = next((each for each in every if each.weight == MINE), None)
        found += [each for each in every if each is mine or each in milestones] or every[:1]
    return found


def best(news: list[News], most: int) -> list[News]:
    """Keep the weightiest and then the latest, in the order that they happened."""
    kept = sorted(range(len(news)), key=lambda at: (news[at].weight, at))[-most:]
    return [news[at] for at in sorted(kept)]
