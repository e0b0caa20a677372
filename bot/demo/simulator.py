"""The real bot on simcord, with simulated users who use it as people would."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator
from contextlib import asynccontextmanager
from copy import copy
from functools import partial
from typing import Any

import discord
import simcord
from discord.app_commands import CommandInvokeError
from simcord.backend.models import Message
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.app import create_bot
from bot.delivery.endpoints import point_at
from bot.delivery.webhooks import Webhook
from bot.host.client import Hivepost
from bot.ui.cards import from_embed
from bot.ui.messages import lines
from bot.ui.text import small
from rules.errors import Refusal
from rules.value import Value

# Nothing listens here, so a call that slips past the simulator goes nowhere.
NOWHERE = "http://127.0.0.1:9/api/v10", "ws://127.0.0.1:9"


def text_of(message: Message) -> str:
    """Return a webhook's name, a message's content, then its embed's text, with the footer as small print."""
    parts = [message.author_name and f"**{message.author_name}**", message.content]
    for embed in message.embeds:
        footer = embed.get("footer", {}).get("text")
        parts += [from_embed(embed.get("description") or ""), footer and small(footer)]
    return lines(*parts)


class Output(Value):
    """The messages that were sent or edited in one step, oldest first."""

    messages: list[Message]
    # The channels of direct messages.
    inboxes: tuple[int, ...] = ()

    def is_public(self, message: Message) -> bool:
        return message.visible_to(None) and message.channel_id not in self.inboxes

    @property
    def public(self) -> str:
        return "\n".join(text_of(each) for each in self.messages if self.is_public(each))

    @property
    def private(self) -> str:
        return "\n".join(text_of(each) for each in self.messages if not self.is_public(each))

    @property
    def text(self) -> str:
        return "\n".join(map(text_of, self.messages))

    @property
    def labels(self) -> list[str]:
        """The labels of the messages' buttons and selects."""
        return [_label(control) for each in self.messages for control in _controls(each)]

    def options(self, prompt: str) -> list[str]:
        """Return the labels in the newest select whose prompt starts like this."""
        return [each["label"] for each in _find(self.messages, prompt)[1]["options"]]


def _find(messages: Iterable[Message], label: str) -> tuple[Message, dict[str, Any]]:
    for message in reversed(list(messages)):
        for control in _controls(message):
            if _label(control).startswith(label):
                return message, control
    raise LookupError(f"Nothing in sight is called {label}")


def _controls(message: Message) -> Iterator[dict[str, Any]]:
    return (control for row in message.components for control in row.get("components", ()))


def _label(control: dict[str, Any]) -> str:
    return str(control.get("label") or control.get("placeholder"))


class SimulatedServer:
    """One server with a text channel and a forum. Commands are typed in `here`."""

    def __init__(self, env: simcord.Env, bot: Hivepost) -> None:
        self.env = env
        self.guild = env.create_guild("Hive Primus")
        self.channel = self.here = self.guild.create_text_channel("table")
        self.forum = self.guild.create_forum_channel("campaigns")
        self.steps: list[tuple[str, Output]] = []
        self._moderators = self.guild.create_role("GM", permissions=discord.Permissions(manage_threads=True))
        self._known: dict[int, tuple[str, str]] = {}
        self._personas: dict[str, int] = {}
        self._skipped = 0
        self._adopt(bot)

    def _adopt(self, bot: Hivepost) -> None:
        self.bot, now = bot, bot.store.now
        bot.store.now = lambda: now() + self._skipped
        webhooks = bot.sender.personas.webhooks
        webhooks.call = partial(self._call_webhook, webhooks.call)  # type: ignore[method-assign]

    async def _call_webhook(self, call: Callable[..., Awaitable[Any]], webhook: Webhook, *rest: Any) -> Any:
        """Call a webhook as Discord would serve it.

        Simcord ignores `thread_id`, and its page joins up one webhook's posts whatever their names. So for a
        call, move the webhook to the thread, and give each name an author of its own.
        """
        stored = self.env.backend.webhooks.get(webhook.id)
        if stored is None:
            return await call(webhook, *rest)
        if name := isinstance(rest[-1], dict) and rest[-1].get("username"):
            if name not in self._personas:
                self._personas[name] = self.env.backend.make_user(name, bot=True).id
            stored.webhook_user_id = self._personas[name]
        parent, stored.channel_id = stored.channel_id, webhook.thread or stored.channel_id
        try:
            return await call(webhook, *rest)
        finally:
            stored.channel_id = parent

    def seat(self, name: str, *, moderator: bool = False) -> "SimulatedUser":
        roles = [self._moderators] if moderator else []
        return SimulatedUser(self, self.guild.add_member(self.env.create_user(name), roles=roles))

    def thread(self, title: str) -> simcord.ChannelHandle:
        """Return the newest thread with this in its title."""
        return [each for each in (*self.channel.threads, *self.forum.threads) if title in str(each.name)][-1]

    def new_thread(self, title: str, owner: "SimulatedUser") -> simcord.ChannelHandle:
        thread = self.env.backend.create_thread(self.channel.id, title, owner.actor.id)
        return simcord.ChannelHandle(self.env, self.guild, thread)

    def messages(self) -> list[Message]:
        every = (message for channel in self.env.backend.messages.values() for message in channel.values())
        return sorted(every, key=lambda message: message.id)

    def output(self, messages: list[Message]) -> Output:
        return Output(messages, tuple(self.env.backend.dm_channels.values()))

    def public_messages(self) -> list[Message]:
        every = self.output(self.messages())
        return list(filter(every.is_public, every.messages))

    async def wait(self, seconds: int) -> Output:
        """Let time pass with the bot running, and return what its clock then posts."""
        self._skipped += seconds
        self.env.backend.clock.advance(seconds)
        await self.bot.clock.fire_due()
        await self.bot.sender.run_once()
        return self.look("Time passes")

    async def restart(self) -> None:
        self._adopt(create_bot(self.bot.store.engine))
        await self.env.restart_bot(self.bot)

    def look(self, step: str) -> Output:
        """Return what has changed since the last look."""
        self.env.raise_errors()
        messages = self.messages()
        known = self._known
        self._known = {each.id: (text_of(each), str(each.components)) for each in messages}
        seen = self.output([copy(each) for each in messages if known.get(each.id) != self._known[each.id]])
        self.steps.append((step, seen))
        return seen


