"""/hero craft"""

from typing import Literal

from discord import app_commands

from bot.delivery.interactions import respond
from bot.games.herohammer.options import Arm, Points, hero
from bot.games.herohammer.sheets import actions, views
from bot.party.options import Played, Words, describe
from bot.ui.options import Interaction
from rules.herohammer.crafting import BrewPlan, GunPlan, Workshop

craft = app_commands.Group(name="craft", description="Make things", parent=hero)

Few = app_commands.Range[int, 0, 12]

_WORK = {
    "magical": "Magically treated parts",
    "superb_parts": "Superb parts",
    "superb_shop": "Superb facilities",
    "double_time": "Take twice as long",
    "quote": "Only see the roll",
}
XP, EFFECT = "XP that the GM asks", "Such as: 2d6 killing"


@craft.command(description="Gunsmithing, for 10 Days to Live")
@describe(
    **_WORK,
    xp=XP,
    form="Its size",
    blast="Normal damage, not killing",
    charges="Can't be reloaded",
    shots="Shots held, if it repeats",
    psl="Levels for called shots",
    ocv="Its OCV bonus",
    dwarven="Dwarven parts",
)
async def gun(
    interaction: Interaction,
    name: str,
    form: Literal["pistol", "rifle"],
    blast: bool = False,
    charges: bool = False,
    shots: Few = 0,
    psl: Few = 0,
    ocv: Few = 0,
    dwarven: bool = False,
    magical: bool = False,
    superb_parts: bool = False,
    superb_shop: bool = False,
    double_time: bool = False,
    xp: Points = 0,
    quote: bool = False,
    character: Played | None = None,
) -> None:
    workshop = Workshop(dwarven, magical, superb_parts, superb_shop, double_time)
    plan = GunPlan(form == "pistol", not blast, charges, shots, psl, ocv)
    work = actions.CraftItem(character, name, "special", xp, workshop=workshop, gun=plan)
    await respond(interaction, views.Quote(work) if quote else work)


@craft.command(description="A potion, salve or grenade, for 5 Days to Live")
@describe(**_WORK, xp=XP, effect=EFFECT, thrown="Safe to throw", metres="Area covered")
async def alchemy(
    interaction: Interaction,
    name: str,
    effect: Words = "",
    thrown: bool = False,
    metres: Few = 0,
    magical: bool = False,
    superb_parts: bool = False,
    superb_shop: bool = False,
    double_time: bool = False,
    xp: Points = 0,
    quote: bool = False,
    character: Played | None = None,
) -> None:
    workshop = Workshop(
        magical=magical, superb_parts=superb_parts, superb_shop=superb_shop, double_time=double_time
    )
    work = actions.CraftItem(
        character, name, "alchemical", xp, effect, workshop, brew=BrewPlan(thrown, metres=metres)
    )
    await respond(interaction, views.Quote(work) if quote else work)


@craft.command(description="Anything else, for 8 to 30 Days to Live")
@describe(kind="What sort", xp=XP, effect=EFFECT)
async def item(
    interaction: Interaction,
    name: str,
    kind: Literal["scroll", "special", "enchantable", "masterwork"],
    effect: Words = "",
    xp: Points = 0,
    character: Played | None = None,
) -> None:
    await respond(interaction, actions.CraftItem(character, name, kind, xp, effect))


@craft.command(description="Old rules: buy a better Activation roll")
@describe(gun="The gun to tune", bonus="1 XP for each +1")
async def tune(interaction: Interaction, gun: Arm, bonus: Few, character: Played | None = None) -> None:
    await respond(interaction, actions.Tune(character, gun, bonus))
