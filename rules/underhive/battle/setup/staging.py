"""What is agreed before a battle: its scenario, its field, its river and its clock."""

from dataclasses import replace
from typing import Literal, get_args

from rules.errors import Refusal
from rules.references import Id, SafeText
from rules.underhive.battle.field import generation, liquids, locations, playable
from rules.underhive.battle.field.generation import Water
from rules.underhive.battle.field.layout import Field
from rules.underhive.battle.field.liquids import Current
from rules.underhive.battle.scenarios import SCENARIOS
from rules.underhive.battle.setup import saved_fields
from rules.underhive.battle.setup.saved_fields import SavedField
from rules.underhive.battle.state import events
from rules.underhive.battle.state.actors import update
from rules.underhive.battle.state.records import TURN_HOURS, Battle, Battlefield, TurnHours
from rules.underhive.catalogue import Game
from rules.value import Value

SEEDS = 9999
SAVED = "saved"
GENERATED = ("random", *locations.LOCATIONS)


class Setup(Value):
    """How a battle is to be set up. With `autopilot` the bot plays everyone, and it is over at once.

    `field` is a built-in one's key, SAVED, or "" for freeform. `river` is a liquid, "rolled" or "".
    `gas` says whether chemicals give off flammable gas; left as None, it is rolled.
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
    # The campaign's own field, when `field` is SAVED.
    saved: Id | None = None


FREEFORM = Setup()


def checked(setup: Setup) -> Setup:
    """Refuse what can't be played, and fill in what the rest implies."""
    for what, given, known in (
        ("scenario", setup.scenario, [*SCENARIOS]),
        ("field", setup.field or "random", [SAVED] if setup.saved else [*saved_fields.built_in()]),
        ("river", setup.river or "rolled", ["rolled", *liquids.LIQUIDS]),
        ("current", setup.current, ["rolled", *get_args(Current)]),
    ):
        if given not in known:
            raise Refusal(f'There is no {what} called "{given[:40]}". Choose from: {", ".join(known)}.')
    scenario = SCENARIOS[setup.scenario]
    if setup.seed is not None and setup.field not in ("", *GENERATED):
        raise Refusal("A seed makes a generated field. Leave out the seed, or choose a generated one.")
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
        if setup.field in GENERATED:
            seed = game.dice.die("Field", sides=SEEDS) if setup.seed is None else setup.seed
        battlefield = game.put(_battlefield(game, battle, setup, seed or 0, fighters))
        battle = update(game, battle.id, battlefield=battlefield.id)
    scenario = SCENARIOS[setup.scenario]
    battle = update(game, battle.id, objectives=tuple(scenario.objectives(game, battle)))
    if setup.field or setup.scenario != FREEFORM.scenario:
        attacker = battle.sides[0] if scenario.has_attacker else None
        own = game.find(SavedField, setup.saved)
        game.emit(events.Staged(setup.scenario, setup.field, seed, attacker), words=own.name if own else "")
    return battle


def built_in_field(key: str, seed: int, fighters: int = 20) -> Field:
    if key in locations.LOCATIONS:
        return locations.generate(key, seed, fighters)
    return generation.generate(seed, fighters) if key == "random" else generation.ready_made()[key].field


def lacks(field: Field, setup: Setup) -> str:
    """Return what a saved field would need for this battle, if anything. No river is cut into one."""
    scenario = SCENARIOS[setup.scenario]
    if (setup.river or scenario.liquid) and not field.wet:
        return "liquid"
    bridged = any(tile.kind in ("bridge", "railings") for tile in field.tiles.values())
    return "bridge" if scenario.needs_bridge and not bridged else ""


def require_field(game: Game, setup: Setup) -> SavedField | None:
    """Return the campaign's own field, if the battle is to be fought on one."""
    if setup.saved is None:
        return None
    own = game.find(SavedField, setup.saved)
    if own is None:
        raise Refusal("That field has been deleted. Start the battle again, on another.")
    playable.require_playable(own.field)
    if lack := lacks(own.field, setup):
        raise Refusal(
            f"{own.name} has no {lack}, and this battle needs it. A GM can add it with /field edit."
        )
    return own


def _battlefield(game: Game, battle: Battle, setup: Setup, seed: int, fighters: int) -> Battlefield:
    if own := require_field(game, setup):
        backdrop = saved_fields.backdrop_of(game, own)
        return Battlefield(game.new_id(), battle.id, own.field, backdrop=backdrop.id if backdrop else None)
    dry = built_in_field(setup.field, seed, fighters)
    return Battlefield(game.new_id(), battle.id, generation.flood(dry, setup.water) if setup.river else dry)
