"""/confront"""

from typing import Any

from discord import app_commands
from discord.app_commands import Transform

from bot.delivery.desk import respond
from bot.store.visit import Visit
from bot.ui.options import Completed, Interaction
from bot.underhive.options import describe
from bot.underhive.sector.clashes import panels
from rules.underhive.sector.records import Confrontation


def _contested(visit: Visit, given: Any) -> list[str]:
    return list(dict.fromkeys(each.spot for each in visit.all(Confrontation)))


Contested = Transform[str, Completed(_contested)]


@app_commands.command(description="Settle a confrontation: offer battle, or report a tabletop game")
@app_commands.guild_only
@describe(hex="Which one (your own, if left out)")
async def confront(interaction: Interaction, hex: Contested = "") -> None:
    await respond(interaction, panels.ShowConfrontation(hex))
