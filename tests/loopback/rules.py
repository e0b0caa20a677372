"""What Discord refuses: calls without permission, in the wrong kind of channel, or too late."""

from discord import Permissions

from tests.loopback import payloads
from tests.loopback.guild import EVERYONE, FORUM, MANAGE_THREADS, MEDIA, NEWS, NEWS_THREAD, TEXT, THREAD
from tests.loopback.messages import text_of
from tests.loopback.refusals import Refusal

REQUIRE_TAG = 1 << 4
_PRIVATE_THREAD = 12
_THREADS_IN = {TEXT: (THREAD, _PRIVATE_THREAD), NEWS: (NEWS_THREAD,)}


class Rules:
    """`upload_seconds` is how long any call with a file takes to arrive."""

    def __init__(self, guild):
        self.automod, self.upload_seconds, self.active_threads = [], 0, 1000
        self.nonce_seconds, self.token_seconds = 120, 900
        self._guild = guild

    def allowed(self, channel):
        """The bot's permissions in a channel. A thread has its parent's."""
        overwrites = self._guild.channels.get(channel.get("parent_id"), channel)["permission_overwrites"]
        return Permissions((EVERYONE | MANAGE_THREADS) & ~sum(int(each["deny"]) for each in overwrites))

    def require(self, channel, permission):
        if channel["guild_id"] not in (None, *self._guild.guilds) or not self.allowed(channel).view_channel:
            raise Refusal(403, 50001, "Missing Access")
        if not getattr(self.allowed(channel), permission):
            raise Refusal(403, 50013, "Missing Permissions")

    def check_payload(self, body):
        payloads.check_sizes(body)
        for code, text in ((200001, body.get("name", "")), (200000, text_of(body))):
            if any(word in text for word in self.automod):
                raise Refusal(400, code, "Blocked by automatic moderation")

    def check_post(self, channel, body):
        """A post brings an archived thread back."""
        thread = channel.get("thread_metadata")
        self.require(channel, "send_messages_in_threads" if thread else "send_messages")
        payloads.check_not_empty(body)
        if body.get("attachments"):
            self.require(channel, "attach_files")
        if thread:
            self.check_unlocked(channel)
            thread["archived"] = False

    def without_forbidden_embeds(self, channel, body):
        """Without Embed Links, a message with content goes through, less its embeds."""
        return body if self.allowed(channel).embed_links else body | {"embeds": []}

    def check_unlocked(self, channel):
        if channel.get("thread_metadata", {}).get("locked") and not self.allowed(channel).manage_threads:
            raise Refusal(403, 160005, "Thread is locked")

    def check_edit(self, channel):
        if channel.get("thread_metadata", {}).get("archived"):
            raise Refusal(400, 50083, "Thread is archived")
        self.check_unlocked(channel)

    def check_thread(self, parent, body):
        self.require(parent, "send_messages" if "message" in body else "create_public_threads")
        if parent["type"] in (FORUM, MEDIA):
            self.check_payload(body["message"])
            payloads.check_not_empty(body["message"])
            if body["message"].get("attachments") or body.get("attachments"):
                self.require(parent, "attach_files")
        elif body.get("type", _PRIVATE_THREAD) not in _THREADS_IN.get(parent["type"], ()):
            raise Refusal(400, 50024, "Cannot execute action on this channel type")
        if len(self._guild.active_threads(parent["guild_id"])) >= self.active_threads:
            raise Refusal(400, 160006, "Maximum number of active threads reached")
        if parent.get("flags", 0) & REQUIRE_TAG and not body.get("applied_tags"):
            raise Refusal(400, 40067, "A tag is required to create a forum post in this channel")

    def check_age(self, reply):
        if not reply.answered.is_set() and reply.age > 3:
            raise Refusal(404, 10062, "Unknown interaction")
        if reply.age > self.token_seconds:
            raise Refusal(401, 50027, "Invalid Webhook Token")
