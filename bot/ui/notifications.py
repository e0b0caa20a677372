"""Reaching each player in the way that she has chosen: by a mention, by a DM, or not at all."""

import zlib
from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from bot.store.context import CampaignContext, direct_lane
from bot.store.posts import Post
from bot.ui import text
from rules.audience import Member
from rules.references import Owner
from rules.state import Record

Way = Literal["mention", "dm", "off"]

LONGEST_DM = 1500


class NotificationPreference(Record, tag="Reach"):
    """How a member wants to be notified. With no record, it is by a mention."""

    undoable = False
    parent_field = "member"

    member: Owner
    way: Way


def preference_of(ctx: CampaignContext, member: Member | None) -> Way:
    chosen = ctx.under(NotificationPreference, member.id) if member else []
    return chosen[0].way if chosen else "mention"


def notify_privately(ctx: CampaignContext, members: Iterable[int], news: str) -> None:
    """Send each member a DM, unless she has turned reminders off. `news` must hold no secret itself.

    If Discord refuses the DM she is not mentioned instead, since that would tell the table.
    """
    where = ctx.campaign.channel or ctx.caller.channel
    words = f"**{text.escape(ctx.campaign.name)}**\n{news} See /todo in <#{where}>."
    marker = text.small(f"call {zlib.crc32(ctx.caller.cause.encode()):x}")
    for member in (ctx.get(Member, id) for id in dict.fromkeys(members)):
        reachable = not (member.erased or member.bot) and preference_of(ctx, member) != "off"
        if reachable and member.user != ctx.caller.user:
            ctx.queue_post(Post(direct_lane(member.user), words, marker, []))


def _excerpt_for(post: str, user: int) -> str:
    """Return a post from the line that pings a user, with any heading just above that line."""
    rows = post.split("\n")
    at = next(at for at, row in enumerate(rows) if text.ping(user) in row)
    start = at - 1 if at and rows[at - 1].startswith("#") else at
    return text.split(text.pings("\n".join(rows[start:]))[0], LONGEST_DM)[0]


def _without_ping(post: Post, user: int) -> Post:
    def unping(words: str) -> str:
        return words.replace(text.ping(user), text.mention(user))

    card = post.card
    if card:
        card = replace(card, headline=unping(card.headline), news=tuple(map(unping, card.news)))
    return replace(post, text=unping(post.text), card=card)


def reroute(ctx: CampaignContext, posts: list[Post]) -> list[Post]:
    """Take the ping out of public posts for whoever doesn't want it, and add one DM for whoever wants that.

    A DM only repeats a public post. Nobody gets one for what she has just done herself.
    """
    ways = {ctx.get(Member, each.member).user: each.way for each in ctx.all(NotificationPreference)}
    unpinged = [user for user, way in ways.items() if way != "mention"]
    if not unpinged:
        return posts
    public: list[Post] = []
    direct: dict[int, Post] = {}
    for post in posts:
        for user in (each for each in text.pings(post.text)[1] if each in unpinged):
            if ways[user] == "dm" and user != ctx.caller.user:
                words = f"**{text.escape(ctx.campaign.name)}**\n{_excerpt_for(post.text, user)}"
                direct[user] = Post(post.lane, words, post.marker, [], to=user)
            post = _without_ping(post, user)
        public.append(post)
    return [*public, *direct.values()]
