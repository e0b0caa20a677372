"""What commands are made of: the groups that games share, descriptions, and options that complete names."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self, TypeVar

import discord
from discord import app_commands

from bot.core.systems import OWNERS, require_system
from bot.store.context import Caller, CampaignContext
from bot.ui.errors import UNREACHABLE
from bot.ui.matching import NOTE, best
from bot.ui.messages import SELECT_LIMIT
from bot.ui.text import clip
from rules.errors import Refusal
from rules.names import fold
from rules.value import Value

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")

# No offered value has more parts than this, with `NOTE` between them.
_MOST_PARTS = 30
# On the last suggestion of a list that Discord has no room for.
MORE = "type to find more"

Interaction = discord.Interaction[Any]

# The names on offer, given the campaign and the options that have been filled in so far.
Names = Callable[[CampaignContext, Any], Sequence[str]]


class SharedGroup(Value):
    """A group to which several features add commands. It is built when they are installed."""

    name: str
    description: str
    guild_only: bool = False

    def command(self, **options: Any) -> Callable[[Callable[..., Any]], app_commands.Command[Any, ..., Any]]:
        return app_commands.command(extras={SharedGroup: self}, **options)

    def build(
        self, commands: Sequence[app_commands.Command[Any, ..., Any] | app_commands.Group]
    ) -> app_commands.Group:
        group = app_commands.Group(name=self.name, description=self.description, guild_only=self.guild_only)
        for command in commands:
            group.add_command(command)
        return group


gm = SharedGroup("gm", "The GM's tools", guild_only=True)
odds = SharedGroup("odds", "Exact chances, from the same rules that roll")


def caller_of(interaction: Interaction, campaign: int | None = None) -> Caller:
    parent = title = None
    if isinstance(thread := interaction.channel, discord.Thread):
        parent = thread.parent_id
        if (bot := interaction.client.user) and thread.owner_id == bot.id:
            title = thread.name
    where = interaction.guild_id or 0, interaction.channel_id, parent, campaign
    may = interaction.permissions
    allowed = may.manage_threads, may.manage_guild, interaction.app_permissions.manage_webhooks
    return Caller(str(interaction.id), interaction.user.id, *where, *allowed, title)


def describer(**usual: str) -> Callable[..., Callable[[F], F]]:
    """Return a decorator like `app_commands.describe`, which knows the usual words for some options."""

    def describe(**own: str) -> Callable[[F], F]:
        def decorate(command: F) -> F:
            options = inspect.signature(command).parameters
            descriptions = {name: usual[name] for name in options if name in usual} | own
            return app_commands.describe(**descriptions)(command)

        return decorate

    return describe


def choices(**options: Mapping[str, str]) -> Callable[[T], T]:
    """Return a decorator like `app_commands.choices`, given each option's labels by their values."""
    listed = {
        option: [app_commands.Choice(name=label, value=value) for value, label in labels.items()]
        for option, labels in options.items()
    }
    return app_commands.choices(**listed)


class LabelledName(str):
    """A name whose suggestion shows a note beside it."""

    note: str

    def __new__(cls, name: str, note: str) -> Self:
        self = super().__new__(cls, name)
        self.note = note
        return self


class Autocomplete(app_commands.Transformer[Any]):
    """Text with suggestions. With `several`, it completes the last of a list of names."""

    def __init__(self, names: Names, *, several: bool = False) -> None:
        self._names = names
        self._several = several

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        """Turn a suggestion's label into its value. Discord sends the label from a restored draft."""
        if NOTE not in value:
            return value
        offered = set(map(fold, await self._offered(interaction)))
        # A name may have `NOTE` in it too, and a note may have changed since it was offered.
        parts = value.split(NOTE)
        starts = (NOTE.join(parts[:length]) for length in range(min(len(parts), _MOST_PARTS), 0, -1))
        return next((start for start in starts if fold(self._split_last(start)[1]) in offered), value)

    async def autocomplete(
        self, interaction: Interaction, value: int | float | str, /
    ) -> list[app_commands.Choice[int | float | str]]:
        before, typed = self._split_last(str(value))
        names = best(typed, await self._offered(interaction), SELECT_LIMIT + 1)
        if len(names) > SELECT_LIMIT:
            last = names[SELECT_LIMIT - 1]
            note = last.note if isinstance(last, LabelledName) else ""
            names[SELECT_LIMIT - 1 :] = [LabelledName(last, NOTE.join(filter(None, (note, MORE))))]
        found = ((f"{before} {name}".strip(), name) for name in names)
        return [
            app_commands.Choice(name=_label(text, name), value=text)
            for text, name in found
            if len(text) <= 100
        ]

    def _split_last(self, text: str) -> tuple[str, str]:
        """Split off the name that is being completed."""
        before, comma, typed = text.rpartition(",") if self._several else ("", "", text)
        return before + comma, typed

    async def _offered(self, interaction: Interaction) -> Sequence[str]:
        try:
            async with interaction.client.store.read(caller_of(interaction)) as (ctx, _):
                require_system(ctx.campaign.system, OWNERS.get(interaction.command))
                return self._names(ctx, interaction.namespace)
        except Refusal:
            return []


def _label(value: str, name: str) -> str:
    """Return a suggestion's label, with its note cut to fit."""
    if isinstance(name, LabelledName) and name.note and (room := 100 - len(value + NOTE)) > 1:
        return value + NOTE + clip(name.note, room)
    return value


async def download(attachment: discord.Attachment, most: int) -> bytes:
    if attachment.size > most:
        size = f"{attachment.size / 2**20:.1f} MB"
        raise Refusal(f"That file is {size}, and the most is {most / 2**20:g} MB. Send a smaller one.")
    try:
        return await attachment.read()
    except UNREACHABLE as error:
        raise Refusal("Discord would not hand that file over, so nothing changed. Try again.") from error
