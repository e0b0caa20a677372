"""What Discord refuses: payloads past its limits, calls without permission, and calls that come too fast."""

import time
from collections import defaultdict, deque

from discord import Permissions

from tests.loopback.guild import EVERYONE, MANAGE_THREADS
from tests.loopback.messages import parts_of, text_of

REQUIRE_TAG = 1 << 4
_LONGEST = {"content": 2000, "custom_id": 100, "label": 100, "placeholder": 150, "name": 100, "nonce": 25}
_MOST = {"options": 25, "choices": 25, "components": 5, "embeds": 10, "applied_tags": 5}


class Refusal(Exception):
    """Raise with an HTTP status, one of Discord's error codes and a message; for a 429, then its wait."""


class Rules:
    """Set `rate_limits` to have those kept too. `throttled` counts the calls that broke one."""

    def __init__(self, guild):
        self.rate_limits, self.throttled, self.automod = False, 0, []
        self.nonce_seconds, self.token_seconds = 120, 900
        self._guild, self._calls = guild, defaultdict(deque)

    def allowed(self, channel):
        """The bot's permissions in a channel. A thread has its parent's."""
        overwrites = self._guild.channels.get(channel.get("parent_id"), channel)["permission_overwrites"]
        return Permissions((EVERYONE | MANAGE_THREADS) & ~sum(int(each["deny"]) for each in overwrites))

    def require(self, channel, permission):
        if not self.allowed(channel).view_channel:
            raise Refusal(403, 50001, "Missing Access")
        if not getattr(self.allowed(channel), permission):
            raise Refusal(403, 50013, "Missing Permissions")

    def check_payload(self, body):
        for part in (body, *parts_of(body)):
            for key, limit in (_LONGEST | _MOST).items():
                if len(part.get(key) or ()) > limit:
                    raise Refusal(400, 50035, f"Invalid Form Body: {key} is longer than {limit}")
        for code, text in ((200001, body.get("name", "")), (200000, text_of(body))):
            if any(word in text for word in self.automod):
                raise Refusal(400, code, "Blocked by automatic moderation")

    def check_post(self, channel, body):
        """A post brings an archived thread back."""
        thread = channel.get("thread_metadata")
        self.require(channel, "send_messages_in_threads" if thread else "send_messages")
        if body.get("attachments"):
            self.require(channel, "attach_files")
        if thread:
            self.check_unlocked(channel)
            thread["archived"] = False

    def check_unlocked(self, channel):
        if channel.get("thread_metadata", {}).get("locked") and not self.allowed(channel).manage_threads:
            raise Refusal(403, 160005, "Thread is locked")

    def check_edit(self, channel):
        if channel.get("thread_metadata", {}).get("archived"):
            raise Refusal(400, 50083, "Thread is archived")
        self.check_unlocked(channel)

    def check_thread(self, parent, body):
        self.require(parent, "send_messages" if "message" in body else "create_public_threads")
        self.check_payload(body.get("message", {}))
        if parent.get("flags", 0) & REQUIRE_TAG and not body.get("applied_tags"):
            raise Refusal(400, 40067, "A tag is required to create a forum post in this channel")

    def check_age(self, reply):
        if not reply.answered.is_set() and reply.age > 3:
            raise Refusal(404, 10062, "Unknown interaction")
        if reply.age > self.token_seconds:
            raise Refusal(401, 50027, "Invalid Webhook Token")

    def check_rate(self, method, path):
        """Allow 50 calls a second, and 5 posts to a channel in 5. Give the headers that say what is left."""
        if not self.rate_limits:
            return {}
        self._spend("global", 50, 1)
        if method != "POST" or not path.endswith("/messages"):
            return {}
        left, reset = self._spend(path, 5, 5)
        headers = {"Bucket": "posts", "Limit": 5, "Remaining": left, "Reset-After": reset}
        return {f"X-RateLimit-{name}": str(value) for name, value in headers.items()}

    def _spend(self, bucket, limit, seconds):
        calls, now = self._calls[bucket], time.monotonic()
        if calls and calls[0] + seconds <= now:
            calls.clear()
        if len(calls) == limit:
            self.throttled += 1
            raise Refusal(429, 0, "You are being rate limited.", calls[0] + seconds - now)
        calls.append(now)
        return limit - len(calls), calls[0] + seconds - now
