"""/confront"""

from typing import Any

from discord import app_commands
from discord.app_commands import Transform

from bot.delivery.desk import respond
from bot.store.visit import Visit
from bot.ui.options import Completed, Interaction
from bot.underhive.options import describe
from bot.underhive.sector.clashes import panels
from rules.underhive.battle.scenarios import SCENARIOS
from rules.underhive.sector.records import Confrontation, Terms


def _contested(visit: Visit, given: Any) -> list[str]:
    return list(dict.fromkeys(each.spot for each in visit.all(Confrontation)))


Contested = Transform[str, Completed(_contested)]


@app_commands.command(description="Settle a confrontation: offer battle, or report a tabletop game")
@app_commands.guild_only
@app_commands.choices(
    scenario=[app_commands.Choice(name=each.name, value=key) for key, each in SCENARIOS.items()]
)
@describe(hex="Which one (your own, if left out)", scenario="What to offer (a Gang Fight, if left out)")
async def confront(interaction: Interaction, hex: Contested = "", scenario: str = Terms.scenario) -> None:
    await respond(interaction, panels.ShowConfrontation(hex, scenario=scenario))
