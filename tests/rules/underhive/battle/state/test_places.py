"""Who stands where on a map, and where there is room."""

from contextlib import nullcontext

import pytest

from rules.underhive.battle.field import layout
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.field.terrain import Terrain
from rules.underhive.battle.state import places
from tests.rules.underhive.battle.actors import on_map, refused
from tests.rules.underhive.battle.maps import field
from tests.rules.underhive.builders import fighter, foe


def test_a_side_knows_its_own_hidden_fighters_and_not_the_foes(game):
    vex, nix, grub = on_map(game, {fighter(game): "A1", fighter(game, "Nix"): "B1", foe(game): "C1"})
    nix.change(hidden=True)
    grub.change(hidden=True)
    assert (nix.at in places.known(vex), grub.at in places.known(vex), grub.at in places.others(vex)) == (
        True,
        False,
        True,
    )


@pytest.mark.parametrize(
    ("square", "said", "room"),
    [
        ("D1", {}, True),
        ("A9", {}, False),
        ("C1", {}, False),
        ("C1", {"or_liquid": True}, True),
        ("B1", {"or_liquid": True}, False),
    ],
)
def test_there_is_room_on_free_footing_and_in_liquid_only_if_that_is_allowed(game, square, said, room):
    vex, _ = on_map(game, {fighter(game): "A1", foe(game): "A9"}, {"B1": "o", "C1": "~"})
    with nullcontext() if room else refused(f"can't stand on {square}"):
        places.require_room(vex, parse(square), places.others(vex), **said)


@pytest.mark.parametrize(("full_to", "room"), [("F1", "G1"), ("J1", "A2")])
def test_room_within_five_metres_on_this_side_of_a_wall_beats_the_next_room(full_to, room):
    ground = Terrain(field(size=12, barriers={"A1:L1 south": "wall"}))
    taken = layout.box(parse("A1"), parse(full_to))
    assert places.room_near(ground, parse("C1" if room == "G1" else "A1"), taken) == parse(room)
