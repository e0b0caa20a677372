"""A stand-in for Discord on 127.0.0.1, which an unmodified discord.py client can log in to and answer.

    async with Discord() as discord:
        mara, channel = discord.add_user("Mara"), discord.add_channel("table")
        ...  # start a process with `discord.environment`, or call `point_at(*discord.urls)`
        await discord.until(lambda: discord.gateway.connected)
        reply = await discord.slash(mara, channel, "roll", dice="2d6")

Users, channels and messages are the dicts of Discord's API, and outlive the bot's
restarts. To inject a fault, set `api.intercept` to an aiohttp middleware.
"""

import asyncio
from collections import defaultdict

from aiohttp import web
from discord import Permissions

from tests.loopback.api import API, AUTOCOMPLETE, CLICK, COMMAND, DEFERRED, SUBMIT, TOKEN, Api
from tests.loopback.gateway import Gateway
from tests.loopback.guild import BOT, DIRECT, FORUM, GUILD, TO_SERVER, TO_USER, Guild
from tests.loopback.messages import Reply, parts_of, text_of
from tests.loopback.rates import Rates
from tests.loopback.refusals import Refusal
from tests.loopback.rules import Rules

__all__ = ["BOT", "DEFERRED", "FORUM", "GUILD", "TOKEN", "Discord", "Refusal", "Reply", "parts_of", "text_of"]

_IN_SERVER, _IN_BOT_DM, _IN_OTHER_DM = 0, 1, 2


class NotOffered(Exception):
    """Discord would not list that command there."""


