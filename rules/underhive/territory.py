"""Finding territory."""

from rules import choices
from rules.play import Event
from rules.underhive.catalogue import Game, Land
from rules.underhive.records import Gang, Territory


class LandGained(Event):
    gang: int
    kind: str


class PickLand(choices.Question):
    gang: int

    def settle(self, play: Game, answer: str) -> None:
        gain(play, self.gang, answer)


def roll_land(game: Game) -> Land:
    result = game.dice.d66("Territory")
    return min(
        (land for land in game.catalogue.lands.values() if result <= land.to), key=lambda land: land.to
    )


def discover(game: Game, gang: Gang) -> None:
    """Give a gang one roll on the territory table."""
    land = roll_land(game)
    if not land.pick_any:
        gain(game, gang.id, land.key)
        return
    lands = [
        choices.Option(each.key, each.name) for each in game.catalogue.lands.values() if not each.pick_any
    ]
    choices.ask(game, gang, PickLand(gang.id), lands, owner=gang.boss, default=lands[-1].key)


def gain(game: Game, gang: int, kind: str) -> None:
    game.put(Territory(game.new_id(), gang, kind))
    game.tell(LandGained(gang, kind))


def lands_of(game: Game, gang: int) -> list[Land]:
    return [game.catalogue.lands[territory.kind] for territory in game.under(Territory, gang)]
