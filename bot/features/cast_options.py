"""Options that name characters, in any game."""

from typing import Any

from discord.app_commands import Transform

from bot.features.registry import cast_of
from bot.store.context import CampaignContext
from bot.ui.options import Autocomplete
from rules.references import name_of, player_of

UNSEEN = "GM: keep the NPC out of sight, until you bring her on with /scene"


def everyone(ctx: CampaignContext, filled: Any) -> list[str]:
    """Return every name in the story, with the party's first."""
    cast = cast_of(ctx)
    return list(dict.fromkeys(map(name_of, [*cast.party(ctx), *cast.everyone(ctx)])))


def _playable(ctx: CampaignContext, filled: Any) -> list[str]:
    if ctx.is_gm:
        return everyone(ctx, filled)
    return [name_of(it) for it in cast_of(ctx).everyone(ctx) if ctx.member and player_of(it) == ctx.me.id]


Playable = Transform[str, Autocomplete(_playable)]
Anyone = Transform[str, Autocomplete(everyone)]
Several = Transform[str, Autocomplete(everyone, several=True)]
