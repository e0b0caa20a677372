"""/battle, /move, /shoot, /melee, /power and /gm correct"""

from contextlib import suppress
from typing import Any, Literal

from discord import app_commands
from discord.app_commands import Range, Transform

from bot.delivery.desk import respond
from bot.store.visit import Visit
from bot.table.speech.actions import saying
from bot.table.speech.commands import SAY, Speech
from bot.ui.messages import Pick
from bot.ui.options import Completed, Interaction, Noted, describer, gm
from bot.underhive.battles import actions, panels, targets, turns
from bot.underhive.battles.lookup import acting, battle_here, gun_key, on_field
from bot.underhive.lookup import plays
from bot.underhive.options import AnyFighters, GangName, GangNames, MyFighter, names
from rules.errors import Refusal
from rules.underhive.battle import aiming, casting, weapons
from rules.underhive.battle.actors import Actor
from rules.underhive.battle.field.making import Water, ready_made
from rules.underhive.battle.field.squares import COMPASS
from rules.underhive.battle.records import TURN_HOURS, Brink, Cover
from rules.underhive.battle.rivers.liquids import LIQUIDS
from rules.underhive.battle.scenarios import SCENARIOS
from rules.underhive.battle.staging import Setup


def _targets(visit: Visit, given: Any) -> list[str]:
    battle = battle_here(visit)
    return names(sorted(on_field(visit, battle.id if battle else None), key=lambda each: plays(visit, each)))


def _shot_at(visit: Visit, given: Any) -> list[str]:
    """In a battle, those that she can hit come first, each with her chance to take them down."""
    with suppress(Refusal):
        fighter = acting(visit, given.fighter)
        if fighter.battle is not None:
            actor = Actor(visit, fighter.id)
            gun = aiming.choose_gun(actor, gun_key(visit, fighter, given.weapon) if given.weapon else None)
            picks = targets.shots(actor, gun, None if actor.mapped else given.range)
            return list(dict.fromkeys([*map(_noted, picks), *_targets(visit, given)]))
    return _targets(visit, given)


def _noted(pick: Pick) -> str:
    name = Noted(pick.label)
    name.note = pick.note
    return name


def _places(visit: Visit, given: Any) -> list[str]:
    return [
        "nearest cover",
        "toward the nearest foe",
        "away",
        *(f"toward {it}" for it in _targets(visit, given)),
    ]


def _guns(visit: Visit, given: Any) -> list[str]:
    return names(weapons.guns(acting(visit, given.fighter), visit.catalogue))


def _powers(visit: Visit, given: Any) -> list[str]:
    return names(casting.powers(acting(visit, given.fighter), visit.catalogue))


Target = Transform[str, Completed(_targets)]
ShotAt = Transform[str, Completed(_shot_at)]
Targets = Transform[str, Completed(_targets, several=True)]
Place = Transform[str, Completed(_places)]
GunName = Transform[str, Completed(_guns)]
PowerName = Transform[str, Completed(_powers)]
Metres = Range[int, 0, 1000]
Hours = Range[int, 1, 336]

describe = describer(
    fighter="Which of your fighters (the one whose turn it is, if left out)",
    target="Who",
    say=SAY,
    range="The distance in metres (short range, if left out)",
    cover="The target's cover (as their player last said, if left out)",
    ally_near="The target has an ally within 2 m",
    area="Others in the blast or template, or near the target of a burst, with commas between",
    edge="Those at the edge of the blast or template",
    leader_near="Your Leader is within 6 m",
)


