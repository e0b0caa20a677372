"""Clouds, throws, charges and bursts, as docs/rules/battles.md has them."""

import pytest

from rules.errors import Refusal
from rules.underhive.battle.combat import aiming, hurling, weapons
from rules.underhive.battle.consequences import clouds
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.movement import charging
from rules.underhive.battle.state import events
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.records import Cloud
from tests.rules.underhive.battle.maps import arena, at, battle_of, loaded
from tests.rules.underhive.builders import fighter, foe, rolling, told


@pytest.mark.parametrize(
    ("faces", "fates"),
    [
        ((1,), ["clears"]),
        ((2, 4), ["stays", "stays"]),
        ((5,), ["fades", "clears"]),
        ((6, 3, 4, 1), ["drifts", "clears"]),
    ],
)
def test_what_becomes_of_a_cloud_over_two_rounds(game, faces, fates):
    arena(game, {fighter(game): "A1", foe(game): "A9"}, clouds=(Cloud(parse("M9"), "smoke", 0),))
    with rolling(game, *faces):
        for _ in range(2):
            clouds.drift(game, battle_of(game))
    changes = told(game, events.CloudChanged)
    assert [each.how for each in changes] == fates
    assert changes[0].at == parse("Q9" if "drifts" in fates else "M9")


def test_a_cloud_of_gas_is_round_and_stops_at_a_thin_wall(game):
    gas, smoke = Cloud((12, 8), "choke", 0), Cloud((20, 20), "smoke", 0)
    battle = arena(
        game, {fighter(game): "A1", foe(game): "A9"}, barriers={"M1:M20 east": "wall"}, clouds=(gas, smoke)
    )
    radius = clouds.mode_of(game, gas).blast
    disc = {(x, y) for x in range(20) for y in range(20) if (x - 12) ** 2 + (y - 8) ** 2 <= radius**2}
    assert set(clouds.spread(game, gas)) == disc
    assert set(clouds.dangers(game, battle)) == {(x, y) for x, y in disc if x <= 12}


@pytest.mark.parametrize(
    ("signs", "face", "end", "strength"),
    [({}, 1, "F3", 1), ({}, 5, "F7", 2), ({}, 6, "F8", 3), ({"F5": "X"}, 6, "F4", 3)],
)
def test_a_hurled_foe_flies_a_die_of_metres_for_a_hit_of_half_that(game, signs, face, end, strength):
    vex, grub = fighter(game), foe(game)
    arena(game, {vex: "F1", grub: "F2"}, signs)
    with loaded(game, 1, Hurl=face):
        hurling.hurl(Actor(game, vex.id), Actor(game, grub.id))
    [wound] = [roll for each in game.events for roll in each.rolls if roll.label == "Wound"]
    assert (at(game, grub), wound.why[:2]) == (end, f"{7 - strength}+")


@pytest.mark.parametrize(
    ("signs", "strength", "throws"),
    [({}, 2, False), ({}, 1, True), ({"I2": "~"}, 2, True), ({"J2": "~"}, 2, False)],
)
def test_she_hurls_at_an_edge_within_three_metres_or_when_she_could_not_wound(game, signs, strength, throws):
    vex, grub = fighter(game, skills=["hurl_opponent"]), foe(game, toughness=5)
    arena(game, {vex: "F1", grub: "F2"}, signs)
    assert hurling.is_better(Actor(game, vex.id), Actor(game, grub.id), strength) == throws


def test_a_charge_goes_twice_her_movement_and_a_burst_spreads_four_metres(game):
    vex, near, far, aside = fighter(game, kit=["lasgun"]), foe(game), foe(game, "Skiv"), foe(game, "Rat")
    arena(game, {vex: "A1", near: "A10", far: "E10", aside: "B14"})
    vex, near, far, aside = (Actor(game, each.id) for each in (vex, near, far, aside))
    assert charging.require_able(vex, near)[-1] == (parse("A9"), 8)
    with pytest.raises(Refusal, match="up to 8 m"):
        charging.require_able(vex, far)
    [gun] = weapons.ready(vex)
    aiming.require_in_burst(vex, gun, near, far)
    with pytest.raises(Refusal, match="spreads 4 m"):
        aiming.require_in_burst(vex, gun, near, aside)
