"""/gm advance and /gm extend"""

from typing import Literal

from discord.app_commands import Range

from bot.delivery.interactions import respond
from bot.games.underhive.options import describe
from bot.games.underhive.sector import actions
from bot.ui.options import Interaction, gm
from rules.underhive.sector.records import Phase


@gm.command(description="Close this phase. With none open, it starts a season of campaign turns")
@describe(now="Don't ask first, even if gangs have yet to answer")
async def advance(interaction: Interaction, now: bool = False) -> None:
    await respond(interaction, actions.AdvancePhase(now))


@gm.command(description="Move this phase's deadline, or hold a phase open")
@describe(
    hours="How much later; below zero for sooner",
    hold="A phase of this turn that is to wait for you or its deadline, even if every gang is done",
)
async def extend(
    interaction: Interaction,
    hours: Range[int, -2000, 2000] | None = None,
    hold: Literal[Phase, "nothing"] | None = None,
) -> None:
    await respond(interaction, actions.ExtendPhase(hours, hold))
