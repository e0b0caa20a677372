"""The liquids and their tables. Nothing here needs a battle."""

from typing import Literal, NamedTuple

from rules.bounds import Few, Metres
from rules.dice import Chart, Dice
from rules.references import SafeText
from rules.underhive.battle.field.generation import Water
from rules.value import Value

Current = Literal["none", "weak", "medium", "strong"]
Hazard = Literal["heat", "filth", "chemicals"]
Outcome = Literal["unharmed", "flesh_wound", "two_flesh_wounds", "unconscious", "out"]

OUTCOMES: tuple[Outcome, ...] = ("unharmed", "flesh_wound", "two_flesh_wounds", "unconscious", "out")
STROKE = 2

KINDS = Chart({2: "harmless", 4: "boiling", 5: "sewage", 6: "chemical"})
CURRENTS: Chart[Current] = Chart({3: "weak", 5: "medium", 6: "strong"})
THICKNESS = Chart({2: 0.0, 4: 1.0, 6: 1.5})
BOILING: Chart[Outcome] = Chart({3: "flesh_wound", 5: "two_flesh_wounds", 6: "out"})
CHEMICAL: Chart[Outcome] = Chart({1: "unharmed", 3: "flesh_wound", 4: "unconscious", 6: "out"})


class Liquid(NamedTuple):
    name: str
    hazards: tuple[Hazard, ...] = ()
    gas: Literal["never", "on a 6", "always"] = "never"
    burns: bool = False


LIQUIDS = {
    "harmless": Liquid("harmless water"),
    "boiling": Liquid("boiling water", ("heat",)),
    "sewage": Liquid("sewage", ("filth",), "always"),
    "chemical": Liquid("chemicals", ("chemicals",), "on a 6"),
    "boiling_chemical": Liquid("boiling chemicals", ("heat", "chemicals"), "on a 6"),
    "burning_sewage": Liquid("burning sewage", ("filth",), burns=True),
}


class River(Value):
    """A battle's liquid. `drag`, rolled at the first fall, slows a swimmer. `gas` is metres from the bank."""

    liquid: SafeText
    water: Water = "river"
    current: Current = "none"
    flow: Literal["east", "west"] = "east"
    drag: Metres | None = None
    gas: Few = 0

    @property
    def kind(self) -> Liquid:
        return LIQUIDS[self.liquid]


class Soaking(NamedTuple):
    outcome: Outcome = "unharmed"
    sick: bool = False


def find(
    dice: Dice, liquid: str, water: Water, current: Current | Literal["rolled"], gas: bool | None
) -> River:
    """Roll for whatever was not agreed: the current first. Only a river has one."""
    if water != "river":
        current = "none"
    strength = dice.chart(CURRENTS, "Current") if current == "rolled" else current
    liquid = dice.chart(KINDS, "Liquid") if liquid == "rolled" else liquid
    west = strength != "none" and dice.die("Flow", why="1-3 west") <= 3
    chance = LIQUIDS[liquid].gas
    if chance == "never" or gas is None:
        gas = chance == "always" or (chance == "on a 6" and dice.at_least(6, "Flammable gas"))
    return River(
        liquid, water, strength, "west" if west else "east", gas=dice.die("Gas spread") if gas else 0
    )


def soak(dice: Dice, hazards: tuple[Hazard, ...], toughness: int) -> Soaking:
    """Roll for a recovery phase in the liquid: one Toughness test, and of two tables the worse result."""
    if not hazards or dice.at_most(toughness, "Toughness"):
        return Soaking()
    if "filth" in hazards:
        return Soaking("flesh_wound", sick=not dice.at_least(3, "Sickness"))
    rolled = [
        dice.chart(BOILING, "Boiling") if each == "heat" else dice.chart(CHEMICAL, "Chemical")
        for each in hazards
    ]
    return Soaking(max(rolled, key=OUTCOMES.index))
