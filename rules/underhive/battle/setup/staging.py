"""What is agreed before a battle: its scenario, its field, its river and its clock."""

from dataclasses import replace
from typing import Literal, get_args

from rules.errors import Refusal
from rules.references import SafeText
from rules.underhive.battle.field import generation, liquids
from rules.underhive.battle.field.generation import Water
from rules.underhive.battle.field.layout import Field
from rules.underhive.battle.field.liquids import Current
from rules.underhive.battle.scenarios import SCENARIOS
from rules.underhive.battle.state import events
from rules.underhive.battle.state.actors import update
from rules.underhive.battle.state.records import TURN_HOURS, Battle, Battlefield, TurnHours
from rules.underhive.catalogue import Game
from rules.value import Value

SEEDS = 9999


class Setup(Value):
    """`field` is "random", a ready-made one, or "" for freeform. `river` is a liquid, "rolled" or "".

    `gas` says whether chemicals give off flammable gas; left as None, it is rolled. With `autopilot`,
    the bot plays everyone, and the battle is over as soon as it starts.
    """

    scenario: SafeText = "gang_fight"
    field: SafeText = ""
    seed: int | None = None
    river: SafeText = ""
    water: Water = "river"
    current: Current | Literal["rolled"] = "none"
    gas: bool | None = None
    hours: TurnHours = TURN_HOURS
    autopilot: bool = False


FREEFORM = Setup()


def checked(setup: Setup) -> Setup:
    """Refuse what can't be played, and fill in what the rest implies."""
    for what, given, known in (
        ("scenario", setup.scenario, [*SCENARIOS]),
        ("field", setup.field or "random", ["random", *generation.ready_made()]),
        ("river", setup.river or "rolled", ["rolled", *liquids.LIQUIDS]),
        ("current", setup.current, ["rolled", *get_args(Current)]),
    ):
        if given not in known:
            raise Refusal(f'There is no {what} called "{given[:40]}". Choose from: {", ".join(known)}.')
    scenario = SCENARIOS[setup.scenario]
    if setup.seed is not None and setup.field not in ("", "random"):
        raise Refusal("A seed makes a generated field. Leave out the seed, or the ready-made field.")
    if scenario.needs_bridge and setup.water == "pond":
        raise Refusal(f"{scenario.name} needs a bridge, and a pond has none. Use a river or a lake.")
    if setup.water != "river" and setup.current != "none":
        raise Refusal(f"A {setup.water} has no current. Leave it out, or use a river.")
    implied = setup.water != "river" or setup.current != "none" or setup.gas is not None
    return replace(
        setup,
        field=setup.field or ("random" if setup.seed is not None else ""),
        river=setup.river or scenario.liquid or ("rolled" if implied else ""),
    )


def lay_out(game: Game, battle: Battle, setup: Setup, fighters: int) -> Battle:
    """Roll the river, make the field, and set out the objectives."""
    if setup.river:
        river = liquids.find(game.dice, setup.river, setup.water, setup.current, setup.gas)
        battle = update(game, battle.id, river=river)
        game.emit(events.RiverFound(river))
    seed = None
    if setup.field:
        if setup.field == "random":
            seed = game.dice.die("Field", sides=SEEDS) if setup.seed is None else setup.seed
        battlefield = game.put(Battlefield(game.new_id(), battle.id, _field(setup, seed, fighters)))
        battle = update(game, battle.id, battlefield=battlefield.id)
    scenario = SCENARIOS[setup.scenario]
    battle = update(game, battle.id, objectives=tuple(scenario.objectives(game, battle)))
    if setup.field or setup.scenario != FREEFORM.scenario:
        attacker = battle.sides[0] if scenario.has_attacker else None
        game.emit(events.Staged(setup.scenario, setup.field, seed, attacker))
    return battle


def _field(setup: Setup, seed: int | None, fighters: int) -> Field:
    dry = generation.ready_made()[setup.field].field if seed is None else generation.generate(seed, fighters)
    return generation.flood(dry, setup.water) if setup.river else dry
