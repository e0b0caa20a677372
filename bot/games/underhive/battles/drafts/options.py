"""The options that name a field."""

from discord.app_commands import Transform

from bot.games.underhive.battles.drafts import lookup
from bot.ui.options import Autocomplete

OwnField = Transform[str, Autocomplete(lambda ctx, _: [each.name for each in lookup.known(ctx)])]
AnyField = Transform[str, Autocomplete(lambda ctx, _: [each.name for each in lookup.choices(ctx)])]
