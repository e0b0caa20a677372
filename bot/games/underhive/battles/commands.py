"""/battle"""

from typing import Literal

from discord import app_commands
from discord.app_commands import Range

from bot.delivery.interactions import respond
from bot.features.speech.actions import with_speech
from bot.features.speech.commands import Speech
from bot.games.underhive.battles import actions, panels
from bot.games.underhive.battles.field.options import AnyField
from bot.games.underhive.battles.options import GunName, Hours, Metres, Target, describe
from bot.games.underhive.battles.turns import actions as turns
from bot.games.underhive.options import (
    LIQUID_NAMES,
    SCENARIO_NAMES,
    AnyFighters,
    GangName,
    GangNames,
    MyFighter,
)
from bot.ui.options import Interaction, choices
from rules.underhive.battle.field.generation import Water
from rules.underhive.battle.field.squares import COMPASS
from rules.underhive.battle.setup.staging import Setup
from rules.underhive.battle.state.records import TURN_HOURS

battle = app_commands.Group(name="battle", description="Necromunda battles", guild_only=True)


@battle.command(description="Start a battle, in a thread of its own")
@describe(
    gangs="The gangs that fight, with commas between",
    fighters="Only these of their gangs take part (everyone fit, if left out)",
    name="What to call it",
    field="The map to fight on (freeform, with no map, if left out)",
    seed="Makes the same generated field again",
    scenario="What the battle is about; the first gang attacks (Gang Fight, if left out)",
    river="Adds water of this kind",
    water="Its shape (a river, if left out)",
    current="The river's current (none, if left out)",
    gas="Whether chemicals give off flammable gas (rolled, if left out)",
    hours="The turn clock (48, if left out)",
)
@choices(scenario=SCENARIO_NAMES, river={"rolled": "Roll for it"} | LIQUID_NAMES)
async def start(
    interaction: Interaction,
    gangs: GangNames = "",
    fighters: AnyFighters = "",
    name: str = "",
    field: AnyField = "",
    scenario: str = "gang_fight",
    river: str = "",
    water: Water = "river",
    current: Literal["none", "rolled", "weak", "medium", "strong"] = "none",
    gas: bool | None = None,
    seed: Range[int, 0, 999_999] | None = None,
    hours: Hours = TURN_HOURS,
) -> None:
    setup = Setup(scenario, field, seed, river, water, current, gas, hours)
    await respond(interaction, actions.StartBattle(gangs, fighters, name, setup))


@battle.command(description="See the order of play and how everyone stands")
async def status(interaction: Interaction) -> None:
    await respond(interaction, panels.ShowBattle())


@battle.command(name="pass", description="End a fighter's turn without attacking")
@describe()
async def pass_turn(
    interaction: Interaction, fighter: MyFighter | None = None, say: Speech | None = None
) -> None:
    await respond(interaction, with_speech(turns.PassTurn(fighter), say, fighter))


@battle.command(description="Spend a turn going into hiding, beside cover")
@describe(cover="With no map: what you hide behind (as you last said, if left out)")
async def hide(
    interaction: Interaction,
    fighter: MyFighter | None = None,
    cover: Literal["partial", "heavy"] | None = None,
    say: Speech | None = None,
) -> None:
    await respond(interaction, with_speech(turns.HideFighter(fighter, cover=cover), say, fighter))


@battle.command(description="Spend a turn waiting to fire at a foe who moves")
@choices(facing={point: point for point in COMPASS})
@describe(
    facing="On a map: the middle of the 90-degree cone (the nearest foe, if left out)",
    target="Fire only at this foe",
    weapon="What to fire (the first that you can, if left out)",
    range="With no map: how far off the ground that you watch is, in metres (12, if left out)",
    hide="With the Ambush skill: hide as well",
)
async def overwatch(
    interaction: Interaction,
    fighter: MyFighter | None = None,
    facing: str = "",
    target: Target | None = None,
    weapon: GunName | None = None,
    range: Metres | None = None,
    hide: bool = False,
    say: Speech | None = None,
) -> None:
    watch = turns.GoOnOverwatch(fighter, facing=facing, quarry=target, using=weapon, hide=hide, range=range)
    await respond(interaction, with_speech(watch, say, fighter))


@battle.command(description="With no map: come close enough to notice a hidden foe")
@describe(range="How close you have come to the hiding place, in metres")
async def search(
    interaction: Interaction,
    target: Target,
    range: Metres,
    fighter: MyFighter | None = None,
    say: Speech | None = None,
) -> None:
    await respond(interaction, with_speech(turns.Search(fighter, quarry=target, metres=range), say, fighter))


@battle.command(description="Take, wreck or free the scenario's objective, or use a medi-pack")
@describe(patient="The Down ally to use a medi-pack on")
async def use(
    interaction: Interaction,
    fighter: MyFighter | None = None,
    patient: Target | None = None,
    say: Speech | None = None,
) -> None:
    await respond(
        interaction, with_speech(turns.UseObjectiveOrMedipack(fighter, patient=patient), say, fighter)
    )


@battle.command(description="Use a fighter's turn to leave the field")
@describe()
async def flee(interaction: Interaction, fighter: MyFighter | None = None, say: Speech | None = None) -> None:
    await respond(interaction, with_speech(turns.Flee(fighter), say, fighter))


@battle.command(description="Withdraw your whole gang, and give up the battle")
@describe(gang="Which gang, if you run several")
async def bottle(interaction: Interaction, gang: GangName | None = None) -> None:
    await respond(interaction, actions.BottleOut(gang))


@battle.command(description="GM: bring more fighters in")
@describe(fighters="Who, with commas between", side="The gang they fight for (their own, if left out)")
async def join(interaction: Interaction, fighters: AnyFighters, side: GangName | None = None) -> None:
    await respond(interaction, actions.JoinBattle(fighters, side))


@battle.command(description="GM: end the battle, and roll injuries and experience")
@describe(winner="Who won (the last side standing, or else a draw, if left out)")
async def end(interaction: Interaction, winner: GangName | None = None) -> None:
    await respond(interaction, actions.EndBattle(winner))
