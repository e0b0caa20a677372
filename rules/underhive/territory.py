"""Finding territory, and what a gang holds, on the map or off it."""

from contextlib import AbstractContextManager
from dataclasses import replace

from rules import choices
from rules.dice import Chart
from rules.errors import Refusal
from rules.play import Event
from rules.underhive.amounts import parse
from rules.underhive.catalogue import Game, Land
from rules.underhive.records import ForTheBoss, Gang, Territory
from rules.underhive.sector import hexes
from rules.underhive.sector.hexes import Hex

Site = Territory | Hex


class LandGained(Event, tag="LandGained"):
    gang: int
    kind: str


class LandChanged(Event, tag="LandChanged"):
    was: str
    now: str
    spot: str = ""


class DiceRisked(Event, tag="DiceRisked"):
    land: str
    dice: int


class PickLand(ForTheBoss, tag="PickLand"):
    def settle(self, play: Game, answer: str) -> None:
        with _privately_if_mapped(play, self.gang):
            gain(play, self.gang, answer)


def roll_land(game: Game) -> Land:
    return Chart({land.to: land for land in game.catalogue.lands.values()})[game.dice.d66("Territory")]


def pickable(game: Game) -> list[Land]:
    """Return what Green Hivers can lead a gang to. The last is the default."""
    return [land for land in game.catalogue.lands.values() if land.to and not land.pick_any]


def discover(game: Game, gang: Gang) -> None:
    """Roll once on the territory table. Once play on a map has begun, territory is found only there."""
    sector = hexes.sector_of(game)
    if sector and sector.stage == "in play":
        return
    with _privately_if_mapped(game, gang.id):
        land = roll_land(game)
        if not land.pick_any:
            gain(game, gang.id, land.key)
            return
        lands = [choices.Option(each.key, each.name) for each in pickable(game)]
        choices.ask(game, gang, PickLand(gang.id), lands, owner=gang.boss, default=lands[-1].key)


def _privately_if_mapped(game: Game, gang: int) -> AbstractContextManager[None]:
    """Keep a block's events private to the gang, if its territory will be on a map."""
    return game.among((gang,) if hexes.sector_of(game) else None)


def gain(game: Game, gang: int, kind: str) -> None:
    game.put(Territory(game.new_id(), gang, kind))
    game.emit(LandGained(gang, kind))


def sites(game: Game, gang: int) -> list[Site]:
    return [*game.under(Territory, gang), *hexes.territories(game, gang)]


def land_at(game: Game, site: Site) -> Land:
    return game.catalogue.lands[site.land if isinstance(site, Hex) else site.kind]


def spot_of(site: Site) -> str:
    return site.spot if isinstance(site, Hex) else ""


def lands_of(game: Game, gang: int) -> list[Land]:
    return [land_at(game, site) for site in sites(game, gang)]


def convert(game: Game, site: Site, key: str) -> None:
    game.put(replace(site, land=key, dice=0) if isinstance(site, Hex) else replace(site, kind=key, dice=0))
    game.emit(LandChanged(land_at(game, site).key, key, spot_of(site)))


def follow_guides(game: Game, site: Site, key: str) -> None:
    """Turn Green Hivers into the kind of territory that their owner has chosen."""
    if not land_at(game, site).pick_any or all(land.key != key for land in pickable(game)):
        raise Refusal("There are no Green Hivers there to lead the gang to that.")
    convert(game, site, key)


def dice_range(land: Land) -> range:
    """Return the numbers of dice that an owner may choose from: none, for most kinds of territory."""
    return range(parse(land.income).dice, land.most_dice + 1) if land.most_dice else range(0)


def risk_dice(game: Game, site: Site, dice: int) -> None:
    land = land_at(game, site)
    if dice not in dice_range(land):
        raise Refusal(f"{land.name} can't be worked with {dice} dice.")
    game.put(replace(site, dice=dice))
    game.emit(DiceRisked(land.key, dice))
