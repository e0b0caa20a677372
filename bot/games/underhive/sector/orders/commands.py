"""/orders and /away"""

from typing import Any

from discord import app_commands
from discord.app_commands import Range, Transform

from bot.delivery.interactions import respond
from bot.games.underhive import lookup
from bot.games.underhive.context import Context
from bot.games.underhive.options import GangName, MyFighters, describe
from bot.games.underhive.sector.actions import DeclareDone
from bot.games.underhive.sector.maps import places
from bot.games.underhive.sector.orders import actions, panels
from bot.ui.matching import match_all
from bot.ui.options import Autocomplete, Interaction, LabelledName
from rules.underhive.sector.assessment.orders import destinations, travel_options_of
from rules.underhive.sector.records import JOURNEYS, Order, Routine, Task


def _destinations(ctx: Context, given: Any) -> list[str]:
    gang = lookup.own_gang(ctx, given.gang)
    mine, travel = actions.under_orders(ctx, gang), travel_options_of(ctx, gang.id)
    fighters = match_all(given.fighters or "", mine, "fighter of yours") or mine
    if not (travel and fighters):
        return []
    tasks = [task for task in JOURNEYS if task in ([given.task] if given.task else ["move", "maglev"])]
    found = {there.spot: there for task in tasks for there in destinations(ctx, travel, fighters, task)}
    return [
        LabelledName(spot, places.about(ctx, there))
        for spot, there in found.items()
        if given.task or not travel.starts_a_fight(Order("move", spot))
    ]


Destination = Transform[str, Autocomplete(_destinations)]


@app_commands.command(description="Give your gang's orders for this turn, or see them")
@app_commands.guild_only
@app_commands.rename(to="hex")
@describe(
    task="What to do (a panel opens, if left out)",
    fighters="Who does it, with commas between (everyone who can, if left out)",
    to="Where to go, on the map",
    note="Anything else, for the GM to read",
    done="Say that the gang is done with this phase",
)
async def orders(
    interaction: Interaction,
    task: Task | None = None,
    fighters: MyFighters = "",
    to: Destination = "",
    note: Range[str, None, 1000] | None = None,
    done: bool = False,
    gang: GangName | None = None,
) -> None:
    if task or note or to:
        kind = actions.GiveLastOrders if done else actions.GiveOrders
        await respond(interaction, kind(gang, task=task, fighters=fighters, note=note, to=to))
    else:
        await respond(interaction, DeclareDone(gang) if done else panels.ShowOrders(gang))


@app_commands.command(description="Leave standing orders, so that your gang is spared the absence D12")
@app_commands.guild_only
@app_commands.rename(routine="orders")
@describe(
    routine="hold: work and keep claims. expand: scout and claim too. repeat: the last errands again",
    turns="For how many turns (until you are back, if left out)",
    autopilot="Let the autopilot fight the gang's confrontations, if the other side agrees",
    back="You are back: end the standing orders",
)
async def away(
    interaction: Interaction,
    routine: Routine = "hold",
    turns: Range[int, 1, 100] | None = None,
    autopilot: bool = False,
    back: bool = False,
    gang: GangName | None = None,
) -> None:
    await respond(interaction, actions.GoAway(gang, None if back else routine, turns, autopilot))
