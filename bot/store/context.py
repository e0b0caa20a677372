"""One request's view of a campaign: a `Play` that knows who is calling, and from where."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from typing_extensions import TypeVar

from bot.runtime.threads import give_way
from bot.store import seals
from bot.store.posts import Post
from rules.audience import Audience, Member, Viewer
from rules.dice import KeyedDice, Roll
from rules.errors import Refusal
from rules.party.sheets import has_character
from rules.play import Event, Play, RecordedEvent
from rules.state import Record, State
from rules.value import Value

# The type of the game's catalogue. Code that serves every game leaves it out.
C = TypeVar("C", default=Any)
E = TypeVar("E", bound=Event)

HOME, THREAD, DIRECT = "home", "thread:", "direct:"


def thread_lane(channel: int) -> str:
    """Name the lane of a thread that the bot didn't open. A lane is a queue of posts for one place."""
    return f"{THREAD}{channel}"


def direct_lane(user: int) -> str:
    """Name the lane of a user's direct messages."""
    return f"{DIRECT}{user}"


class Campaign(Value):
    """A row of `campaigns`. Every change adds an entry, so `entries` is also its revision."""

    id: int
    guild: int
    name: str
    system: str
    channel: int | None
    ended: bool = False
    entries: int = 0
    public_entries: int = 0
    next_id: int = 1
    draws: int = 0
    hidden_draws: int = 0


class Caller(Value):
    """Where a request comes from. A button also names its campaign, and the clock names nothing else."""

    cause: str = ""
    user: int | None = None
    guild: int | None = None
    channel: int | None = None
    parent: int | None = None
    campaign: int | None = None
    # What Discord lets her do here.
    manages_threads: bool = False
    manages_server: bool = False
    # Whether it lets the bot manage webhooks here.
    allows_personas: bool = False
    # Set only in a thread that the bot opened.
    thread_title: str | None = None


class Place(Value):
    """A channel that a campaign lays claim to, or a thread that the bot is to open."""

    key: str
    channel: int | None = None
    title: str | None = None


class CampaignContext(Play[C]):
    def __init__(
        self, campaign: Campaign, state: State, catalogue: C, now: int, caller: Caller, lane: str
    ) -> None:
        self.streams = {
            seal: KeyedDice(bytes.fromhex(seal.secret), caller.cause, counter)
            for hidden, counter in ((False, campaign.draws), (True, campaign.hidden_draws))
            if (seal := seals.live(state, hidden=hidden))
        }
        # Before the first secret and after the last, nothing rolls.
        public, hidden = self.streams.values() or [KeyedDice(b"", "", 0)] * 2
        super().__init__(state, catalogue, now, public, hidden)
        self.campaign = campaign
        self.caller = caller
        self.lane = lane
        self._may_reply = caller.user is not None
        self._places: list[Place] = []
        self._queued_posts: list[Post] = []
        self._undoes: int | None = None
        self._undoable = True
        self._scopes: set[int] = set()
        # By scene, the events of its earlier public entries, if one of this request's views needs them.
        self.recalled: dict[str, list[RecordedEvent]] = {}

    @property
    def may_reply(self) -> bool:
        """Whether a post for the caller's lane can be sent as the reply to her command."""
        return self._may_reply

    @property
    def places(self) -> Sequence[Place]:
        return self._places

    @property
    def queued_posts(self) -> Sequence[Post]:
        return self._queued_posts

    @property
    def undoes(self) -> int | None:
        return self._undoes

    @property
    def undoable(self) -> bool:
        return self._undoable

    @property
    def scopes(self) -> frozenset[int]:
        return frozenset(self._scopes)

    @property
    def member(self) -> Member | None:
        """The caller, if she has taken part before."""
        return self.first_under(Member, self.caller.user)

    @property
    def me(self) -> Member:
        assert self.caller.user is not None
        return self.enrol(self.caller.user)

    @property
    def is_gm(self) -> bool:
        return (member := self.member) is not None and member.gm

    @property
    def viewer(self) -> Viewer:
        return self.viewer_of(self.member)

    def viewer_of(self, member: Member | None) -> Viewer:
        if member is None or not member.gm:
            return Viewer.of(member)
        return Viewer.of(member, has_character=has_character(self, member.id))

    def fork(self, caller: Caller | None = None) -> "CampaignContext[C]":
        """Return a copy whose changes are thrown away."""
        return CampaignContext(
            self.campaign, self, self.catalogue, self.now, caller or self.caller, self.lane
        )

    def change_campaign(self, **columns: Any) -> None:
        self.campaign = replace(self.campaign, **columns)

    def forbid_public_reply(self) -> None:
        self._may_reply = False

    def post_in(self, lane: str) -> None:
        self.lane = lane

    def claim_places(self, *places: Place) -> None:
        self._places += places

    def queue_post(self, post: Post) -> None:
        """Send a post that tells of no event."""
        self._queued_posts.append(post)

    def make_irreversible(self) -> None:
        self._undoable = False

    def mark_as_undo_of(self, seq: int) -> None:
        self._undoes, self._undoable = seq, False

    def add_to_history_of(self, scope: int) -> None:
        """Count this entry in a gang's or a battle's history, even if it changes nothing there."""
        self._scopes.add(scope)

    def sees(self, audience: Audience) -> bool:
        return audience is None or self.viewer.sees(audience)

    def emit(self, event: Event, *, rolls: tuple[Roll, ...] = (), words: str = "") -> None:
        give_way()
        super().emit(event, rolls=rolls, words=words)

    def renew_dice(self) -> None:
        seals.retire(self, hidden=False)
        seals.start(self, hidden=False)

    def enrol(self, user: int) -> Member:
        return self.first_under(Member, user) or self.put(Member(self.new_id(), user))

    def require_gm(self) -> None:
        if not self.is_gm:
            raise Refusal(f"Only a GM of {self.campaign.name} can do that.")

    def emitted(self, kind: type[E]) -> list[E]:
        """Return this request's events of one kind, oldest first."""
        return [each.event for each in self.events if isinstance(each.event, kind)]

    def last(self, kind: type[E]) -> E:
        return self.emitted(kind)[-1]


def checksum_of(*records: Record) -> int:
    """Return a checksum of the records that a button was drawn from.

    Posted buttons hold it, so a field that is added to such a record needs `repr=False`.
    """
    return zlib.crc32(repr(records).encode())
