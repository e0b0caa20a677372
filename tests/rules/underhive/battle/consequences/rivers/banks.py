"""A river across the arena, with a bare bridge and a railed one."""

from rules.underhive.battle.turn.fighter_actions import Fire
from tests.rules.underhive.battle.maps import arena, do
from tests.rules.underhive.builders import fighter

RIVER = {"A10:AD13": "~", "F10:F13": "=", "P10:P13": "+"}


def dunk(game, vex, grub, river, square="F11", **faces):
    """Shoot Grub off the bare bridge, and leave the battle waiting for a friend of Vex's."""
    arena(game, {vex: "F1", fighter(game, "Waiting"): "C1", grub: square}, RIVER, river=river)
    do(game, Fire(vex.id, grub.id), Hit=4, Wound=1, Footing=6, **faces)
