"""Laying out a request's events as a private reply and as posts for the outbox. This changes nothing."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from bot.core.requests import Action
from bot.store.context import CampaignContext, Place, thread_lane
from bot.store.posts import Post
from bot.store.seals import Sealed, Unsealed
from bot.store.store import Draft
from bot.ui import cards, notifications, text
from bot.ui.messages import BUTTON_LIMIT, MESSAGE_LIMIT, Button, Message, components, lines
from bot.ui.rendering import as_seen_by_all, render, render_reply, status_post_for
from rules.play import RecordedEvent

# Room for the marker that ends each post.
POST_LIMIT = MESSAGE_LIMIT - 40
_SEE_DETAILS = text.small("Press Details for the rest.")


def _groups(ctx: CampaignContext, events: Iterable[RecordedEvent]) -> list[list[Message]]:
    """Group events by message. Buttons and pictures end one, so that they stay under their text."""
    author = ctx.member.id if ctx.member else None
    groups: list[list[Message]] = []
    covered: set[int] = set()
    for each in (each for each in events if not each.aside and id(each) not in covered):
        message = render(ctx, each, author, live=True)
        covered.update(map(id, message.covers))
        last = groups[-1][-1] if groups else None
        if last is None or last.persona or message.persona or message.opens:
            groups.append([message])
        elif not (last.controls or last.upload):
            groups[-1].append(message)
        elif _is_only_more_buttons(message, last):
            groups[-1][-1] = replace(last, controls=[*last.controls, *message.controls])
        elif _has_content(message):
            groups.append([message])
        else:
            # A footer by itself joins the message before, ahead of its buttons.
            groups[-1].insert(-1, message)
    return groups


def _is_only_more_buttons(message: Message, last: Message) -> bool:
    """Whether a message has buttons alone, which fit on the one before. Its own post would have no words."""
    if not message.controls or message.upload or cards.as_text(message.text, message.card):
        return False
    both = [*last.controls, *message.controls]
    return len(both) <= BUTTON_LIMIT and all(isinstance(each, Button) for each in both)


def _has_content(message: Message) -> bool:
    return bool(message.text or message.controls or message.upload)


def _messages(ctx: CampaignContext, events: Iterable[RecordedEvent]) -> Iterator[Message]:
    for parts in _groups(ctx, events):
        if parts[0].persona:
            yield parts[0]
        elif _has_content(message := cards.join(parts)):
            yield message


def _seals_last(events: Iterable[RecordedEvent]) -> list[RecordedEvent]:
    """Move dice seals to the end, where they are the last post's footer and not a post of their own."""
    seals: list[RecordedEvent] = []
    others: list[RecordedEvent] = []
    for each in (each for each in events if not each.aside):
        (seals if isinstance(each.event, Sealed | Unsealed) else others).append(each)
    return others + [replace(each, scene=others[-1].scene) for each in seals] if others else seals


def _secrets(ctx: CampaignContext) -> list[RecordedEvent]:
    return [each for each in ctx.events if each.audience is not None and ctx.sees(each.audience)]


def private_reply(action: Action, ctx: CampaignContext) -> Message | None:
    """Return what only the caller sees: her secret events, and the action's panel."""
    parts = [*_messages(ctx, _secrets(ctx)), *filter(None, [render_reply(action, ctx)])]
    if not parts:
        return None
    return replace(parts[-1], text=lines(part.text for part in parts), card=cards.panel_card(parts[-1]))


def draft(ctx: CampaignContext, *, quiet: bool = False) -> Draft:
    """Lay out the public events as posts, with a place for each new scene."""
    campaign = ctx.campaign
    entry = campaign.public_entries + 1
    posts: list[Post] = []
    places: list[Place] = []

    def lane_of(scene: str | None) -> str:
        return scene if scene and campaign.channel else ctx.lane

    def add(lane: str, message: Message, *, status_of: str | None = None) -> None:
        room = cards.room_for_text(message.card, POST_LIMIT)
        pieces = [fit_status_post(message.text)] if status_of else text.split(message.text, room)
        if message.persona:
            pieces = [message.text]
        for number, piece in enumerate(pieces, start=1):
            marker = text.small(f"entry {entry}" + (f".{len(posts) + 1}" if posts else ""))
            last = number == len(pieces)
            rows = components(campaign.id, message.controls) if last else []
            upload = message.upload if last else None
            linked_entry = None if status_of else entry
            posts.append(
                Post(
                    lane,
                    piece,
                    marker,
                    rows,
                    status_of,
                    upload,
                    linked_entry,
                    card=message.card,
                    persona=message.persona,
                )
            )

    for scene in ctx.new_scenes:
        status = status_post_for(as_seen_by_all(ctx), scene)
        places.append(Place(scene, title=status.title))
        add(lane_of(scene), status.message, status_of=scene)
    public = (each for each in ctx.events if each.audience is None and not quiet)
    for where, events in groupby(_seals_last(public), lambda each: lane_of(each.scene)):
        for message in _messages(ctx, events):
            add(where, message)
    if any(post.persona for post in posts):
        # An entry is linked to one message, and a post in character is found by that link.
        posts = [post if post.persona else replace(post, entry=None) for post in posts]
    posts = notifications.reroute(ctx, posts)
    first = next((post for post in posts if post.lane == ctx.lane), None)
    # Discord shows everyone a command, with its options, above a public reply to it.
    may_reply = first and not first.board and ctx.may_reply and not _secrets(ctx)
    if first and first.persona and ctx.caller.allows_personas:
        may_reply = False
    return Draft([*posts, *ctx.queued_posts], first if may_reply else None, tuple(places))


def revision(message: Message | None, entry: int, channel: int, old: int) -> Post:
    """Return a post that replaces the in-character message `old`. With no `message`, it deletes it."""
    post = Post(thread_lane(channel), "", text.small(f"entry {entry}"), [], revises=old)
    return replace(post, text=message.text, card=message.card, persona=message.persona) if message else post


def fit_status_post(status: str) -> str:
    """Cut a status post to one message, ending a long one with a pointer to its Details button."""
    first, *rest = text.split(status, POST_LIMIT - len(_SEE_DETAILS) - 1)
    return lines(first, _SEE_DETAILS) if rest else first
