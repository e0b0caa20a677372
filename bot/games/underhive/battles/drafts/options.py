"""The options that name a field."""

from discord.app_commands import Transform

from bot.games.underhive.battles.drafts import lookup
from bot.games.underhive.context import Context
from bot.ui.options import Autocomplete


def _own(ctx: Context, given: object) -> list[str]:
    return [each.name for each in lookup.known(ctx)]


def _playable(ctx: Context, given: object) -> list[str]:
    return [each.name for each in lookup.choices(ctx)]


OwnField = Transform[str, Autocomplete(_own)]
AnyField = Transform[str, Autocomplete(_playable)]
