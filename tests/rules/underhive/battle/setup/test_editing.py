from contextlib import nullcontext
from math import dist

import pytest

from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.setup import editing
from rules.underhive.battle.setup.editing import FieldEdited
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.records import Objective
from tests.rules.underhive.battle.actors import OUT, happened, in_freeform, on_map, refused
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


@pytest.mark.parametrize(
    ("what", "square", "built"), [("wall", "F5", False), ("level 1", "F5", True), ("wall", "F6", True)]
)
def test_nothing_solid_is_built_on_an_objective(game, what, square, built):
    vex, _ = on_map(
        game, {fighter(game): "A1", foe(game): "A9"}, objectives=(Objective("gate", parse("F5")),)
    )
    with nullcontext() if built else refused("An objective stands there"):
        editing.build(game, vex.battle, what, parse(square), parse(square))
        assert [type(each) for each in happened(game)] == [FieldEdited]


def test_ground_built_under_a_swimmer_leaves_her_dry_where_she_is(game):
    vex, grub = on_map(game, {fighter(game): "A1", foe(game): "A3"}, {"A1:A3": "~"})
    for each in (vex, grub):
        each.change(swum=0.5)
    editing.build(game, vex.battle, "ground", vex.at, vex.at)
    assert (at(game, vex), vex.state.swum, grub.state.swum) == ("A1", None, 0.5)


@pytest.mark.parametrize(
    ("start", "end", "swum", "hidden"),
    [
        ("A1", "F4", None, True),
        ("A1", "M4", None, False),
        ("A1", "F6", 0, False),
        ("G6", "F6", 0.5, True),
        ("G6", "F4", None, True),
    ],
)
def test_a_fighter_who_is_put_in_liquid_falls_in_and_one_put_in_the_open_is_seen(
    game, start, end, swum, hidden
):
    vex, _ = on_map(game, {fighter(game): start, foe(game): "A20"}, {"F5": "X", "F6:G6": "~"})
    vex.change(hidden=True, swum=0.5 if start == "G6" else None)
    editing.put(vex, parse(end))
    assert (at(game, vex), vex.state.swum, vex.state.hidden) == (end, swum, hidden)


@pytest.mark.parametrize(
    ("signs", "swum", "after"),
    [({"A1": "~"}, 0.5, ("A1", 0.5)), ({"M1": "~"}, 0.5, ("A1", None)), ({"A1:B1": "~"}, None, ("A2", None))],
)
def test_one_who_is_brought_back_swims_only_if_she_was_swimming_and_the_liquid_is_still_there(
    game, signs, swum, after
):
    vex, _ = on_map(game, {fighter(game): "A1", foe(game): "A9"}, signs)
    vex.change(body=OUT, swum=swum)
    editing.set_health(vex, "up")
    assert (at(game, vex), vex.state.swum) == after


def test_health_can_be_set_in_freeform(game):
    vex, _ = in_freeform(game, fighter(game), foe(game))
    editing.set_health(vex, "down")
    assert (vex.body.health, vex.state.at) == ("down", None)
