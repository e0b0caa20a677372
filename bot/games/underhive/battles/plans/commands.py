"""/plan, and the parts of /battle that keep play moving."""

from discord import app_commands
from discord.app_commands import Range, Transform

from bot.delivery.interactions import respond
from bot.games.underhive.battles.commands import battle
from bot.games.underhive.battles.options import Hours
from bot.games.underhive.battles.plans import actions, giving, panel
from bot.games.underhive.options import MyFighter, MyFighters
from bot.ui.options import Autocomplete, Interaction
from rules.underhive.battle.state.orders import MOST_ROUNDS, Bottle, Overwatch, Parry, Shift

Zone = Transform[str, Autocomplete(lambda ctx, _: actions.zones())]
Hour = Range[int, 0, 23]


@app_commands.command(description="Give your fighters their next turns ahead of time, in private")
@app_commands.guild_only
@app_commands.describe(
    orders="Like: shoot Grub, else the nearest foe, else take cover (a panel, if left out)",
    fighters="Who, with commas between (all of yours, if left out)",
    rounds="How many rounds it holds, unless something happens (1, if left out)",
)
async def plan(
    interaction: Interaction,
    orders: str = "",
    fighters: MyFighters = "",
    rounds: Range[int, 1, MOST_ROUNDS] = 1,
) -> None:
    if orders:
        await respond(interaction, giving.GivePlan(orders=orders, fighters=fighters, rounds=rounds))
    else:
        await respond(interaction, panel.ShowPlans(rounds=rounds))


@battle.command(description="See or set the standing orders that settle your fighters' reactions")
@app_commands.describe(
    overwatch="Whom to fire at from overwatch",
    parry="Which of a foe's dice to parry",
    shift="Which way to shift a beaten foe's injury",
    bottle="The losses at which your gang withdraws",
    fighter="Only for this fighter (all of yours, if left out)",
)
async def standing(
    interaction: Interaction,
    overwatch: Overwatch | None = None,
    parry: Parry | None = None,
    shift: Shift | None = None,
    bottle: Bottle | None = None,
    fighter: MyFighter | None = None,
) -> None:
    await respond(interaction, actions.SetStandingOrders(fighter, overwatch, parry, shift, bottle))


@battle.command(description="Have the bot play your fighters, or take them back")
@app_commands.describe(
    on="False takes them back", fighters="Who, with commas between (all of yours, if left out)"
)
async def autopilot(interaction: Interaction, on: bool = True, fighters: MyFighters = "") -> None:
    await respond(interaction, actions.SetAutopilot(on, fighters))


@battle.command(description="GM: have autopilot play this battle to its end")
async def settle(interaction: Interaction) -> None:
    await respond(interaction, actions.SettleBattle())


@battle.command(description="GM: change how long each turn may take")
@app_commands.describe(hours="The hours for each turn")
async def clock(interaction: Interaction, hours: Hours) -> None:
    await respond(interaction, actions.SetClock(hours))


@battle.command(description="Set the hours in which battles neither ping you nor run out your clock")
@app_commands.describe(
    zone="Your time zone, such as Europe/London",
    start="The hour they start (22, if left out)",
    end="The hour they end (8, if left out). The same as the start turns them off",
)
async def quiet(interaction: Interaction, zone: Zone, start: Hour = 22, end: Hour = 8) -> None:
    await respond(interaction, actions.SetQuietHours(zone, start, end))
