"""/odds shoot, melee, power and river. They take bare numbers, and so need no campaign."""

from discord import app_commands
from discord.app_commands import Range

from bot.delivery.interactions import calculate
from bot.games.underhive.options import LIQUID_NAMES
from bot.ui.messages import lines
from bot.ui.odds import table
from bot.ui.options import Interaction, choices, odds
from rules.underhive.battle.field.liquids import LIQUIDS
from rules.underhive.melee import Duellist
from rules.underhive.odds import of_melee, of_power, of_river, of_shot
from rules.underhive.wounds import NO_SAVE, Blow, Guard

Stat = Range[int, 1, 10]
Save = Range[int, 2, 7]


@odds.command(description="Necromunda: what one shot does")
@app_commands.describe(
    bs="Ballistic Skill, after modifiers",
    strength="The weapon's Strength",
    toughness="The target's Toughness",
    wounds="The Wounds that the target has left",
    damage="A number, or dice such as D3",
    save="The armour save: 5 for 5+",
    save_mod="-1 worsens the armour save by one",
    cover="The cover save: 5 for partial, 4 for heavy",
    high_impact="Out on a 5 too, as from Strength 7",
)
async def shoot(
    interaction: Interaction,
    bs: Range[int, -4, 10],
    strength: Stat,
    toughness: Stat,
    wounds: Range[int, 0, 10] = 1,
    damage: str = "1",
    save: Save = NO_SAVE,
    save_mod: Range[int, -6, 6] = 0,
    cover: Save = NO_SAVE,
    high_impact: bool = False,
) -> None:
    blow, guard = Blow(strength, damage, save_mod, high_impact), Guard(toughness, wounds, cover, armour=save)
    heading = f"**BS {bs}, Strength {strength} against Toughness {toughness}**"
    await calculate(interaction, lambda: lines(heading, table(of_shot(bs, blow, guard))))


@odds.command(description="Necromunda: the hits won in a round of hand-to-hand combat")
@app_commands.describe(
    dice="Your attack dice",
    ws="Your Weapon Skill",
    initiative="Your Initiative, which breaks a tie",
    foe_dice="The foe's attack dice",
    foe_ws="The foe's Weapon Skill",
    foe_initiative="The foe's Initiative",
    bonus="Added to your score, as for a charge",
)
async def melee(
    interaction: Interaction,
    dice: Stat,
    ws: Stat,
    initiative: Stat,
    foe_dice: Stat,
    foe_ws: Stat,
    foe_initiative: Stat,
    bonus: Range[int, -10, 10] = 0,
) -> None:
    sides = Duellist(dice, ws, initiative, bonus), Duellist(foe_dice, foe_ws, foe_initiative)
    heading = "**Hits won.** Below zero, the foe wins."
    await calculate(interaction, lambda: lines(heading, table(of_melee(*sides))))


@odds.command(description="Necromunda: whether a psychic power works, and whether it brings Perils")
@app_commands.describe(leadership="The psyker's Leadership", shadow="Under the Shadow in the Warp")
async def power(interaction: Interaction, leadership: Stat, shadow: bool = False) -> None:
    heading = f"**Leadership {leadership}**"
    await calculate(interaction, lambda: lines(heading, table(of_power(leadership, shadow=shadow))))


@odds.command(description="Necromunda: what one recovery phase in a river does")
@app_commands.describe(kind="The liquid", toughness="The swimmer's Toughness")
@choices(kind=LIQUID_NAMES)
async def river(interaction: Interaction, kind: str, toughness: Stat) -> None:
    heading = f"**Toughness {toughness} in {LIQUIDS[kind].name}**"
    await calculate(interaction, lambda: lines(heading, table(of_river(kind, toughness))))
