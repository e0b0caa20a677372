"""/downtime"""

from typing import Any, Literal

from discord import app_commands
from discord.app_commands import Transform

from bot.delivery.interactions import respond
from bot.games.underhive import lookup
from bot.games.underhive.context import Context
from bot.games.underhive.options import MyFighter, describe, names
from bot.games.underhive.sector.downtime import actions
from bot.ui.options import Autocomplete, Interaction
from rules.underhive.territory import lands_of


def _lands(ctx: Context, given: Any) -> list[str]:
    return names(lands_of(ctx, lookup.own_fighter(ctx, given.fighter).gang))


LandName = Transform[str, Autocomplete(_lands)]


@app_commands.command(description="In story play: run an errand, once the GM approves it")
@app_commands.guild_only
@describe(
    errand="Shop for rarities, recruit, explore or work", territory="Which to work (the richest, if left out)"
)
async def downtime(
    interaction: Interaction,
    errand: Literal["rarities", "recruit", "explore", "work"],
    fighter: MyFighter | None = None,
    territory: LandName | None = None,
) -> None:
    await respond(interaction, actions.RunErrand(errand, fighter, territory))
