"""/character and /advance"""

from discord import app_commands

from bot.delivery.interactions import respond
from bot.games.underhive.characters import actions, panels, sheet
from bot.games.underhive.options import (
    AnyFighter,
    ClassName,
    GangName,
    KitItem,
    MyFighter,
    WareName,
    describe,
)
from bot.ui.options import Interaction

character = app_commands.Group(name="character", description="Necromunda characters", guild_only=True)


@character.command(description="Make a character who can play at once, and then choose kit and options")
@app_commands.rename(role="class")
@describe(name="What the character is called", role="Gang Leader, Ganger, Heavy, Psyker and so on")
async def create(interaction: Interaction, name: str, role: ClassName, gang: GangName | None = None) -> None:
    await respond(interaction, actions.CreateCharacter(name, role, gang))


@character.command(description="See a fighter's sheet")
@describe(fighter="Anyone in the campaign (your own character, if left out)")
async def show(interaction: Interaction, fighter: AnyFighter | None = None) -> None:
    await respond(interaction, sheet.ShowFighter(fighter))


@character.command(description="Go back to a new character's starting options")
@describe()
async def setup(interaction: Interaction, fighter: MyFighter | None = None) -> None:
    await respond(interaction, panels.ShowSetup(fighter))


@character.command(description="Browse what a fighter can buy and sell")
@describe()
async def shop(interaction: Interaction, fighter: MyFighter | None = None) -> None:
    await respond(interaction, panels.ShowShop(fighter))


@character.command(description="Buy a weapon or a piece of gear by name")
@describe(item="What to buy")
async def buy(interaction: Interaction, item: WareName, fighter: MyFighter | None = None) -> None:
    await respond(interaction, actions.BuyItem(fighter, picked=(item,)))


@character.command(description="Sell something for half its price")
@describe(item="What to sell")
async def sell(interaction: Interaction, item: KitItem, fighter: MyFighter | None = None) -> None:
    await respond(interaction, actions.SellItem(fighter, picked=(item,)))


@character.command(description="Choose the weapon that is fired by default, and strikes first")
@describe(weapon="Which weapon")
async def wield(interaction: Interaction, weapon: KitItem, fighter: MyFighter | None = None) -> None:
    await respond(interaction, actions.Wield(fighter, weapon=weapon))


@character.command(description="Shake off the wounds and conditions picked up outside a battle")
@describe()
async def rest(interaction: Interaction, fighter: MyFighter | None = None) -> None:
    await respond(interaction, actions.RestFighter(fighter))


@app_commands.command(description="Roll an advance that a fighter has earned")
@app_commands.guild_only
@describe()
async def advance(interaction: Interaction, fighter: MyFighter | None = None) -> None:
    await respond(interaction, actions.TakeAdvance(fighter))
