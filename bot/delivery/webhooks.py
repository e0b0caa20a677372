"""The bot's webhook in each channel. Its token is asked of Discord, and never stored."""

from typing import Any

import discord
from cachetools import LRUCache, TTLCache
from discord.http import Route

from bot.store.concurrency import KeyedQueue
from rules.value import Value

NAME = "Hivepost"
UNKNOWN_WEBHOOK, INVALID_TOKEN = 10015, 50027
_CHANNELS_IN_MEMORY = 20_000
# In seconds. Discord counts refused calls, so a channel that allows no webhook is left alone for a while.
_RETRY_SECONDS = 60


class Webhook(Value):
    """A webhook's credentials, and the `thread` that it is to post in, if not in its own channel."""

    id: int
    token: str
    thread: int | None


class Webhooks:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._known: LRUCache[int, Webhook] = LRUCache(_CHANNELS_IN_MEMORY)
        self._refused: TTLCache[int, bool] = TTLCache(_CHANNELS_IN_MEMORY, _RETRY_SECONDS)
        # Two threads of one channel must not each make a webhook.
        self._parents = KeyedQueue()

    async def of(self, channel: int) -> Webhook | None:
        """Find or make the webhook for a channel or thread. Return None where Discord allows none."""
        if channel not in self._known and channel not in self._refused:
            try:
                self._known[channel] = await self._find_or_make(channel)
            except discord.HTTPException as error:
                if error.status not in (400, 403):
                    raise
                self._refused[channel] = True
        return self._known.get(channel)

    def forget(self, channel: int) -> None:
        self._known.pop(channel, None)

    def try_again(self) -> None:
        """Ask anew in the channels that allowed no webhook."""
        self._refused.clear()

    async def call(self, webhook: Webhook, method: str, message: int | None, body: Any = None) -> Any:
        """Post, or act on a message. This avoids discord.py's webhook client, which retries blindly."""
        path = "/webhooks/{webhook_id}/{webhook_token}" + ("/messages/{message_id}" if message else "")
        route = Route(method, path, webhook_id=webhook.id, webhook_token=webhook.token, message_id=message)
        query = {} if message else {"wait": "true"}
        if webhook.thread:
            query["thread_id"] = str(webhook.thread)
        content = {} if body is None else {"json": body}
        return await self._client.http.request(route, params=query, **content)

    async def _find_or_make(self, channel: int) -> Webhook:
        http = self._client.http
        place: Any = await http.get_channel(channel)
        thread = channel if "thread_metadata" in place else None
        parent = int(place["parent_id"]) if thread else channel
        async with self._parents.turn(parent, refusable=False):
            ours = filter(self._is_ours, await http.channel_webhooks(parent))
            found: Any = next(ours, None) or await http.create_webhook(parent, name=NAME)
        return Webhook(int(found["id"]), found["token"], thread)

    def _is_ours(self, webhook: Any) -> bool:
        assert self._client.user
        return bool(webhook.get("token")) and webhook.get("user", {}).get("id") == str(self._client.user.id)
