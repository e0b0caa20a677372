"""Options that name characters, in any game."""

from collections.abc import Sequence
from typing import Any

from discord.app_commands import Transform

from bot.features.registry import cast_of
from bot.store.context import CampaignContext
from bot.ui.options import Autocomplete
from rules.references import name_of, player_of

UNSEEN = "GM: keep the NPC out of sight, until you bring her on with /scene"


def everyone(ctx: CampaignContext, filled: Any) -> Sequence[str]:
    return cast_of(ctx).names(ctx)


def _playable(ctx: CampaignContext, filled: Any) -> Sequence[str]:
    if (member := ctx.member) is None:
        return []
    if member.gm:
        return everyone(ctx, filled)
    return [name_of(it) for it in cast_of(ctx).everyone(ctx) if player_of(it) == member.id]


Playable = Transform[str, Autocomplete(_playable)]
Anyone = Transform[str, Autocomplete(everyone)]
Several = Transform[str, Autocomplete(everyone, several=True)]
