"""From events to posts. Each feature's views register how its events, replies and scenes read."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import singledispatch
from itertools import groupby

from bot.requests import Action
from bot.store.posts import Post
from bot.store.store import Draft
from bot.store.visit import Place, Visit
from bot.ui import reaching, reminding, text
from bot.ui.messages import MESSAGE_LIMIT, Message, components, lines
from rules.audience import Member
from rules.choices import Question
from rules.dice import Roll
from rules.errors import Refusal
from rules.play import Event, Told
from rules.value import Value

# Room for the marker that ends each post.
POST_LIMIT = MESSAGE_LIMIT - 40


class Voice:
    """What a view needs to word one event, whether it is `live` or read back from the journal."""

    def __init__(self, visit: Visit, told: Told, author: int | None, *, live: bool) -> None:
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
        return text.escape(self.visit.named(id) or "(undone)")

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


def render(visit: Visit, told: Told, author: int | None, *, live: bool) -> Message:
    voice = Voice(visit, told, author, live=live)
    said = tell(told.event, voice)
    message = Message(said) if isinstance(said, str) else said
    if not told.rolls or voice.dice_shown:
        return message
    first, _, rest = message.text.partition("\n")
    return replace(message, text=lines(first, dice_line(told.rolls), rest))


def recount(visit: Visit, told: Iterable[Told], author: int | None) -> str:
    """Word the events of a past entry that this visit's caller may see."""
    return lines(render(visit, each, author, live=False).text for each in told if visit.sees(each.audience))


def _messages(visit: Visit, told: Iterable[Told]) -> Iterator[Message]:
    """Run events together. Buttons and pictures end a message, so that they stay under their text."""
    author = visit.member.id if visit.member else None
    so_far: list[str] = []
    for each in (each for each in told if not each.aside):
        message = render(visit, each, author, live=True)
        so_far.append(message.text)
        if message.controls or message.upload:
            yield replace(message, text=lines(so_far))
            so_far = []
    if any(so_far):
        yield Message(lines(so_far))


def private_reply(action: Action, visit: Visit) -> Message | None:
    """Give what only the caller is told: her secret events, and the action's panel."""
    secrets = (each for each in visit.told if each.audience is not None and visit.sees(each.audience))
    parts = [*_messages(visit, secrets), *filter(None, [reply(action, visit)])]
    return replace(parts[-1], text=lines(part.text for part in parts)) if parts else None


def draft(visit: Visit, *, quiet: bool = False) -> Draft:
    """Lay out a visit's public events as posts, claim a place for each new scene, and set reminders."""
    reminding.arm(visit)
    campaign = visit.campaign
    posts: list[Post] = []

    def lane_of(scene: str | None) -> str:
        return scene if scene and campaign.channel else visit.lane

    def add(lane: str, message: Message, *, board_of: str | None = None) -> None:
        pieces = [fit_board(message.text)] if board_of else text.split(message.text, POST_LIMIT)
        for left, piece in enumerate(pieces, start=1 - len(pieces)):
            marker = f"entry {campaign.public_entries + 1}" + (f".{len(posts) + 1}" if posts else "")
            rows = [] if left else components(campaign.id, message.controls)
            upload = None if left else message.upload
            entry = None if board_of else campaign.public_entries + 1
            posts.append(Post(lane, piece, text.small(marker), rows, board_of, upload, entry))

    for scene in visit.opened:
        status = board(as_seen_by_all(visit), scene)
        visit.places.append(Place(scene, title=status.title))
        add(lane_of(scene), status.message, board_of=scene)
    visit.stirred -= set(visit.opened)
    public = (each for each in visit.told if each.audience is None and not quiet)
    for where, told in groupby(public, lambda each: lane_of(each.scene)):
        for message in _messages(visit, told):
            add(where, message)
    posts = reaching.reroute(visit, posts)
    first = next((post for post in posts if post.lane == visit.lane), None)
    # Discord shows everyone a command, with its options, above a public reply to it.
    secret = any(each.audience is not None and visit.sees(each.audience) for each in visit.told)
    return Draft(posts, first if first and visit.present and not secret and not first.board else None)


def fit_board(status: str) -> str:
    """A status post is one message, so a long one ends by pointing at its own Details button."""
    first, *rest = text.split(status, POST_LIMIT - 40)
    return lines(first, text.small("Press Details for the rest.")) if rest else first


def as_seen_by_all(visit: Visit) -> Visit:
    """Give the same campaign with no caller, for what is drawn in public."""
    return Visit(
        visit.campaign, visit, visit.catalogue, visit.now, replace(visit.caller, user=None), visit.lane
    )
