"""The HTTP API. A handler takes the body (or the query of a GET) and the path's parameters."""

import asyncio
import json
import math
import time

from aiohttp import web

from tests.loopback import payloads
from tests.loopback.guild import BOT, FORUM, MEDIA, NOW, THREAD
from tests.loopback.messages import EPHEMERAL, LOADING
from tests.loopback.refusals import Refusal, require
from tests.loopback.webhooks import Webhooks, as_the_bot_sees

TOKEN = "loopback.bot.token"
API = "/api/v10"
COMMAND, CLICK, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5
MESSAGE, DEFERRED, DEFERRED_UPDATE, UPDATE, CHOICES, FORM = 4, 5, 6, 7, 8, 9
_ANSWERS = {
    COMMAND: (MESSAGE, DEFERRED, FORM),
    CLICK: (MESSAGE, DEFERRED, DEFERRED_UPDATE, UPDATE, FORM),
    AUTOCOMPLETE: (CHOICES,),
    SUBMIT: (MESSAGE, DEFERRED, DEFERRED_UPDATE, UPDATE),
}


def _json(data, status=200, headers=None):
    # discord.py wants this content type exactly, with no charset.
    body = json.dumps(data).encode()
    return web.Response(body=body, status=status, headers=headers, content_type="application/json")


