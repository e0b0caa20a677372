"""People and monsters to try the rules on."""

from rules.warphammer import characters
from rules.warphammer.tables import Stock, tables


def person(game, *kit, hp=2, **traits):
    return characters.bring_in(game, Stock("Grix", hp, kit, (10, 10, 10), **traits))


def monster(game, name):
    return characters.bring_in(game, tables().named(name))
