"""Hurl Opponent."""

import pytest

from rules.underhive.battle.combat import hurling
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Stance
from rules.underhive.battle.turn.fighter_actions import Fight
from rules.underhive.wounds import Result
from tests.rules.underhive.battle.actors import happened, in_freeform, on_map
from tests.rules.underhive.battle.maps import at, do, loaded
from tests.rules.underhive.builders import fighter, foe, told


def hurl(game, vex, grub, metres, **faces):
    with loaded(game, 1, Hurl=metres, **faces):
        hurling.hurl(vex, grub)


@pytest.mark.parametrize(("start", "end"), [("E5", "I5"), ("G5", "C5"), ("F4", "F8"), ("G6", "C2")])
def test_she_flies_straight_away_from_the_thrower_and_is_not_pinned(game, start, end):
    vex, grub = on_map(game, {fighter(game): start, foe(game): "F5"})
    hurl(game, vex, grub, 3)
    assert happened(game) == [
        events.Hurled(vex.id, grub.id, 3),
        events.Went(grub.id, "thrown", parse("F5"), parse(end)),
        events.Struck(vex.id, grub.id, "hurl_opponent", Result.NO_WOUND),
    ]


@pytest.mark.parametrize(("signs", "barriers"), [({"F6": "X"}, {}), ({}, {"F5 south": "wall"})])
def test_a_crate_or_a_wall_stops_her_where_she_stands(game, signs, barriers):
    vex, grub = on_map(game, {fighter(game): "F4", foe(game): "F5"}, signs, barriers)
    hurl(game, vex, grub, 6)
    assert (at(game, grub), told(game, events.Went), told(game, events.Fell)) == ("F5", [], [])


def test_whoever_she_lands_on_is_hit_too(game):
    vex, grub, skiv = on_map(game, {fighter(game): "F4", foe(game): "F5", foe(game, "Skiv"): "F8"})
    hurl(game, vex, grub, 6)
    assert (at(game, grub), [each.victim for each in told(game, events.Struck)]) == ("F7", [grub.id, skiv.id])


@pytest.mark.parametrize(("below", "metres"), [("1", 3), (".", 6)])
def test_she_goes_over_an_edge_with_no_test(game, below, metres):
    vex, grub = on_map(game, {fighter(game): "F4", foe(game): "F5"}, {"A1:M12": below, "A1:G12": "2"})
    hurl(game, vex, grub, 2)
    assert told(game, events.Fell) == [events.Fell(grub.id, "ledge", "ground", metres, parse("H5"))]


@pytest.mark.parametrize(("signs", "swum"), [({"F5": "~"}, None), ({"F5:F9": "~"}, 0.5)])
def test_a_swimmer_is_out_of_the_river_only_if_she_is_thrown_onto_land(game, signs, swum):
    vex, grub = on_map(game, {fighter(game): "F4", foe(game): "F5"}, signs)
    grub.change(swum=0.5)
    hurl(game, vex, grub, 2)
    assert grub.state.swum == swum


def test_in_freeform_she_loses_her_cover_and_her_ally(game):
    vex, grub = in_freeform(game, fighter(game), foe(game))
    grub.change(stance=Stance("heavy", ally_near=True, high=True))
    hurl(game, vex, grub, 2)
    assert grub.state.stance == Stance(high=True)


@pytest.mark.parametrize(("kit", "thrown"), [(["club", "chainsword"], True), (["chainsword", "club"], False)])
def test_a_winner_whose_first_blow_could_not_wound_throws_and_lands_no_blows(game, kit, thrown):
    vex, grub = in_freeform(game, fighter(game, kit=kit, skills=["hurl_opponent"]), foe(game, toughness=7))
    do(game, Fight(vex.id, grub.id), 2, Attack=(3, 3))
    [fought] = told(game, events.Fought)
    assert (bool(told(game, events.Hurled)), fought.hits, fought.xp, fought.was_down) == (thrown, 2, 0, False)
    assert fought.weapons == (() if thrown else tuple(kit))
