"""Renders events, questions, replies and status posts. Features add their views with `case_of`."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import singledispatch
from itertools import dropwhile, islice, takewhile
from typing import Generic, TypeVar

from bot.core.requests import Action
from bot.runtime.threads import give_way
from bot.store.context import C, CampaignContext
from bot.store.posts import Card
from bot.ui import cards, text
from bot.ui.dice_text import dice_line, dice_rows
from bot.ui.messages import Message, as_message, lines
from rules import former_names
from rules.audience import Member
from rules.choices import Question
from rules.errors import Refusal
from rules.play import Event, RecordedEvent
from rules.references import player_of
from rules.value import Value

E = TypeVar("E", bound=Event)


class RenderContext(Generic[C]):
    """What a view needs to render one event, whether it is `live` or read back from the journal.

    Given the `seq` of the event's entry, it uses the names of that time.
    """

    def __init__(
        self,
        ctx: CampaignContext[C],
        recorded: RecordedEvent,
        author: int | None,
        *,
        live: bool,
        seq: int | None = None,
    ) -> None:
        self.seq = seq
        self.ctx = ctx
        self.recorded = recorded
        self.live = live
        self.dice_shown = False
        self._author = author
        self._named: dict[int, str] = {}

    @property
    def author(self) -> str:
        return "The clock" if self._author is None else self.member(self._author)

    @property
    def words(self) -> str:
        return text.escape(self.recorded.words)

    def name(self, id: int) -> str:
        self._named[id] = text.escape(former_names.name_after(self.ctx, id, self.seq) or "(undone)")
        return self._named[id]

    def message(self) -> Message:
        """Render the event, without its dice."""
        return as_message(render_event(self.recorded.event, self))

    def card(self, about: int | None, *details: str) -> Card:
        """Return a card in a gang's or a character's colour. `details` are plain text for its byline."""
        card = cards.card_of(self.ctx, self.ctx.record(about or 0), self.recorded.scene) or Card()
        return replace(card, byline=cards.DOT.join(filter(None, (card.byline, *details))))

    def following(self) -> Iterator[RecordedEvent]:
        """Yield the later events of a live request that are to be posted to the same audience."""
        later = islice(dropwhile(lambda each: each is not self.recorded, self.ctx.events), 1, None)
        return (each for each in later if each.audience == self.recorded.audience and not each.aside)

    def run_of(self, kind: type[E]) -> tuple[list[E], list[RecordedEvent]]:
        """Return the run of events of this kind that starts here, and its later records for `covers`.

        A post sums up a run in one line, and leaves its dice to the log, where each event stands alone.
        """
        later = self.following() if self.live else ()
        rest = list(takewhile(lambda each: isinstance(each.event, kind), later))
        self.dice_shown = self.dice_shown or bool(rest)
        return [each.event for each in (self.recorded, *rest) if isinstance(each.event, kind)], rest

    def subject(self, line: str) -> int | None:
        """Return whom a line is about: the one whose name opens it, or else the only one that it names."""
        named = [id for id, name in self._named.items() if name in line]
        opening = [id for id in named if line.lstrip("#* ").startswith(self._named[id])]
        if opening:
            return max(opening, key=lambda id: len(self._named[id]))
        return named[0] if len(named) == 1 else None

    def name_before(self, id: int) -> str:
        """Return a name as it was just before this entry, if that is known."""
        seq = self.ctx.campaign.entries + 1 if self.live else self.seq
        return text.escape(former_names.name_after(self.ctx, id, seq and seq - 1) or "(undone)")

    def names(self, ids: Iterable[int]) -> str:
        return text.listing(map(self.name, ids))

    def member(self, id: int) -> str:
        return mention_of(self.ctx, id)

    def ping(self, id: int | None) -> str:
        """Ping a member, or with no id the GMs. In the log it is only a mention."""
        return mention_of(self.ctx, id, text.ping if self.live else text.mention)

    def ping_players_of(self, characters: Iterable[int]) -> str:
        """Ping the players of these characters. The log leaves them out, since they may have changed."""
        records = filter(None, map(self.ctx.record, characters)) if self.live else ()
        return " ".join(map(self.ping, filter(None, dict.fromkeys(map(player_of, records)))))


def mention_of(ctx: CampaignContext, id: int | None, form: Callable[[int], str] = text.mention) -> str:
    """Mention a member, or with no id every GM."""
    members = [each for each in ctx.all(Member) if each.gm] if id is None else [ctx.get(Member, id)]
    return " ".join("a bot" if member.bot else form(member.user) for member in members)


class StatusPost(Value):
    """A scene's status post, and the title of its thread."""

    title: str
    message: Message


# By kind of scene. Filled when the bot is wired.
STATUS_POSTS: dict[str, Callable[[CampaignContext, int], StatusPost]] = {}


@singledispatch
def render_event(event: Event, view: RenderContext) -> str | Message:
    """Render an event. Its dice go under its first line, unless the view shows them itself."""
    raise NotImplementedError(event)


@singledispatch
def render_question(question: Question, view: RenderContext) -> str | Message:
    """Render a pending choice. Its owner's ping, its options and its deadline are added to this."""
    raise NotImplementedError(question)


@singledispatch
def render_reply(action: Action, ctx: CampaignContext) -> Message | None:
    """Return the private panel that follows an action, if it has one."""
    return None


@singledispatch
def looks_back(event: Event, ctx: CampaignContext) -> bool:
    """Whether an event's post needs the earlier events of its scene, in `ctx.recalled`."""
    return False


def is_scene(key: str) -> bool:
    return key.partition(":")[0] in STATUS_POSTS


def status_post_for(ctx: CampaignContext, scene: str) -> StatusPost:
    kind, id = scene.split(":")
    try:
        found = STATUS_POSTS[kind](ctx, int(id))
    except Refusal:
        return StatusPost("Undone", Message("The GM has undone this."))
    return StatusPost(text.clip(found.title, 100), replace(found.message, card=found.message.card or Card()))


def render(
    ctx: CampaignContext, recorded: RecordedEvent, author: int | None, *, live: bool, seq: int | None = None
) -> Message:
    give_way()
    view = RenderContext(ctx, recorded, author, live=live, seq=seq)
    message = view.message()
    if live and not (message.card and message.card.colour):
        about, card = view.card(view.subject(cards.lead(message.text))), message.card or Card()
        card = replace(card, colour=about.colour, byline=card.byline or about.byline, portrait=about.portrait)
        message = replace(message, card=card)
    if not recorded.rolls or view.dice_shown:
        return message
    dice = dice_rows(recorded.rolls) if live else dice_line(recorded.rolls)
    first, _, rest = message.text.partition("\n")
    return replace(message, text=lines(first, dice, rest))


def render_entry(
    ctx: CampaignContext, events: Iterable[RecordedEvent], author: int | None, seq: int | None = None
) -> str:
    """Render the events of a past entry that the caller may see."""
    seen = (each for each in events if ctx.sees(each.audience))
    return lines(render(ctx, each, author, live=False, seq=seq).text for each in seen)


def as_seen_by_all(ctx: CampaignContext) -> CampaignContext:
    """Return the same campaign with no caller, for what is drawn in public."""
    return ctx.fork(replace(ctx.caller, user=None))