class Discord(Guild):
    """The running server, and what its users can do."""

    def __init__(self):
        super().__init__()
        self.gateway = Gateway(self)
        self.rules = Rules(self)
        self.commands_only = set()
        self.rates = Rates()
        self.api = Api(self, self.gateway, self.rules, self.rates)

    async def __aenter__(self):
        app = web.Application(client_max_size=25 << 20)
        app.router.add_get("/gateway", self.gateway.serve)
        self.api.add_to(app.router)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        port = self._runner.addresses[0][1]
        self.urls = f"http://127.0.0.1:{port}{API}", f"ws://127.0.0.1:{port}/gateway"
        api, gateway = self.urls
        self.gateway.url = gateway
        self.environment = {"DISCORD_TOKEN": TOKEN, "DISCORD_API_URL": api, "DISCORD_GATEWAY_URL": gateway}
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def until(self, condition, seconds=30):
        """Wait for a function to give something true, and give that."""
        async with asyncio.timeout(seconds):
            while True:
                if result := condition():
                    return result
                await asyncio.sleep(0.005)

    async def slash(self, user, channel, command, /, **options):
        """Send a command such as "gang create". A user or channel option takes its dict."""
        # A game's commands reach a server just after its first campaign is announced.
        await self.until(lambda: any(each["name"] == command.split()[0] for each in self.every_command))
        self._require_offered(command.split()[0], user, channel)
        return await self._interact(COMMAND, user, channel, self._invocation(command, options))

    async def autocomplete(self, user, channel, command, /, **options):
        """Return the choices offered for the last option named."""
        data = self._invocation(command, options, focused=list(options)[-1])
        return (await self._interact(AUTOCOMPLETE, user, channel, data)).data["choices"]

    async def menu(self, user, message, name):
        """Choose a command from a message's menu, which hands the bot the whole message."""
        channel = self.channels[message["channel_id"]]
        (command,) = (each for each in self.commands if each["name"] == name)
        data = {key: command[key] for key in ("id", "name", "type")}
        data |= {"target_id": message["id"], "resolved": {"messages": {message["id"]: message}}}
        return await self._interact(COMMAND, user, channel, data)

    async def click(self, user, message, label, *values):
        """Press a button, or pick values in a select, found by its label, placeholder or custom id."""
        keys = ("label", "placeholder", "custom_id")
        (part,) = (part for part in parts_of(message) if label in map(part.get, keys))
        data = {"custom_id": part["custom_id"], "component_type": part["type"], "values": list(values)}
        return await self._interact(CLICK, user, self.channels[message["channel_id"]], data, message)

    async def submit(self, user, opened, **typed):
        """Send the form that a reply opened."""
        boxes = [label["component"] for label in opened.data["components"]]
        filled = [_answered(box, typed.get(box["custom_id"].rstrip())) for box in boxes]
        data = {"custom_id": opened.data["custom_id"]}
        data["components"] = [{"type": 18, "component": box} for box in filled]
        return await self._interact(SUBMIT, user, opened.channel, data, opened.event.get("message"))

    async def deny(self, channel, *permissions):
        """Take these permissions from the bot in a channel and its threads, and give any others back."""
        denied = Permissions(**dict.fromkeys(permissions, True)).value
        channel["permission_overwrites"] = [{"id": BOT, "type": 1, "allow": "0", "deny": str(denied)}]
        await self.gateway.dispatch("CHANNEL_UPDATE", channel)

    async def delete(self, channel):
        del self.channels[channel["id"]]
        await self.gateway.dispatch("THREAD_DELETE" if "parent_id" in channel else "CHANNEL_DELETE", channel)

    def _setting(self, user, channel):
        """Return a place's context, and who owns the installs that reach it. Users have all that they can.

        A server that is not in `guilds` lacks the bot. In `commands_only`, it has the commands all the same.
        """
        guild, owners = channel["guild_id"], {TO_USER: user["id"]} if TO_USER in self.installs else {}
        if channel["type"] == DIRECT and channel["id"] == user["id"]:
            return _IN_BOT_DM, owners | {TO_SERVER: "0"}
        if guild in self.guilds or guild in self.commands_only:
            owners[TO_SERVER] = guild
        return _IN_SERVER if guild else _IN_OTHER_DM, owners

    @property
    def every_command(self):
        return [*self.commands, *(each for own in self.guild_commands.values() for each in own)]

    def _require_offered(self, name, user, channel):
        offered = [*self.guild_commands.get(channel["guild_id"], ()), *self.commands]
        if not (command := next((each for each in offered if each["name"] == name), None)):
            raise NotOffered(name)
        context, owners = self._setting(user, channel)
        installs, contexts = command.get("integration_types") or self.installs, command.get("contexts")
        if not owners.keys() & installs or (contexts and context not in contexts):
            raise NotOffered(name)

    def _invocation(self, command, values, focused=None):
        level, path = self.every_command, []
        for word in command.split():
            path.append({entry["name"]: entry for entry in level}[word])
            level = path[-1].get("options", [])
        types = {option["name"]: option["type"] for option in level}
        options, resolved = [], defaultdict(dict)
        for name, value in values.items():
            if isinstance(value, dict):
                if value["id"] in self.members:
                    resolved["members"][value["id"]] = self.members[value["id"]]
                resolved["users" if "username" in value else "channels"][value["id"]] = value
                value = value["id"]
            options.append({"name": name, "type": types[name], "value": value, "focused": name == focused})
        for entry in reversed(path[1:]):
            options = [{"name": entry["name"], "type": entry["type"], "options": options}]
        top = {key: path[0][key] for key in ("id", "name", "type", "guild_id") if key in path[0]}
        return top | {"options": options, "resolved": resolved}

    async def _interact(self, type, user, channel, data, message=None):
        id = self.new_id()
        reply = self.replies[f"token-{id}"] = Reply(channel, message)
        context, owners = self._setting(user, channel)
        event = {"id": id, "token": f"token-{id}", "type": type, "data": data, "version": 1}
        event |= {"application_id": BOT, "channel": channel, "channel_id": channel["id"], "context": context}
        event["authorizing_integration_owners"] = {str(install): owner for install, owner in owners.items()}
        event["attachment_size_limit"] = 10 << 20
        if channel["guild_id"]:
            event |= {"guild_id": channel["guild_id"], "member": {"user": user, **self.members[user["id"]]}}
        else:
            event["user"] = user
        event |= {"app_permissions": str(self.rules.allowed(channel).value)}
        reply.event = event | ({"message": message} if message else {})
        await self.gateway.dispatch("INTERACTION_CREATE", reply.event)
        async with asyncio.timeout(3):  # as long as Discord waits
            await reply.answered.wait()
        return reply


def _answered(box, given):
    """Return a form's field with its text or the labels to tick, or else as it was shown."""
    if "options" not in box:
        return box | {"value": box.get("value", "") if given is None else given}
    ticked = (it for it in box["options"] if (it.get("default") if given is None else it["label"] in given))
    return box | {"values": [each["value"] for each in ticked]}
