"""Reaching each player in the way that she has chosen: by a mention, by a DM, or not at all."""

from dataclasses import replace
from typing import Literal

from bot.store.outbox import Post
from bot.store.visit import Visit
from bot.ui import text
from rules.audience import Member
from rules.state import Record

Way = Literal["mention", "dm", "off"]

LONGEST_DM = 1500


class Reach(Record):
    """How a member wants to be called. With no record, it is by a mention."""

    undoable = False

    member: int
    way: Way

    @property
    def parent(self) -> int:
        return self.member


def way_of(visit: Visit, member: Member | None) -> Way:
    return next((each.way for each in visit.under(Reach, member.id)), "mention") if member else "mention"


def reroute(visit: Visit, posts: list[Post]) -> list[Post]:
    """Take the ping out of public posts for whoever doesn't want it, and add one DM for whoever wants that.

    A DM only repeats a public post. Nobody gets one for what she has just done herself.
    """
    ways = {visit.get(Member, each.member).user: each.way for each in visit.all(Reach)}
    quiet = [user for user, way in ways.items() if way != "mention"]
    if not quiet:
        return posts
    hushed: list[Post] = []
    direct: dict[int, Post] = {}
    for post in posts:
        plain, called = text.pings(post.text)
        for user in (each for each in called if each in quiet):
            post = replace(post, text=post.text.replace(text.ping(user), text.mention(user)))
            if ways[user] == "dm" and user != visit.caller.user:
                words = f"**{text.escape(visit.campaign.name)}**\n{text.split(plain, LONGEST_DM)[-1]}"
                marker = f"{post.marker}, call {called.index(user) + 1}"
                direct[user] = Post(post.lane, words, marker, [], to=user)
        hushed.append(post)
    return [*hushed, *direct.values()]
