"""Command options that complete names from the campaign."""

from collections.abc import Callable, Sequence
from typing import Any

from discord import Interaction, app_commands

from bot.delivery.desk import caller_of
from bot.store.visit import Visit
from bot.ui.matching import best
from bot.ui.messages import SELECT_LIMIT
from bot.ui.text import clip
from rules.errors import Refusal

# The names on offer, given the campaign and the options that have been filled in so far.
Names = Callable[[Visit, Any], Sequence[str]]


class Completed(app_commands.Transformer[Any]):
    """Text with suggestions. With `several`, it completes the last of a list of names."""

    def __init__(self, names: Names, *, several: bool = False) -> None:
        self._names = names
        self._several = several

    async def transform(self, interaction: Interaction[Any], value: str, /) -> str:
        return value

    async def autocomplete(
        self, interaction: Interaction[Any], value: int | float | str, /
    ) -> list[app_commands.Choice[int | float | str]]:
        try:
            async with interaction.client.store.read(caller_of(interaction)) as (visit, _):
                names = self._names(visit, interaction.namespace)
        except Refusal:
            return []
        before, comma, typed = str(value).rpartition(",") if self._several else ("", "", str(value))
        values = (f"{before}{comma} {name}".strip() for name in best(typed, names, SELECT_LIMIT))
        return [
            app_commands.Choice(name=clip(value, 100), value=value) for value in values if len(value) <= 100
        ]
