"""Start a scenario as the bot does, and stand a fighter by its objective."""

from rules.underhive.battle.field import squares
from rules.underhive.battle.setup import starting
from rules.underhive.battle.setup.staging import Setup
from rules.underhive.battle.state.actors import Actor, everyone
from rules.underhive.records import Gang
from tests.rules.underhive.battle.maps import (
    battle_of,
    loaded,
    put,
)


def begin(game, fighters, scenario, field="slag_market", *, river="", **faces):
    """They act in the order given."""
    ties = {"Roll-off": range(6, 0, -1)}
    with loaded(game, 1, **ties | faces):
        return starting.start(game, fighters, setup=Setup(scenario, field, river=river))


def beside(game, who, kind):
    spot = next(each.at for each in battle_of(game).objectives if each.kind == kind and each.at)
    taken = {each.at for each in everyone(game, battle_of(game).id)}
    tiles = Actor(game, who.id).terrain.tiles
    put(
        game,
        who,
        at=next(it for it in squares.around(spot) if it not in taken and tiles[it].name == "ground"),
    )


def credits(game, who):
    return game.get(Gang, who.gang).credits
