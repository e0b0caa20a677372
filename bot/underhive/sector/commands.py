"""/orders, /downtime, /gm advance and /gm extend"""

from typing import Any, Literal

from discord import app_commands
from discord.app_commands import Range, Transform

from bot.delivery.desk import respond
from bot.store.visit import Visit
from bot.ui.options import Completed, Interaction, gm
from bot.underhive import lookup
from bot.underhive.options import GangName, MyFighter, MyFighters, describe, names
from bot.underhive.sector import actions, panels
from rules.underhive.sector.records import Task
from rules.underhive.territory import lands_of


def _lands(visit: Visit, given: Any) -> list[str]:
    return names(lands_of(visit, lookup.own_fighter(visit, given.fighter).gang))


LandName = Transform[str, Completed(_lands)]


@app_commands.command(description="Give your gang's orders for this turn, or see them")
@app_commands.guild_only
@describe(
    task="What to do (a panel opens, if left out)",
    fighters="Who does it, with commas between (everyone who can, if left out)",
    note="Anything else, for the GM to read",
    done="Say that the gang is done with this phase",
)
async def orders(
    interaction: Interaction,
    task: Task | None = None,
    fighters: MyFighters = "",
    note: Range[str, None, 1000] | None = None,
    done: bool = False,
    gang: GangName | None = None,
) -> None:
    if task or note:
        await respond(interaction, actions.GiveOrders(gang, None, task, fighters, note))
    else:
        await respond(interaction, actions.DeclareDone(gang) if done else panels.ShowOrders(gang))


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


@gm.command(description="Open the next phase. The first time, it starts campaign turns")
@describe(now="Don't ask first, even if gangs have yet to answer")
async def advance(interaction: Interaction, now: bool = False) -> None:
    await respond(interaction, actions.AdvancePhase(now))


@gm.command(description="Move this phase's deadline")
@describe(hours="How much later; below zero for sooner")
async def extend(interaction: Interaction, hours: Range[int, -2000, 2000]) -> None:
    await respond(interaction, actions.ExtendPhase(hours))
