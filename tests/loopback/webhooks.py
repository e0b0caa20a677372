"""A channel's webhooks, and the application's emoji.

A webhook's post takes no nonce, and without the message content intent only its token can read it.
"""

import base64
import re

from tests.loopback import payloads
from tests.loopback.guild import BOT, FORUM, MEDIA
from tests.loopback.refusals import Refusal, require

_INCOMING = 1
_HIDDEN = {"content": "", "embeds": [], "attachments": [], "components": []}


def as_the_bot_sees(message):
    mentioned = f"<@{BOT}>" in message["content"]
    return message if message["author"]["id"] == BOT or mentioned else message | _HIDDEN


def _check_name(name):
    require(0 < len(name.strip()) <= 80, "a webhook's name has 1 to 80 characters")
    require(not re.search("clyde|discord|^everyone$|^here$", name, re.IGNORECASE), "that name is reserved")


class Webhooks:
    """`store` and `edit` are the API's own, for any message."""

    def __init__(self, guild, rules, store, edit):
        self.hooks, self.emojis = {}, {}
        self._guild, self._rules, self._store, self._edit = guild, rules, store, edit

    def routes(self):
        hook = r"/webhooks/{hook:(?!" + BOT + r")\d+}/{secret}"
        return {
            "GET /channels/{channel}/webhooks": self._list,
            "POST /channels/{channel}/webhooks": self._create,
            f"POST {hook}": self._execute,
            f"* {hook}/messages/{{id}}": self._edit_message,
            f"GET /applications/{BOT}/emojis": lambda _: {"items": list(self.emojis.values())},
            f"POST /applications/{BOT}/emojis": self._create_emoji,
        }

    def add(self, channel, user):
        id = self._guild.new_id()
        self.hooks[id] = {"id": id, "type": _INCOMING, "channel_id": channel["id"], "user": user}
        self.hooks[id] |= {"token": f"token-{id}", "application_id": BOT if user["id"] == BOT else None}
        return self.hooks[id]

    def _list(self, _, channel):
        self._rules.require(channel, "manage_webhooks")
        if "thread_metadata" in channel:
            raise Refusal(400, 50024, "Cannot execute action on this channel type")
        return [each for each in self.hooks.values() if each["channel_id"] == channel["id"]]

    def _create(self, body, channel):
        if len(self._list({}, channel)) >= 15:
            raise Refusal(400, 30007, "Maximum number of webhooks reached (15)")
        _check_name(body["name"])
        return self.add(channel, self._guild.me)

    def _place(self, hook, secret, query):
        if hook not in self.hooks:
            raise Refusal(404, 10015, "Unknown Webhook")
        if secret != self.hooks[hook]["token"]:
            raise Refusal(401, 50027, "Invalid Webhook Token")
        parent = self.hooks[hook]["channel_id"]
        place = self._guild.channels.get(query.get("thread_id", parent))
        if place is None or parent not in (place["id"], place.get("parent_id")):
            raise Refusal(400, 10003, "Unknown Channel")
        return place

    def _execute(self, body, hook, secret, query):
        place = self._place(hook, secret, query)
        if place["type"] in (FORUM, MEDIA):
            raise Refusal(
                400, 220001, "Webhooks posted to forum channels must have a thread_name or thread_id"
            )
        _check_name(body.get("username", "Hivepost"))
        payloads.check_not_empty(body)
        if thread := place.get("thread_metadata"):
            if thread.get("locked"):
                raise Refusal(403, 160005, "Thread is locked")
            thread["archived"] = False
        author = {"id": hook, "username": body.get("username", "Hivepost"), "discriminator": "0000"}
        message = self._store(body, place)
        message |= {"author": author | {"avatar": None, "bot": True}, "webhook_id": hook}
        message |= {
            "application_id": self.hooks[hook]["application_id"],
            "avatar_url": body.get("avatar_url"),
        }
        return message if query.get("wait") == "true" else {}

    def _edit_message(self, body, hook, secret, query, id):
        place = self._place(hook, secret, query)
        if self._edit({}, place, id).get("webhook_id") != hook:
            raise Refusal(404, 10008, "Unknown Message")
        if "content" in body:
            self._rules.check_edit(place)
        return self._edit(body, place, id)

    def _create_emoji(self, body):
        require(re.fullmatch(r"\w{2,32}", body["name"]), "an emoji's name")
        require(all(each["name"] != body["name"] for each in self.emojis.values()), "that name is taken")
        require(len(base64.b64decode(body["image"].partition(",")[2])) <= 256 << 10, "an emoji's size")
        id = self._guild.new_id()
        self.emojis[id] = {"id": id, "name": body["name"], "roles": [], "animated": False}
        return self.emojis[id]
