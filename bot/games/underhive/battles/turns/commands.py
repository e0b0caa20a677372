"""/move, /shoot, /melee, /power and /gm correct"""

from typing import Literal

from discord import app_commands

from bot.delivery.interactions import respond
from bot.features.speech.actions import with_speech
from bot.features.speech.commands import Speech
from bot.games.underhive.battles.options import (
    GunName,
    Metres,
    Place,
    PowerName,
    ShotAt,
    Target,
    Targets,
    describe,
)
from bot.games.underhive.battles.turns import actions
from bot.games.underhive.battles.turns.corrections import CorrectAttack
from bot.games.underhive.options import MyFighter
from bot.ui.options import Interaction, gm
from rules.underhive.battle.field.layout import Cover
from rules.underhive.battle.state.records import Brink

SHADOW = "With no map: a bystander is near enough to cast the Shadow in the Warp on the psyker"


@app_commands.command(description="Walk, run or brace, and say where that leaves you")
@app_commands.guild_only
@describe(
    how="Running ends the turn (walk, if left out)",
    cover="Your cover afterwards",
    ally_near="You have an ally within 2 m",
    high="You are on higher ground",
    to="On a map: a square like F7, toward a fighter, away, or nearest cover",
    brink="With no map: the edge that you end within 1 m of, or the water itself",
    from_river="With no map: your metres from the river, for its gas",
    range="With no map: your metres from any foe on overwatch (as she said, if left out)",
)
async def move(
    interaction: Interaction,
    to: Place = "",
    how: Literal["walk", "run", "brace"] = "walk",
    cover: Cover | None = None,
    fighter: MyFighter | None = None,
    ally_near: bool | None = None,
    leader_near: bool | None = None,
    high: bool | None = None,
    brink: Brink | None = None,
    from_river: Metres | None = None,
    range: Metres | None = None,
    say: Speech | None = None,
) -> None:
    step = actions.MoveFighter(
        fighter,
        gait=how,
        to=to,
        cover=cover,
        ally_near=ally_near,
        leader_near=leader_near,
        high=high,
        brink=brink,
        from_river=from_river,
        range=range,
    )
    await respond(interaction, with_speech(step, say, fighter))


@app_commands.command(description="Fire one weapon, from the roll to hit to the injury")
@app_commands.guild_only
@describe(
    target="Who, or on a map a square for a blast or a template",
    weapon="What to fire (the first that you can, if left out)",
    sustained="False fires a single shot",
)
async def shoot(
    interaction: Interaction,
    target: ShotAt,
    fighter: MyFighter | None = None,
    weapon: GunName | None = None,
    range: Metres | None = None,
    cover: Cover | None = None,
    ally_near: bool | None = None,
    area: Targets = "",
    edge: Targets = "",
    sustained: bool = True,
    say: Speech | None = None,
) -> None:
    shot = actions.Shoot(
        fighter,
        using=weapon,
        range=range,
        target=target,
        cover=cover,
        ally_near=ally_near,
        area=area,
        edge=edge,
        sustained=sustained,
    )
    await respond(interaction, with_speech(shot, say, fighter))


@app_commands.command(description="Charge, or fight on, for a whole round of hand-to-hand combat")
@app_commands.guild_only
@describe(
    range="The distance to charge, in metres",
    higher="True if you have the higher ground, False if your foe has",
    charge="Outside a battle: False for no charge bonus",
)
async def melee(
    interaction: Interaction,
    target: Target,
    fighter: MyFighter | None = None,
    range: Metres | None = None,
    higher: bool | None = None,
    charge: bool = True,
    say: Speech | None = None,
) -> None:
    strike = actions.Melee(fighter, range=range, target=target, higher=higher, charging=charge)
    await respond(interaction, with_speech(strike, say, fighter))


@app_commands.command(description="Use a psychic power, and risk the Perils of the Warp")
@app_commands.guild_only
@describe(
    power="Which power (your first, if left out)",
    target="Who it is used on (yourself, if left out)",
    shadow=SHADOW,
)
async def power(
    interaction: Interaction,
    power: PowerName | None = None,
    target: Target | None = None,
    fighter: MyFighter | None = None,
    range: Metres | None = None,
    cover: Cover | None = None,
    area: Targets = "",
    edge: Targets = "",
    leader_near: bool | None = None,
    shadow: bool | None = None,
    say: Speech | None = None,
) -> None:
    use = actions.UsePower(
        fighter,
        using=power,
        range=range,
        target=target,
        cover=cover,
        area=area,
        edge=edge,
        leader_near=leader_near,
        shadow=shadow,
    )
    await respond(interaction, with_speech(use, say, fighter))


@gm.command(
    description="Play this battle's last attack again with the right range or cover, on the same dice"
)
@describe(
    range="The real distance in metres",
    cover="The target's real cover",
    attacker="Whose attack, if the last entry has several",
    shadow=SHADOW,
)
async def correct(
    interaction: Interaction,
    range: Metres | None = None,
    cover: Cover | None = None,
    ally_near: bool | None = None,
    attacker: Target | None = None,
    shadow: bool | None = None,
) -> None:
    await respond(interaction, CorrectAttack(range, cover, ally_near, attacker, shadow))
