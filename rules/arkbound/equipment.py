"""Weapons, armour and mods."""

from typing import Literal

from rules.value import Value

Cover = Literal["none", "flammable", "solid"]

LIGHT, HEAVY = 1, 2


class Kit(Value):
    """A piece of kit. A weapon adds `bonus` to its D6 of damage, and ignores armour up to `pierces`."""

    name: str
    bonus: int | None = None
    starter: bool = False
    melee: bool = False
    burns_cover: bool = False
    pierces: int = 0
    armour: int = 0
    precision: int = 0
    steadies: int = 0


FISTS = Kit("Fists", -2, melee=True)

KIT = {
    each.name: each
    for each in (
        Kit("Slug Pistol", 0, starter=True),
        Kit("SMG", 0, starter=True),
        Kit("Autorifle", 0, starter=True),
        Kit("Slum-made Gun", 0, starter=True),
        Kit("Shotgun", 1, starter=True),
        Kit("Bolt Rifle", 1, starter=True),
        Kit("Sawblade", 1, starter=True, melee=True),
        Kit("Powered Hammer", 1, starter=True, melee=True),
        Kit("Flash Gun", 0, pierces=LIGHT),
        Kit("Flash Rifle", 0, pierces=LIGHT),
        Kit("Incinerator", 1, burns_cover=True),
        Kit("Pulse Gun", 1),
        Kit("Pulse Rifle", 1),
        Kit("Stormgun", 1),
        Kit("Wave Gun", 1, pierces=HEAVY),
        Kit("Thudgun", 2),
        Kit("Railgun", 2),
        Kit("Rail Rifle", 2),
        Kit("Minigun", 2),
        Kit("Grenade Launcher", 2),
        Kit("Plasma Launcher", 3),
        Kit("Light Armour", starter=True, armour=LIGHT),
        Kit("Heavy Armour", armour=HEAVY),
        Kit("BodyMod", precision=1),
        Kit("Stims", precision=1),
        Kit("Weapon Mod", steadies=1),
    )
}
