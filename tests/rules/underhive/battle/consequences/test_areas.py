"""Whom a blast or a template catches, and who is asked about it."""

import pytest

from rules.underhive.battle.combat.perils import InWave
from rules.underhive.battle.consequences import areas, harm
from rules.underhive.battle.state import events, positions
from tests.rules.underhive.battle.actors import in_freeform, on_map
from tests.rules.underhive.battle.maps import loaded
from tests.rules.underhive.builders import asked, fighter, foe, told


@pytest.mark.parametrize(("face", "hit"), [(3, False), (4, True)])
def test_a_hidden_fighter_at_the_edge_rolls_in_secret(game, face, hit):
    vex, grub = in_freeform(game, fighter(game), foe(game))
    grub.change(hidden=True)
    with loaded(game, 1, Edge=face):
        areas.hit_all_in_area(harm.Attack(vex.id, "frag", game.catalogue.items["frag"].modes[0]), [], [grub])
    assert (game.events[1].event, game.events[1].audience) == (
        events.Tested(grub.id, "edge", not hit),
        (grub.state.side,),
    )


@pytest.mark.parametrize(
    ("facts", "named", "asks"),
    [({}, 1, True), ({}, 3, False), ({"autopilot": True}, 1, False), ({"acted": 1}, 1, False)],
)
def test_a_player_is_asked_who_else_was_near_in_her_own_turn_if_there_is_anyone_else(
    game, facts, named, asks
):
    vex, _ = in_freeform(game, fighter(game), foe(game))
    vex.change(**facts)
    others = tuple(each.id for each in positions.bystanders(vex))
    with loaded(game, 1):
        areas.ask_who(vex, InWave(vex.battle.id, vex.id, others[:named], ()))
    assert (len(asked(game)), len(told(game, events.Struck))) == ((1, 0) if asks else (0, named))


@pytest.mark.parametrize(
    ("item", "square", "caught"),
    [
        ("frag", "R8", True),
        ("frag", "N9", True),
        ("frag", "P10", True),
        ("frag", "R10", False),
        ("heavy_plasma", "R8", True),
        ("heavy_plasma", "R9", False),
        ("flamer", "P15", True),
        ("flamer", "P16", False),
        ("lasgun", "P9", False),
    ],
)
def test_she_can_see_which_friends_a_shot_would_catch(game, item, square, caught):
    vex, grub, nix = on_map(game, {fighter(game): "P7", foe(game): "P8", fighter(game, "Nix"): square})
    assert (nix in areas.caught_by(vex, game.catalogue.items[item].modes[0], grub)) == caught
