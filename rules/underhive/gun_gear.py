"""Gear that serves one gun, such as a weapon reload."""

from rules.underhive.catalogue import Catalogue, Item
from rules.underhive.records import Fighter


def first_gun(fighter: Fighter, catalogue: Catalogue) -> Item | None:
    kit = (catalogue.items[key] for key in fighter.kit)
    return next((item for item in kit if item.modes and item.kind not in ("melee", "grenade")), None)
