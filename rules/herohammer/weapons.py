"""Guns and crossbows, and the shape that every attack takes."""

from typing import Literal

from rules.herohammer.damage import Damage
from rules.references import SafeText
from rules.value import Value


class Weapon(Value):
    """A weapon's profile. A gun or crossbow holds `shots`, and is reloaded unless they are `charges`.

    `reach` is in metres. `powder` is how often Blackpowder applies, and `phases` is a crossbow's reload time.
    """

    name: SafeText
    damage: Damage
    kind: Literal["gun", "crossbow", "other"] = "other"
    rmod: int = 0
    strength: int = 0
    reach: int = 0
    activation: int | None = None
    powder: int = 0
    hands: int = 1
    shots: int = 1
    charges: bool = False
    phases: int = 1
    ocv: int = 0
    psl: int = 0
    warranty: int = 0
    end: int = 0


def _ball(dice: int, *, half: bool = False) -> Damage:
    return Damage(dice, half, killing=True, piercing=True)


_D6, _D6_AND_A_HALF = _ball(1), _ball(1, half=True)
_PAIR = "Matched Pair of Fine Pistols"

# After the damage and the kind come RMod, STR minimum, range, Activation, Blackpowder and hands.
ARMOURY = {
    each.name: each
    for each in (
        Weapon("Wheellock Rifle", _D6_AND_A_HALF, "gun", -3, 12, 250, 12, 1, 2),
        Weapon("Wheellock Pistol", _D6, "gun", -4, 11, 150, 11, 1, 1),
        Weapon("Blunderbuss", _D6_AND_A_HALF, "gun", -4, 13, 250, 9, 2, 2),
        Weapon("Hochland Long Rifle", _ball(3), "gun", 0, 13, 400, 14, 2, 2, ocv=3, psl=4, warranty=15),
        Weapon(_PAIR, _D6_AND_A_HALF, "gun", 0, 12, 250, 13, 1, 1, shots=2, ocv=1, psl=4, warranty=5),
        Weapon(
            "Sigmar's Fire", Damage(4, nnd=True), "gun", -3, 13, 250, None, 1, 1, charges=True, warranty=5
        ),
        Weapon("Repeater Pistol", _D6, "gun", -4, 12, 100, 9, 2, 2, shots=4, warranty=7),
        Weapon("Light Crossbow", Damage(1, plus=1, killing=True), "crossbow", 1, 12, 200, hands=2),
        Weapon("Heavy Crossbow", Damage(1, half=True, killing=True), "crossbow", 1, 14, 250, hands=2),
        Weapon("Arbalest", Damage(2, killing=True), "crossbow", 2, 16, 300, hands=2, phases=2),
    )
}
