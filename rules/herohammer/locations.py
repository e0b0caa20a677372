"""Hit locations, for called shots."""

from fractions import Fraction

from rules.dice import Chart, Dice
from rules.value import Value

HALF = Fraction(1, 2)


class Location(Value):
    """A hit location. Its multipliers are for a killing attack's STUN, a normal attack's STUN, and BODY."""

    name: str
    ocv: int
    killing_stun: int
    normal_stun: Fraction | int
    body: Fraction | int


class Zone(Value):
    """A looser aim, which rolls `dice` D6 + `plus` on the table."""

    name: str
    ocv: int
    dice: int
    plus: int


TABLE = Chart(
    {
        5: Location("Head", -8, 5, 2, 2),
        6: Location("Hands", -6, 1, HALF, HALF),
        8: Location("Arms", -5, 2, HALF, HALF),
        9: Location("Shoulders", -5, 3, 1, 1),
        11: Location("Chest", -3, 3, 1, 1),
        12: Location("Stomach", -7, 4, 3 * HALF, 1),
        13: Location("Vitals", -8, 4, 3 * HALF, 2),
        14: Location("Thighs", -4, 2, 1, 1),
        16: Location("Legs", -6, 2, HALF, HALF),
        18: Location("Feet", -8, 1, HALF, HALF),
    },
    count=3,
)
ZONES = (
    Zone("Head Shot", -4, 1, 3),
    Zone("High Shot", -2, 2, 1),
    Zone("Body Shot", -1, 2, 4),
    Zone("Low Shot", -2, 2, 7),
    Zone("Leg Shot", -4, 1, 12),
)
AIMS: dict[str, Location | Zone] = {row.name: row for _, row in TABLE.rows}
AIMS |= {zone.name: zone for zone in ZONES}


def locate(dice: Dice, aim: Location | Zone) -> Location:
    return TABLE[min(18, dice.total(aim.dice, "Location") + aim.plus)] if isinstance(aim, Zone) else aim
