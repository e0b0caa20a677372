"""In-character posts. Each goes through a webhook, or as a card where there can be none."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord

from bot.delivery import destinations, payloads, webhooks
from bot.delivery.avatars import Avatars
from bot.store import links
from bot.store.outbox import Claim
from bot.store.posts import Post
from bot.store.store import Store
from bot.store.titles import letters
from bot.ui.errors import UNREACHABLE
from bot.ui.messages import MESSAGE_LIMIT, lines
from bot.ui.text import clip, mention, pings, size, small

UNCHANGED = "{} was changed, but Hivepost can't reach its post without the webhook that sent it. See /log."
# Discord refuses these in a name, unless something splits them.
_RESERVED = re.compile(r"(?<=c)(?=lyde)|(?<=d)(?=iscord)|(?<=^e)(?=veryone$)|(?<=^h)(?=ere$)", re.IGNORECASE)


def username(name: str) -> str:
    return clip(_RESERVED.sub("\N{HAIR SPACE}", name), 80)


def _body(post: Post) -> dict[str, Any]:
    """Lay a post out for a webhook. Its dice are in an embed, which typed prose can't imitate."""
    assert post.persona
    prose, users = pings(post.persona.prose)[0], pings(post.text)[1][:100]
    content, boxes = prose, [post.persona.dice]
    if size(lines(prose, post.marker)) > MESSAGE_LIMIT:
        # One message, so that it can be edited, and no spoiler is cut in two.
        content, boxes = " ".join(map(mention, users[:50])), [prose, *boxes]
    colour = {"color": int(post.card.colour[1:], 16)} if post.card and post.card.colour else {}
    embeds: list[dict[str, Any]] = [{"description": each, **colour} for each in boxes if each]
    if embeds:
        embeds[-1]["footer"] = {"text": post.marker.removeprefix(small(""))}
    return {
        "content": content if embeds else lines(content, post.marker),
        "embeds": embeds,
        "allowed_mentions": {"parse": [], "users": list(map(str, users))},
    }


def _has_marker(message: dict[str, Any], marker: str) -> bool:
    """Whether the marker is a message's last line or any embed's footer. Links add embeds of their own."""
    footers = (small(each.get("footer", {}).get("text", "")) for each in message["embeds"])
    return marker in (message["content"].rpartition("\n")[2], *footers)


class Personas:
    def __init__(self, client: discord.Client, store: Store) -> None:
        self._client = client
        self._store = store
        self.webhooks = webhooks.Webhooks(client)
        self.avatars = Avatars(client)

    async def send(self, channel: int, claim: Claim) -> int:
        """Send a post, unless an earlier attempt got through in either form. Return the message's id."""
        if claim.attempts > 1 and (found := await self._find(channel, claim)):
            return found
        # A webhook that has been deleted is made again, once.
        for _ in range(2):
            if (webhook := await self.webhooks.of(channel)) is None:
                break
            try:
                return await self._execute(webhook, claim.post)
            except discord.HTTPException as error:
                if error.status not in (400, 401, 403, 404):
                    raise
                self.webhooks.forget(channel)
                if error.code not in (webhooks.UNKNOWN_WEBHOOK, webhooks.INVALID_TOKEN):
                    break
        return await destinations.send(self._client, channel, claim)

    async def drop_old_avatars(self) -> None:
        """Delete Discord's copy of each portrait that no campaign has any more."""
        checksums = await links.portrait_checksums(self._store.direct)
        with suppress(*UNREACHABLE):
            await self.avatars.keep_only(checksums)

    async def _execute(self, webhook: webhooks.Webhook, post: Post) -> int:
        assert post.persona
        body = _body(post) | {"username": username(post.persona.name)}
        if post.card and post.card.portrait and (url := await self.avatars.url(post.card.portrait)):
            body["avatar_url"] = url
        return int((await self.webhooks.call(webhook, "POST", None, body))["id"])

    async def _find(self, channel: int, claim: Claim) -> int | None:
        assert claim.post.persona
        name = letters(claim.post.persona.name)
        async for message in destinations.since_queued(self._client, channel, claim):
            if message.author == self._client.user:
                if payloads.is_copy_of(message, claim.post):
                    await destinations.restore_text(message, claim.post)
                    return message.id
            elif (
                message.application_id == self._client.application_id
                and letters(message.author.name) == name
                and await self._is_copy(channel, message, claim)
            ):
                return message.id
        return None

    async def _is_copy(self, channel: int, message: discord.Message, claim: Claim) -> bool:
        """Whether a webhook's message is the claimed post. Only that webhook can read its marker.

        Without the webhook, it is this post if no earlier entry has it, since a thread's posts go in order.
        """
        async with self._store.direct.connect() as connection:
            if await links.find(connection, claim.campaign_id, message.id):
                return False
        webhook = await self.webhooks.of(channel)
        if webhook and webhook.id == message.webhook_id:
            with suppress(discord.NotFound):
                return _has_marker(await self.webhooks.call(webhook, "GET", message.id), claim.post.marker)
        return True

    async def revise(self, channel: int, claim: Claim) -> None:
        """Edit the message that a post revises, or delete it if the post is empty. Both can be repeated."""
        try:
            with suppress(discord.NotFound):
                await destinations.reopening(self._client, channel, lambda: self._revise(channel, claim.post))
        except discord.Forbidden:
            news = UNCHANGED.format(claim.post.marker.removeprefix(small("")).capitalize())
            notice = Post(claim.lane, news, small(f"notice {claim.id}"), [])
            await destinations.send(self._client, channel, replace(claim, post=notice))

    async def _revise(self, channel: int, post: Post) -> None:
        assert post.revises
        if webhook := await self.webhooks.of(channel):
            # If the webhook doesn't know the message, it was sent as a card.
            with suppress(discord.NotFound):
                if post.persona:
                    await self.webhooks.call(webhook, "PATCH", post.revises, _body(post))
                else:
                    await self.webhooks.call(webhook, "DELETE", post.revises)
                return
        if post.persona:
            await destinations.edit(self._client, channel, post.revises, post)
        else:
            await self._client.get_partial_messageable(channel).get_partial_message(post.revises).delete()
