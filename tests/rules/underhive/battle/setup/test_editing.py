from math import dist

import pytest

from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.setup import editing
from rules.underhive.battle.state.actors import Actor
from tests.rules.underhive.battle.maps import (
    arena,
    at,
)
from tests.rules.underhive.builders import fighter, foe


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun", "frag", "smoke", "choke"])


@pytest.fixture
def grub(game):
    return foe(game, kit=["autogun"])


def test_the_gm_can_build_under_a_fighter_who_then_steps_aside(game, vex, grub):
    battle = arena(game, {vex: "A1", grub: "A9"})
    editing.build(game, battle, "wall", parse("A9"), parse("C9"))
    assert at(game, grub) in ("A8", "A10")
    assert not Actor(game, vex.id).terrain.sees(parse("B1"), parse("B12"))


def test_a_fighter_brought_back_from_out_never_shares_a_square(game):
    vex, grub = fighter(game, "Vex"), foe(game, "Grub")
    arena(game, {vex: "C3", grub: "C9"})
    first, second = Actor(game, vex.id), Actor(game, grub.id)
    editing.set_health(first, "out")
    editing.put(second, parse("C3"))
    editing.set_health(first, "up")
    assert first.state.standing
    assert dist(first.at, second.at) == 1


def test_a_fighter_brought_back_from_out_never_stands_in_a_wall(game, vex, grub):
    battle = arena(game, {vex: "C3", grub: "C9"})
    editing.set_health(Actor(game, vex.id), "out")
    editing.build(game, battle, "wall", parse("A3"), parse("F4"))
    editing.set_health(Actor(game, vex.id), "up")
    assert at(game, vex) == "C2"


def test_a_swimmer_brought_back_beside_her_square_is_still_in_the_river(game, vex, grub):
    arena(game, {vex: "C3", grub: "C9"}, {"A5:J7": "~"})
    first, second = Actor(game, vex.id), Actor(game, grub.id)
    editing.put(first, parse("C6"))
    editing.set_health(first, "out")
    editing.put(second, parse("C6"))
    editing.set_health(first, "up")
    assert at(game, vex) in ("B6", "C5", "C7", "D6")
