"""From events to words. Each feature's views register how its events, replies and scenes read."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import singledispatch

from bot.requests import Action
from bot.store.visit import Visit
from bot.threads import give_way
from bot.ui import text
from bot.ui.messages import Message, lines
from rules import former_names
from rules.audience import Member
from rules.choices import Question
from rules.dice import Roll
from rules.errors import Refusal
from rules.play import Event, Told
from rules.value import Value


class Voice:
    """What a view needs to word one event, whether it is `live` or read back from the journal.

    Given the `seq` of the event's entry, it uses the names of that time.
    """

    def __init__(
        self, visit: Visit, told: Told, author: int | None, *, live: bool, seq: int | None = None
    ) -> None:
        self.seq = seq
        self.visit = visit
        self.told = told
        self.live = live
        self.dice_shown = False
        self._author = author

    @property
    def author(self) -> str:
        return "The clock" if self._author is None else self.member(self._author)

    @property
    def words(self) -> str:
        return text.escape(self.told.words)

    def name(self, id: int) -> str:
        return text.escape(former_names.name_after(self.visit, id, self.seq) or "(undone)")

    def name_before(self, id: int) -> str:
        """Return a name as it was just before this entry, if that is known."""
        seq = self.visit.campaign.entries + 1 if self.live else self.seq
        return text.escape(former_names.name_after(self.visit, id, seq and seq - 1) or "(undone)")

    def names(self, ids: Iterable[int]) -> str:
        return text.listing(map(self.name, ids))

    def member(self, id: int) -> str:
        return text.mention(self.visit.get(Member, id).user)

    def call(self, id: int | None) -> str:
        """Ping a member, or else the GMs."""
        return call(self.visit, id, text.ping if self.live else text.mention)


def call(visit: Visit, id: int | None, form: Callable[[int], str] = text.mention) -> str:
    members = [each for each in visit.all(Member) if each.gm] if id is None else [visit.get(Member, id)]
    return " ".join(form(member.user) for member in members)


class Board(Value):
    """A scene's status post, and the title of its thread."""

    title: str
    message: Message


# By the first half of a scene's key, such as "battle" in "battle:12".
BOARDS: dict[str, Callable[[Visit, int], Board]] = {}


@singledispatch
def tell(event: Event, voice: Voice) -> str | Message:
    """Word an event. Its dice go under its first line, unless the view shows them itself."""
    raise NotImplementedError(event)


@singledispatch
def pose(question: Question, voice: Voice) -> str | Message:
    """Word a pending choice. Its owner's ping, its options and its deadline are added to this."""
    raise NotImplementedError(question)


@singledispatch
def reply(action: Action, visit: Visit) -> Message | None:
    """Give the private panel that follows an action, if it has one."""
    return None


def board(visit: Visit, scene: str) -> Board:
    kind, id = scene.split(":")
    try:
        found = BOARDS[kind](visit, int(id))
    except Refusal:
        return Board("Undone", Message("The GM has undone this."))
    return Board(text.clip(found.title, 100), found.message)


def dice_line(rolls: Iterable[Roll]) -> str:
    return text.small(" · ".join(map(_roll, rolls)))


def _roll(roll: Roll) -> str:
    notes = [roll.why, "kept" * roll.kept, f"D{roll.sides}" * (roll.sides != 6)]
    note = ", ".join(filter(None, notes))
    return f"{roll.label} **{', '.join(map(str, roll.faces))}**" + (f" ({note})" if note else "")


def render(visit: Visit, told: Told, author: int | None, *, live: bool, seq: int | None = None) -> Message:
    give_way()
    voice = Voice(visit, told, author, live=live, seq=seq)
    said = tell(told.event, voice)
    message = Message(said) if isinstance(said, str) else said
    if not told.rolls or voice.dice_shown:
        return message
    first, _, rest = message.text.partition("\n")
    return replace(message, text=lines(first, dice_line(told.rolls), rest))


def recount(visit: Visit, told: Iterable[Told], author: int | None, seq: int | None = None) -> str:
    """Word the events of a past entry that this visit's caller may see."""
    seen = (each for each in told if visit.sees(each.audience))
    return lines(render(visit, each, author, live=False, seq=seq).text for each in seen)


def as_seen_by_all(visit: Visit) -> Visit:
    """Give the same campaign with no caller, for what is drawn in public."""
    return visit.fork(replace(visit.caller, user=None))
