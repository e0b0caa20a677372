"""What a rule works on: the state, the catalogue, the dice, the time, and the events so far."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from typing import Any, ClassVar, Generic, TypeVar

from rules.audience import Audience
from rules.bounds import Scene
from rules.dice import Roll, ThrownDice
from rules.state import FIRST_SECRET_ID, SecretIds, State
from rules.tagged import Tagged
from rules.value import Stored

C = TypeVar("C")
T = TypeVar("T")

HOUR = 3600
DAY = 24 * HOUR


class Event(Tagged, tag="Event"):
    """Something that happened. It names people and things by id, and holds no text of a player's."""

    # Whether it is part of the story. By default, a game's own events are, and any with dice.
    in_chronicle: ClassVar[bool | None] = None
    # Its first line is the title of a new chapter of the chronicle.
    opens_chapter: ClassVar[bool] = False


class RecordedEvent(Stored):
    """An event with its dice. `words` is a player's free text, which is stored apart so it can be erased."""

    event: Event
    rolls: tuple[Roll, ...] = ()
    audience: Audience = None
    scene: Scene | None = None
    words: str = ""
    # In the log but not posted, because a later event sums it up.
    aside: bool = False


AfterAnswer = Callable[["Play[Any]", Tagged], None]


def do_nothing(play: "Play[Any]", answered: Tagged) -> None:
    """Do nothing after an answer. This is the `after_answer` of a game in which nothing waits for one."""


def drawn_rolls(events: Iterable[RecordedEvent]) -> tuple[Roll, ...]:
    """Return the rolls that these events drew afresh, to pass to `ThrownDice.replaying`."""
    return tuple(roll for each in events for roll in each.rolls if not roll.kept)


class Play(State, Generic[C]):
    """A fork of the state, on which one request is played out. `now` is in seconds since 1970.

    A scene is a battle, a turn or anything else with a thread and a status post of its own.
    """

    def __init__(
        self, origin: State, catalogue: C, now: int, dice: ThrownDice, hidden_dice: ThrownDice | None = None
    ) -> None:
        super().__init__(origin)
        self.catalogue = catalogue
        self.now = now
        self.dice = dice
        self.hidden_dice = hidden_dice or dice
        self.audience: Audience = None
        self.scene: str | None = None
        self._events: list[RecordedEvent] = []
        self._new_scenes: list[str] = []
        self._changed_scenes: set[str] = set()
        self._undo_barrier = False
        # Lets a game go on with whatever waited for a question, from above the rule that asked it.
        self.after_answer: AfterAnswer = origin.after_answer if isinstance(origin, Play) else do_nothing

    @property
    def events(self) -> Sequence[RecordedEvent]:
        return self._events

    @property
    def new_scenes(self) -> Sequence[str]:
        return self._new_scenes

    @property
    def changed_scenes(self) -> set[str]:
        """The scenes whose existing status posts need drawing again."""
        return self._changed_scenes.difference(self._new_scenes)

    @property
    def undo_barrier(self) -> bool:
        return self._undo_barrier

    def emit(self, event: Event, *, rolls: tuple[Roll, ...] = (), words: str = "") -> None:
        """Record an event, with `rolls` and every die that has been thrown since the last one."""
        self._events.append(RecordedEvent(event, rolls + self.dice.take(), self.audience, self.scene, words))

    def post_only(self, wanted: Callable[[RecordedEvent], bool], *, since: int) -> None:
        """Post only the wanted events from the index `since` on. The others stay in the log."""
        self._events[since:] = [replace(each, aside=not wanted(each)) for each in self._events[since:]]

    @contextmanager
    def unposted(self) -> Iterator[None]:
        """Leave the events of a block to the log."""
        first = len(self._events)
        yield
        self.post_only(lambda _: False, since=first)

    def replace_event(self, at: int, recorded: RecordedEvent) -> None:
        self._events[at] = recorded

    def insert_event(self, at: int, recorded: RecordedEvent) -> None:
        self._events.insert(at, recorded)

    def move_last_event(self, to: int) -> None:
        self._events.insert(to, self._events.pop())

    def retract(self, kind: type[Event]) -> None:
        """Remove every event of a kind, from the log too."""
        self._events[:] = [each for each in self._events if not isinstance(each.event, kind)]

    def open_scenes(self, *scenes: str) -> None:
        self._new_scenes += scenes

    def leave_unposted(self, scene: str | None) -> None:
        """Keep a scene that this request opened to the log, with no thread or status post."""
        self._events[:] = [
            replace(each, aside=True) if each.scene == scene else each for each in self._events
        ]
        self._new_scenes[:] = [each for each in self._new_scenes if each != scene]
        self.mark_unchanged(scene)

    def mark_changed(self, *scenes: str | None) -> None:
        self._changed_scenes.update(filter(None, scenes))

    def mark_unchanged(self, *scenes: str | None) -> None:
        self._changed_scenes.difference_update(scenes)

    def bar_undo(self) -> None:
        """Stop anything before this request from being undone, as a change of phase does."""
        self._undo_barrier = True

    def new_secret_id(self) -> int:
        """Return an id that leaves no gap among the public ones, which anyone can read in a button.

        These rise with the time, so that the gap between two of them counts nobody else's secrets.
        """
        used = self.find(SecretIds, FIRST_SECRET_ID)
        id = max((used.last if used else FIRST_SECRET_ID) + 1, FIRST_SECRET_ID + self.now // 4)
        self.put(SecretIds(FIRST_SECRET_ID, id))
        return id

    def pick(self, options: Sequence[T], label: str) -> T:
        """Roll for one of some options. With only one, nothing is rolled."""
        return options[self.dice.die(label, sides=len(options)) - 1 if len(options) > 1 else 0]

    def renew_dice(self) -> None:
        """Ask for the dice's current secret to be revealed, and a new one started."""

    @contextmanager
    def privately(self, *audience: int) -> Iterator[None]:
        """Keep the events and dice of a block to these members and teams, and the GM."""
        outside = self.dice, self.audience
        self.dice, self.audience = self.hidden_dice, audience
        try:
            yield
        finally:
            self.dice, self.audience = outside

    def among(self, audience: Audience) -> AbstractContextManager[None]:
        """Keep the events and dice of a block to `audience`. With None they are public."""
        return nullcontext() if audience is None else self.privately(*audience)

    @contextmanager
    def within(self, scene: str | None, *, new: bool = False) -> Iterator[None]:
        """Set the events of a block in a scene, whose status post is then brought up to date."""
        outside, self.scene = self.scene, scene
        if scene and new:
            self.open_scenes(scene)
        else:
            self.mark_changed(scene)
        try:
            yield
        finally:
            self.scene = outside
