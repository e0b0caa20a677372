"""Start a battle, and get its fighters as the rules see them.

vex, grub = on_map(game, {fighter(game): "A1", foe(game): "A9"})
grub.change(hidden=True)
"""

import re
from dataclasses import replace

import pytest

from rules.errors import Refusal
from rules.underhive.battle.field import layout
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.state import events
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.records import Battlefield
from rules.underhive.battle.turn.fighter_actions import Invoke
from rules.underhive.records import Body
from tests.rules.underhive.battle.maps import arena, battle_of
from tests.rules.underhive.builders import face_off, play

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


def mark_starts(game, *areas):
    """Give each side of the latest battle a rectangle to start in, such as "A1:C3"."""
    old = game.get(Battlefield, battle_of(game).battlefield)
    starts = {at: side for side, area in enumerate(areas) for at in layout.box(*map(parse, area.split(":")))}
    game.put(replace(old, field=old.field.with_starts(starts)))


def firebolt(game, psyker, target, *faces, **said):
    play(game, Invoke(psyker.id, target.id, power="firebolt", **said), *faces)