def _choices(labels: dict[str, str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=label, value=key) for key, label in labels.items()]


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
@app_commands.choices(
    field=_choices({"random": "A generated field"} | {key: it.name for key, it in ready_made().items()}),
    scenario=_choices({key: each.name for key, each in SCENARIOS.items()}),
    river=_choices({"rolled": "Roll for it"} | {key: it.name.capitalize() for key, it in LIQUIDS.items()}),
)
async def start(
    interaction: Interaction,
    gangs: GangNames = "",
    fighters: AnyFighters = "",
    name: str = "",
    field: str = "",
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
async def pass_turn(interaction: Interaction, fighter: MyFighter | None = None) -> None:
    await respond(interaction, turns.PassTurn(fighter))


@battle.command(description="Spend a turn going into hiding, beside cover")
@describe(cover="With no map: what you hide behind (as you last said, if left out)")
async def hide(
    interaction: Interaction,
    fighter: MyFighter | None = None,
    cover: Literal["partial", "heavy"] | None = None,
) -> None:
    await respond(interaction, turns.HideFighter(fighter, None, cover))


@battle.command(description="Spend a turn waiting to fire at a foe who moves")
@app_commands.choices(facing=_choices({point: point for point in COMPASS}))
@describe(
    facing="On a map: the middle of the 90-degree cone (the nearest foe, if left out)",
    target="Fire only at this foe",
    weapon="What to fire (the first that you can, if left out)",
    hide="With the Ambush skill: hide as well",
)
async def overwatch(
    interaction: Interaction,
    fighter: MyFighter | None = None,
    facing: str = "",
    target: Target | None = None,
    weapon: GunName | None = None,
    hide: bool = False,
) -> None:
    await respond(interaction, turns.WatchFrom(fighter, None, facing, target, weapon, hide))


@battle.command(description="With no map: come close enough to notice a hidden foe")
@describe(range="How close you have come to the hiding place, in metres")
async def search(
    interaction: Interaction, target: Target, range: Metres, fighter: MyFighter | None = None
) -> None:
    await respond(interaction, turns.LookFor(fighter, None, target, range))


@battle.command(description="Take, wreck or free the scenario's objective, or use a medi-pack")
@describe(patient="The Down ally to use a medi-pack on")
async def use(
    interaction: Interaction, fighter: MyFighter | None = None, patient: Target | None = None
) -> None:
    await respond(interaction, turns.UseThing(fighter, None, patient))


@battle.command(description="Use a fighter's turn to leave the field")
@describe()
async def flee(interaction: Interaction, fighter: MyFighter | None = None) -> None:
    await respond(interaction, turns.FleeField(fighter))


@battle.command(description="Withdraw your whole gang, and give up the battle")
@describe(gang="Which gang, if you run several")
async def bottle(interaction: Interaction, gang: GangName | None = None) -> None:
    await respond(interaction, actions.BottleOut(gang))


@battle.command(description="For a GM: bring more fighters in")
@describe(fighters="Who, with commas between", side="The gang they fight for (their own, if left out)")
async def join(interaction: Interaction, fighters: AnyFighters, side: GangName | None = None) -> None:
    await respond(interaction, actions.JoinBattle(fighters, side))


@battle.command(description="For a GM: end the battle, and roll injuries and experience")
@describe(winner="Who won (the last side standing, or else a draw, if left out)")
async def end(interaction: Interaction, winner: GangName | None = None) -> None:
    await respond(interaction, actions.EndBattle(winner))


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
    say: Speech | None = None,
) -> None:
    stance = cover, ally_near, leader_near, high
    step = turns.MoveFighter(fighter, None, how, *stance, (), to, brink, from_river)
    await respond(interaction, saying(step, say, fighter))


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
    shot = turns.Shoot(
        fighter, None, weapon, range, target, cover, ally_near, area, edge, sustained=sustained
    )
    await respond(interaction, saying(shot, say, fighter))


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
    strike = turns.Strike(fighter, range=range, target=target, higher=higher, charging=charge)
    await respond(interaction, saying(strike, say, fighter))


@app_commands.command(description="Use a psychic power, and risk the Perils of the Warp")
@app_commands.guild_only
@describe(power="Which power (your first, if left out)", target="Who it is used on (yourself, if left out)")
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
    say: Speech | None = None,
) -> None:
    use = turns.UsePower(
        fighter, None, power, range, target, cover, area=area, edge=edge, leader_near=leader_near
    )
    await respond(interaction, saying(use, say, fighter))


@gm.command(
    description="Play this battle's last attack again with the right range or cover, on the same dice"
)
@describe(range="The real distance in metres", cover="The target's real cover")
async def correct(
    interaction: Interaction,
    range: Metres | None = None,
    cover: Cover | None = None,
    ally_near: bool | None = None,
) -> None:
    await respond(interaction, actions.CorrectAttack(range, cover, ally_near))
