"""What becomes of a post that Discord didn't take: it is changed, moved or held, and the GM is told."""

import logging
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import discord

from bot.delivery import payloads
from bot.delivery.answer import FILTERED
from bot.delivery.destinations import UNKNOWN_MESSAGE, Unreadable
from bot.store.context import DIRECT, HOME, direct_lane
from bot.store.outbox import Claim, Outbox
from bot.store.posts import Post
from bot.store.store import Store
from bot.ui import rendering, text
from bot.ui.errors import UNREACHABLE
from rules.audience import Member

log = logging.getLogger(__name__)

BLOCKED = "Discord would not take this post. The game has it all the same: see /log."
DOWN = "Discord is not taking posts just now. Hivepost keeps trying."
LIMITED = "Discord limits how fast Hivepost may post or open threads. It goes on by itself at {time}."
THREADS_FULL = "The server has as many active threads as Discord allows. Close some."
UNREADABLE = "Give Hivepost View Channel and Read Message History, so that it can check for an earlier copy."
HOME_GONE = "The campaign's home was deleted. Run /campaign link with home:True in a new place."
HOME_CLOSED = "Hivepost may not post in the campaign's home. /campaign check says what it lacks."
FAULT = "Hivepost failed to send a post. Its host's log has the cause."

_TITLE_BLOCKED, _TOO_LARGE = 200001, (40005, 50045)
_TOO_MANY_THREADS, _DMS_TOO_FAST = 160006, 40003
_SHORTEST_WAIT, _LONGEST_RETRY, _LONGEST_WAIT = 5, 60, 600


def is_refusal(error: discord.HTTPException) -> bool:
    """Whether Discord heard the call and said no, so that trying it again would not help."""
    return error.status < 500 and error.status != 429


class FailureHandler:
    def __init__(self, store: Store, outbox: Outbox) -> None:
        self._store = store
        self._outbox = outbox

    async def handle(self, claim: Claim, error: Exception) -> None:
        if isinstance(error, discord.RateLimited):
            until = datetime.now(UTC) + timedelta(seconds=error.retry_after)
            trouble = LIMITED.format(time=discord.utils.format_dt(until, "t"))
            await self._outbox.release(claim.id, unsent=True, after=error.retry_after, trouble=trouble)
        elif isinstance(error, Unreadable):
            await self._hold(claim, UNREADABLE)
        elif isinstance(error, discord.HTTPException) and is_refusal(error):
            await self._refused(claim, error)
        elif isinstance(error, UNREACHABLE):
            wait = min(2 ** (claim.attempts - 1), _LONGEST_RETRY)
            await self._outbox.release(claim.id, unsent=False, after=wait, trouble=DOWN)
        elif payloads.has_files(claim.post):
            await self._rewrite(claim, payloads.without_upload(claim.post))
        else:
            await self._hold(claim, FAULT, unsent=False)

    async def _refused(self, claim: Claim, error: discord.HTTPException) -> None:
        post, plain_title = claim.post, claim.lane.replace(":", " #").capitalize()
        if error.code == _DMS_TOO_FAST:
            await self._outbox.release(claim.id, unsent=True, after=_LONGEST_RETRY)
        # The first means that the post did arrive, and a moderator has since deleted it.
        elif error.code == UNKNOWN_MESSAGE or claim.lane.startswith(DIRECT):
            await self._outbox.done(claim.id)
        elif error.code == _TITLE_BLOCKED and claim.title != plain_title:
            await self._outbox.note(claim, title=plain_title)
            await self._outbox.release(claim.id, unsent=True)
        elif error.code in _TOO_LARGE and payloads.has_files(post):
            await self._rewrite(claim, payloads.without_upload(post))
        elif error.code in FILTERED and post.revises:
            await self._outbox.done(claim.id)
        elif error.code in FILTERED and (post.text != BLOCKED or post.components):
            controls = post.components if post.text != BLOCKED else []
            await self._rewrite(
                claim, replace(post, text=BLOCKED, upload=None, card=None, persona=None, components=controls)
            )
        elif error.code == _TOO_MANY_THREADS:
            await self._hold(claim, THREADS_FULL)
        elif error.status == 401:
            await self._hold(claim, FAULT)
        else:
            await self._divert(claim, gone=isinstance(error, discord.NotFound))

    async def _rewrite(self, claim: Claim, post: Post) -> None:
        await self._outbox.rewrite(claim.id, post)
        await self._outbox.release(claim.id, unsent=True)

    async def _divert(self, claim: Claim, *, gone: bool) -> None:
        """Find another place for a lane whose thread is gone or closed to the bot."""
        if gone and claim.title and claim.channel:
            news = "The old thread was deleted, so play goes on in this one."
            await self._outbox.reopen(claim, await self._notice(claim, claim.lane, news))
        elif claim.lane != HOME:
            why = "is gone" if gone else "is locked or closed to Hivepost. /campaign check says what it lacks"
            news = f"The post above was moved here, because its thread {why}."
            await self._outbox.move(claim, await self._notice(claim, HOME, news))
        else:
            await self._hold(claim, HOME_GONE if gone else HOME_CLOSED)
            return
        await self._outbox.release(claim.id, unsent=True)

    async def _hold(self, claim: Claim, trouble: str, *, unsent: bool = True) -> None:
        """Hold a post until someone fixes the cause. Waits double, since Discord counts refused calls."""
        if trouble != claim.trouble and not claim.lane.startswith(DIRECT):
            log.warning("Post %s of campaign %s is held up: %s", claim.id, claim.campaign_id, trouble)
            await self._write_to_gms(claim, trouble)
        age = (datetime.now(UTC) - claim.made).total_seconds()
        wait = min(max(age, _SHORTEST_WAIT), _LONGEST_WAIT)
        await self._outbox.release(claim.id, unsent=unsent, after=wait, trouble=trouble)

    async def _write_to_gms(self, claim: Claim, trouble: str) -> None:
        ctx = await self._store.look(claim.campaign_id)
        news = (
            f"Posts in **{text.escape(ctx.campaign.name)}** are held up, so its clock waits.\n{trouble}\n"
            "Then run /campaign check there to send them."
        )
        gms = [member.user for member in ctx.all(Member) if member.gm]
        if gms and not ctx.campaign.ended:
            await self._outbox.add(claim.campaign_id, *(_post(claim, direct_lane(gm), news) for gm in gms))

    async def _notice(self, claim: Claim, lane: str, news: str) -> Post:
        gms = rendering.mention_of(await self._store.look(claim.campaign_id), None, text.ping)
        return _post(claim, lane, f"{gms} {news}")


def _post(about: Claim, lane: str, news: str) -> Post:
    return Post(lane, news, text.small(f"notice {about.id}"), [])
