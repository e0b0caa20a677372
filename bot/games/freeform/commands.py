"""/freeform"""

from discord import app_commands

from bot.delivery.interactions import respond
from bot.features.unseen.actions import prepared
from bot.games.freeform import actions, views
from bot.party.commands import add_fights, game_group
from bot.party.options import Played, describe
from bot.ui.options import Interaction
from rules.freeform.testing import MOST_DICE, MOST_SIDES

freeform = game_group("freeform", "freeform", "Play any other game")
add_fights(freeform, "freeform")


@freeform.command(description="Make a character, with any numbers that your game has")
@describe(numbers="Such as STR 3, Stealth 5, HP 12/12")
async def create(
    interaction: Interaction, name: str, numbers: str = "", npc: bool = False, unseen: bool = False
) -> None:
    await respond(interaction, prepared(actions.CreateCharacter(name, numbers, npc or unseen), unseen))


@freeform.command(description="Change a sheet's numbers. With no changes given, a form opens")
@app_commands.rename(to_set="set", to_add="add")
@describe(
    to_add="Changes, such as HP -3, Gold +10",
    to_set="New values, such as HP 9, Initiative 14",
    down="Someone who is down has no turns",
)
async def edit(
    interaction: Interaction,
    to_add: str = "",
    to_set: str = "",
    down: bool | None = None,
    character: Played | None = None,
) -> None:
    if to_add or to_set or down is not None:
        await respond(interaction, actions.ChangeNumbers(character, to_set, to_add, down))
    else:
        await respond(interaction, views.AskForNumbers(character))


@freeform.command(
    name="tests", description="GM: say how /test rolls. At first it is a D20 plus the number, against 10"
)
@describe(
    dice="How many dice",
    sides="Their sides",
    target="What the dice plus the number must reach (leave it out to roll the number or under)",
)
async def roll_rule(
    interaction: Interaction,
    dice: app_commands.Range[int, 1, MOST_DICE],
    sides: app_commands.Range[int, 2, MOST_SIDES],
    target: app_commands.Range[int, 1, 1000] | None = None,
) -> None:
    await respond(interaction, actions.SetRollRule(dice, sides, target))
