"""Start a battle, and get its fighters as the rules see them.

vex, grub = on_map(game, {fighter(game): "A1", foe(game): "A9"})
grub.change(hidden=True)
"""

import re

import pytest

from rules.errors import Refusal
from rules.underhive.battle.state import events
from rules.underhive.battle.state.actors import Actor
from rules.underhive.records import Body
from tests.rules.underhive.battle.maps import arena
from tests.rules.underhive.builders import face_off

DOWN, OUT = Body("down", 1), Body("out", 1)


def on_map(game, where, signs=(), barriers=(), **facts):
    arena(game, where, signs, barriers, **facts)
    return [Actor(game, each.id) for each in where]


def in_freeform(game, *fighters, **facts):
    face_off(game, *fighters, **facts)
    return [Actor(game, each.id) for each in fighters]


def marked(*marks):
    return Body(marks=marks)


def engage(first, *others):
    """Put fighters in a combat that is past its first round."""
    for each in others:
        first.change(foes=(*first.state.foes, each.id))
        each.change(foes=(*each.state.foes, first.id))


def happened(game):
    """Return the events so far, but for the calls to players."""
    return [each.event for each in game.events if not isinstance(each.event, events.TurnCame)]


def refused(words):
    return pytest.raises(Refusal, match=re.escape(words))
