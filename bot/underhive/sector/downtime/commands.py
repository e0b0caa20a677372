"""/downtime"""

from typing import Any, Literal

from discord import app_commands
from discord.app_commands import Transform

from bot.delivery.desk import respond
from bot.store.visit import Visit
from bot.ui.options import Completed, Interaction
from bot.underhive import lookup
from bot.underhive.options import MyFighter, describe, names
from bot.underhive.sector.downtime import actions
from rules.underhive.territory import lands_of


def _lands(visit: Visit, given: Any) -> list[str]:
    return names(lands_of(visit, lookup.own_fighter(visit, given.fighter).gang))


LandName = Transform[str, Completed(_lands)]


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
