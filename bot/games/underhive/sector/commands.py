"""/gm advance and /gm extend"""

from discord.app_commands import Range

from bot.delivery.interactions import respond
from bot.games.underhive.options import describe
from bot.games.underhive.sector import actions
from bot.ui.options import Interaction, gm


@gm.command(description="Open the next phase. The first time, it starts campaign turns")
@describe(now="Don't ask first, even if gangs have yet to answer")
async def advance(interaction: Interaction, now: bool = False) -> None:
    await respond(interaction, actions.AdvancePhase(now))


@gm.command(description="Move this phase's deadline")
@describe(hours="How much later; below zero for sooner")
async def extend(interaction: Interaction, hours: Range[int, -2000, 2000]) -> None:
    await respond(interaction, actions.ExtendPhase(hours))
