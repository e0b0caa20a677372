"""Small situations for the planning tests."""

from rules.underhive.battle.state.actors import Actor
from rules.underhive.records import Body
from tests.rules.underhive.battle.maps import arena, battle_of, put

DOWN, OUT, PINNED = Body("down", wounds_lost=1), Body("out"), Body(marks=("pinned",))
# What autopilot expects of a ganger's autogun in the open: the chance to fell, and 0.09 for each hit.
SHORT, LONG = 5 / 18 + 0.09 * 2 / 3, 5 / 24 + 0.09 / 2


def alone(game, where, signs=(), barriers=(), **facts):
    """Start an arena without its onlookers, and return an actor for each fighter, in order."""
    arena(game, where, signs, barriers, **facts)
    for id in battle_of(game).order[len(where) :]:
        Actor(game, id).change(gone="fled")
    return actors(game, *where)


def actors(game, *fighters):
    return [Actor(game, each.id) for each in fighters]


def engage(game, one, other):
    put(game, one, foes=(other.id,))
    put(game, other, foes=(one.id,))