class Api:
    def __init__(self, guild, gateway, rules, rates):
        self.requests, self.intercept, self._rates = [], None, rates
        self._guild, self._gateway, self._rules, self._nonces = guild, gateway, rules, {}
        self.webhooks = Webhooks(guild, rules, self._store, self._edit)

    def add_to(self, router):
        for route, handler in (self._routes() | self.webhooks.routes()).items():
            method, path = route.split()
            router.add_route(method, API + path, self._endpoint(handler))

    def calls(self, method, ending=""):
        """The bodies of the API calls made so far with this method, to a path with this ending."""
        return [body for verb, path, body in self.requests if verb == method and path.endswith(ending)]

    def _routes(self):
        application = {
            "id": BOT,
            "name": "Hivepost",
            "description": "",
            "icon": None,
            "owner": self._guild.me,
        }
        application |= {"bot_public": False, "bot_require_code_grant": False, "verify_key": ""}
        return {
            "GET /users/@me": lambda _: self._guild.me,
            "GET /oauth2/applications/@me": lambda _: application | self._installs(),
            "GET /gateway/bot": self._describe_gateway,
            f"GET /applications/{BOT}/commands": lambda _: self._guild.commands,
            f"PUT /applications/{BOT}/commands": self._sync,
            f"PUT /applications/{BOT}/guilds/{{id}}/commands": self._sync_guild,
            "POST /interactions/{id}/{token}/callback": self._callback,
            f"POST /webhooks/{BOT}/{{token}}": self._follow_up,
            f"* /webhooks/{BOT}/{{token}}/messages/{{id}}": self._edit_reply,
            "GET /channels/{channel}": lambda _, channel: channel,
            "PATCH /channels/{channel}": self._edit_channel,
            "GET /channels/{channel}/messages": self._page,
            "POST /channels/{channel}/messages": self._post,
            "GET /channels/{channel}/messages/{id}": self._fetch,
            "* /channels/{channel}/messages/{id}": self._edit_post,
            "PUT /channels/{channel}/messages/pins/{id}": self._pin,
            "POST /channels/{channel}/threads": self._open_thread,
            "GET /channels/{channel}/threads/archived/public": self._archived_threads,
            "GET /guilds/{id}/threads/active": lambda _, id: self._list(
                self._guild.active_threads(id), False
            ),
            "GET /guilds/{id}": self._describe_guild,
            f"GET /guilds/{{id}}/members/{BOT}": lambda _, id: self._guild.describe(id)["members"][0],
            "POST /users/@me/channels": lambda body: self._guild.inbox({"id": str(body["recipient_id"])}),
        }

    def _endpoint(self, handler):
        async def answer(request):
            body = await self._read(request)
            self.requests.append((request.method, request.path.removeprefix(API), body))
            path = dict(request.match_info)
            if "secret" in path:
                path["query"] = dict(request.query)
            elif "token" not in path and request.headers.get("Authorization") != f"Bot {TOKEN}":
                raise Refusal(401, 0, "401: Unauthorized")
            headers = self._rates.spend(request.method, request.path.removeprefix(API))
            try:
                return await act(request, body, path, headers)
            except Refusal as refusal:
                refusal.headers |= headers
                raise

        async def act(request, body, path, headers):
            if "token" in path:
                self._rules.check_age(self._guild.replies[path["token"]])
            if isinstance(body, dict):
                self._rules.check_payload(body.get("data") or body)
            if "channel" in path:
                if path["channel"] not in self._guild.channels:
                    raise Refusal(404, 10003, "Unknown Channel")
                path["channel"] = self._guild.channels[path["channel"]]
                self._rules.require(path["channel"], "view_channel")
            if request.method == "DELETE":
                message = handler({}, **path)
                message["deleted"] = True
                del self._guild.messages[message["channel_id"]][message["id"]]
                return web.Response(status=204, headers=headers)
            result = handler(body, **path)
            return _json(await result if asyncio.iscoroutine(result) else result, headers=headers)

        async def endpoint(request):
            try:
                return await (self.intercept(request, answer) if self.intercept else answer(request))
            except Refusal as refusal:
                status, code, message, *wait = refusal.args
                body = {"code": code, "message": message} | ({"retry_after": wait[0]} if wait else {})
                headers = {"Via": "1.1 loopback"} | refusal.headers
                return _json(
                    body, status, headers | ({"Retry-After": str(math.ceil(wait[0]))} if wait else {})
                )
            except ConnectionError:  # The bot was killed in the middle of its call.
                return web.Response(status=400)

        return endpoint

    async def _read(self, request):
        if request.content_type == "multipart/form-data":
            if (request.content_length or 0) > 10 << 20:
                raise Refusal(413, 40005, "Request entity too large")
            body = json.loads((await request.post())["payload_json"])
            if self._rules.upload_seconds:
                await asyncio.sleep(self._rules.upload_seconds)
                if request.transport is None:
                    raise ConnectionError("The upload was broken off")
            return body
        return await request.json() if request.body_exists else dict(request.query)

    def _describe_gateway(self, _):
        return {"url": self._gateway.url, "shards": 1, "session_start_limit": self._gateway.session_limit}

    def _installs(self):
        return {"integration_types_config": {str(each): {} for each in self._guild.installs}}

    def _describe_guild(self, _, id):
        if id not in self._guild.guilds:
            raise Refusal(404, 10004, "Unknown Guild")
        return self._guild.describe(id)

    def _sync_guild(self, commands, id):
        payloads.check_commands(commands, self._guild.installs)
        self._guild.guild_commands[id] = [
            {"id": self._guild.new_id(), "application_id": BOT, "guild_id": id, **each} for each in commands
        ]
        return self._guild.guild_commands[id]

    def _sync(self, commands):
        payloads.check_commands(commands, self._guild.installs)
        self._guild.commands = [
            {"id": self._guild.new_id(), "application_id": BOT, **each} for each in commands
        ]
        return self._guild.commands

    def _callback(self, body, id, token):
        reply = self._guild.replies[token]
        if reply.answered.is_set():
            raise Refusal(400, 40060, "Interaction has already been acknowledged.")
        require(body["type"] in _ANSWERS[reply.event["type"]], "that type of answer, to this interaction")
        if body["type"] == MESSAGE:
            payloads.check_not_empty(body["data"])
        reply.type, reply.data = body["type"], body.get("data") or {}
        outcome, resource = {"id": id}, {"type": reply.type}
        if reply.type in (MESSAGE, DEFERRED):
            reply.message = self._store(reply.data, reply.channel)
            reply.message["flags"] |= LOADING * (reply.type == DEFERRED)
            outcome |= {"response_message_id": reply.message["id"]}
        if reply.type in (MESSAGE, UPDATE):
            resource["message"] = self._change(reply.message, reply.data)
        reply.seconds = reply.age
        reply.answered.set()
        return {"interaction": outcome, "resource": resource}

    def _follow_up(self, body, token):
        reply = self._guild.replies[token]
        if not reply.answered.is_set():
            raise Refusal(404, 10015, "Unknown Webhook")
        if list(reply.event["authorizing_integration_owners"]) == ["1"] and len(reply.followups) == 5:
            raise Refusal(400, 40094, "This interaction has hit the maximum number of follow up messages")
        payloads.check_not_empty(body)
        if reply.message and reply.message["flags"] & LOADING:
            return self._change(reply.message, body)
        reply.followups.append(self._store(body, reply.channel))
        return reply.followups[-1]

    def _edit_reply(self, body, token, id):
        reply = self._guild.replies[token]
        return self._edit(body, reply.channel, reply.message["id"] if id == "@original" else id)

    def _post(self, body, channel):
        if channel["type"] in (FORUM, MEDIA):
            raise Refusal(400, 40058, "Cannot send messages in a non-text channel")
        self._rules.check_post(channel, body)
        body = self._rules.without_forbidden_embeds(channel, body)
        if not body.get("enforce_nonce"):
            return self._store(body, channel)
        at, first = self._nonces.get(body["nonce"], (0, None))
        if first and time.monotonic() - at < self._rules.nonce_seconds:
            return self._edit({}, {"id": first["channel_id"]}, first["id"])
        self._nonces[body["nonce"]] = time.monotonic(), (message := self._store(body, channel))
        return message

    def _fetch(self, _, channel, id):
        self._rules.require(channel, "read_message_history")
        return as_the_bot_sees(self._edit({}, channel, id))

    def _edit_post(self, body, channel, id):
        self._rules.check_edit(channel)
        if self._edit({}, channel, id)["author"]["id"] != BOT:
            raise Refusal(403, 50005 if body else 50013, "That message is not the bot's")
        return self._edit(self._rules.without_forbidden_embeds(channel, body), channel, id)

    def _edit(self, body, channel, id):
        if id not in self._guild.messages[channel["id"]]:
            raise Refusal(404, 10008, "Unknown Message")
        return self._change(self._guild.messages[channel["id"]][id], body)

    def _pin(self, _, channel, id):
        self._edit({}, channel, id)["pinned"] = True

    def _page(self, query, channel):
        if not self._rules.allowed(channel).read_message_history:
            return []
        after, before, limit = int(query.get("after", 0)), int(query.get("before", 1 << 63)), query["limit"]
        found = [message for message in self._guild.history(channel) if after < int(message["id"]) < before]
        page = found[: int(limit)] if "after" in query else found[-int(limit) :]
        return [as_the_bot_sees(message) for message in reversed(page)]

    def _store(self, body, channel, id=None):
        message = {
            "id": id or self._guild.new_id(),
            "channel_id": channel["id"],
            "author": self._guild.me,
            "type": 0,
        }
        message |= {"content": "", "embeds": [], "components": [], "attachments": [], "pinned": False}
        message |= {"timestamp": NOW, "edited_timestamp": None, "flags": body.get("flags") or 0}
        self._guild.messages[channel["id"]][message["id"]] = message
        if not message["flags"] & EPHEMERAL:
            channel["last_message_id"] = message["id"]
        return self._change(message, body)

    def _change(self, message, body):
        for key, blank in (("content", ""), ("embeds", []), ("components", [])):
            if key in body:
                message[key] = body[key] or blank
        message["content"] = message["content"].strip()
        if "attachments" in body:
            blank = {"size": 1, "url": "", "proxy_url": ""}
            message["attachments"] = [blank | each for each in body["attachments"]]
        if body:  # Whether a message is ephemeral never changes.
            message["flags"] = message["flags"] & ~LOADING | (body.get("flags") or 0) & ~EPHEMERAL
        return message

    async def _open_thread(self, body, channel):
        self._rules.check_thread(channel, body)
        thread = self._guild.add_thread(channel, body["name"], body.get("type", THREAD))
        first = {"message": self._store(body["message"], thread, thread["id"])} if "message" in body else {}
        await self._gateway.dispatch("THREAD_CREATE", thread | {"newly_created": True})
        return thread | first

    def _edit_channel(self, body, channel):
        self._rules.check_unlocked(channel)
        for key, value in body.items():
            (channel["thread_metadata"] if key in ("archived", "locked") else channel)[key] = value
        return channel

    def _archived_threads(self, _, channel):
        self._rules.require(channel, "read_message_history")
        return self._list(self._guild.threads(channel), True)

    def _list(self, channels, archived):
        threads = [each for each in channels if each.get("thread_metadata", {}).get("archived") is archived]
        return {"threads": threads, "members": [], "has_more": False}
