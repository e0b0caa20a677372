"""/confront"""

from typing import Any

from discord import app_commands
from discord.app_commands import Transform

from bot.delivery.interactions import respond
from bot.games.underhive.context import Context
from bot.games.underhive.options import SCENARIO_NAMES, describe
from bot.games.underhive.sector.confrontations import panels
from bot.ui.options import Autocomplete, Interaction, choices
from rules.underhive.sector.records import Confrontation, Terms


def _contested(ctx: Context, given: Any) -> list[str]:
    return list(dict.fromkeys(each.spot for each in ctx.all(Confrontation)))


Contested = Transform[str, Autocomplete(_contested)]


@app_commands.command(description="Settle a confrontation: offer battle, or report a tabletop game")
@app_commands.guild_only
@choices(scenario=SCENARIO_NAMES)
@describe(hex="Which one (your own, if left out)", scenario="What to offer (a Gang Fight, if left out)")
async def confront(interaction: Interaction, hex: Contested = "", scenario: str = Terms.scenario) -> None:
    await respond(interaction, panels.ShowConfrontation(hex, scenario=scenario))