class SimulatedUser:
    def __init__(self, stage: SimulatedServer, actor: simcord.MemberActor) -> None:
        self.stage = stage
        self.actor = actor
        self.mention = actor.mention
        self.result: Any = None

    async def run(self, command: str, /, **options: Any) -> Output:
        """Type a slash command. A simulated user may be given as an option's value."""
        values = {
            name: value.actor if isinstance(value, SimulatedUser) else value
            for name, value in options.items()
        }
        typed = "".join(f" {name}:{getattr(value, 'name', value)}" for name, value in values.items())
        return await self._step(f"/{command}{typed}", self.actor.slash(self.stage.here, command, **values))

    async def suggestions(self, command: str, option: str, typed: str = "", /, **filled: Any) -> list[str]:
        found = await self.actor.autocomplete(self.stage.here, command, option, typed, **filled)
        self.stage.env.raise_errors()
        return [choice["value"] for choice in found]

    async def press(self, label: str, on: Output | None = None) -> Output:
        """Press the newest button in sight whose label starts like this."""
        message, control = self._find(label, on)
        return await self._step(
            f"[{_label(control)}]", self.actor.click(message, custom_id=control["custom_id"])
        )

    async def pick(self, prompt: str, *labels: str, on: Output | None = None) -> Output:
        """Choose in the newest select in sight, by how its prompt and its options start."""
        message, control = self._find(prompt, on)
        options = control["options"]
        values = [
            next(each["value"] for each in options if each["label"].startswith(label)) for label in labels
        ]
        picking = self.actor.select(message, values, custom_id=control["custom_id"])
        return await self._step(f"[{_label(control)}: {', '.join(labels)}]", picking)

    async def menu(self, name: str, message: Message) -> Output:
        """Choose a command from a message's menu."""
        target = simcord.ResponseMessage(self.stage.env, message)
        return await self._step(f"({name})", self.actor.context_menu(self.stage.here, name, target))

    async def fill(self, **values: str | list[str]) -> Output:
        """Send the form that the last step opened. A list has the labels to tick."""
        answers: dict[str, Any] = {name: text for name, text in values.items() if isinstance(text, str)}
        for box in (each["component"] for each in self.result.modal["components"]):
            if isinstance(ticked := values.get(box["custom_id"].rstrip()), list):
                answers[box["custom_id"]] = [
                    each["value"] for each in box["options"] if each["label"] in ticked
                ]
        typed = ", ".join(map(str, values.values()))
        return await self._step(typed, self.actor.submit_modal(self.result, answers))

    def _find(self, label: str, on: Output | None) -> tuple[simcord.ResponseMessage, dict[str, Any]]:
        messages = on.messages if on else self.stage.messages()
        message, control = _find((each for each in messages if each.visible_to(self.actor.id)), label)
        # A tap can cross with an edit, and so come from a control that has since been replaced or removed.
        current = self.stage.env.backend.messages[message.channel_id].setdefault(message.id, copy(message))
        current.components = message.components
        return simcord.ResponseMessage(self.stage.env, current), control

    async def _step(self, what: str, acting: Awaitable[Any]) -> Output:
        self.result = await acting
        return self.stage.look(f"{self.actor.name}: {what}")


class _Env(simcord.Env):
    def _record_error(self, error: BaseException) -> None:
        """Record an error, unless it is a command's refusal, which `Tree.on_error` answers."""
        if not (isinstance(error, CommandInvokeError) and isinstance(error.original, Refusal)):
            super()._record_error(error)


@asynccontextmanager
async def open_simulated_server(engine: AsyncEngine) -> AsyncIterator[SimulatedServer]:
    point_at(*NOWHERE)
    bot = create_bot(engine)
    env = _Env(bot, settle_timeout=60)
    env.backend.bot_user.name = "Hivepost"
    env.backend.clock.advance(time.time() - env.backend.clock.now().timestamp())
    await env.start()
    try:
        stage = SimulatedServer(env, bot)
        await env.settle()
        yield stage
    finally:
        await env.shutdown()
