"""Gear that serves one gun, such as a weapon reload."""

from rules.underhive.catalogue import Catalogue, Item
from rules.underhive.records import Fighter


def first_gun(fighter: Fighter, catalogue: Catalogue) -> Item | None:
    kit = (catalogue.items[key] for key in fighter.kit)
    return next((item for item in kit if item.modes and item.kind not in ("melee", "grenade")), None)


def base_price(fighter: Fighter, item: Item, catalogue: Catalogue) -> int:
    """Return what an item of hers is worth: its cost, or a share of the gun that it was bought for."""
    gun = catalogue.items.get(fighter.made_for.get(item.key, ""))
    return gun.cost * item.gun_percent // 100 if gun and item.gun_percent else item.cost
