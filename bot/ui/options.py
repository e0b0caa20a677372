"""What commands are made of: the groups that games share, descriptions, and options that complete names."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any, Self, TypeVar

import discord
from discord import app_commands

from bot.delivery.answer import UNREACHABLE
from bot.delivery.desk import caller_of
from bot.store.visit import Visit
from bot.systems import require_system
from bot.ui.matching import best
from bot.ui.messages import SELECT_LIMIT
from bot.ui.text import clip
from rules.errors import Refusal

F = TypeVar("F", bound=Callable[..., Any])

Interaction = discord.Interaction[Any]

# The names on offer, given the campaign and the options that have been filled in so far.
Names = Callable[[Visit, Any], Sequence[str]]


gm = app_commands.Group(name="gm", description="The GM's tools", guild_only=True)
odds = app_commands.Group(name="odds", description="Exact chances, from the same rules that roll")


def describer(**usual: str) -> Callable[..., Callable[[F], F]]:
    """Give a decorator like `app_commands.describe`, which knows the usual words for some options."""

    def describe(**own: str) -> Callable[[F], F]:
        def decorate(command: F) -> F:
            options = inspect.signature(command).parameters
            descriptions = {name: usual[name] for name in options if name in usual} | own
            return app_commands.describe(**descriptions)(command)

        return decorate

    return describe


class Noted(str):
    """A name whose suggestion shows a note beside it."""

    note: str

    def __new__(cls, name: str, note: str) -> Self:
        self = super().__new__(cls, name)
        self.note = note
        return self


class Completed(app_commands.Transformer[Any]):
    """Text with suggestions. With `several`, it completes the last of a list of names."""

    def __init__(self, names: Names, *, several: bool = False) -> None:
        self._names = names
        self._several = several

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        return value

    async def autocomplete(
        self, interaction: Interaction, value: int | float | str, /
    ) -> list[app_commands.Choice[int | float | str]]:
        try:
            async with interaction.client.store.read(caller_of(interaction)) as (visit, _):
                require_system(visit.campaign.system, self._names)
                names = self._names(visit, interaction.namespace)
        except Refusal:
            return []
        before, comma, typed = str(value).rpartition(",") if self._several else ("", "", str(value))
        found = ((f"{before}{comma} {name}".strip(), name) for name in best(typed, names, SELECT_LIMIT))
        return [
            app_commands.Choice(
                name=clip(f"{text} · {name.note}" if isinstance(name, Noted) and name.note else text, 100),
                value=text,
            )
            for text, name in found
            if len(text) <= 100
        ]


async def download(attachment: discord.Attachment, most: int) -> bytes:
    if attachment.size > most:
        size = f"{attachment.size / 2**20:.1f} MB"
        raise Refusal(f"That file is {size}, and the most is {most / 2**20:g} MB. Send a smaller one.")
    try:
        return await attachment.read()
    except UNREACHABLE as error:
        raise Refusal("Discord would not hand that file over, so nothing changed. Try again.") from error
