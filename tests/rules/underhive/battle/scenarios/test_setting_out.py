"""Where each scenario puts its objectives and its fighters. The field is 30 m square."""

import pytest

from rules.underhive.battle.field import squares
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.placement import deployment
from rules.underhive.battle.scenarios import scenario
from rules.underhive.battle.setup import starting
from rules.underhive.battle.setup.saved_fields import SavedField
from rules.underhive.battle.setup.staging import Setup
from rules.underhive.battle.state import positions
from rules.underhive.battle.state.actors import everyone
from rules.underhive.battle.state.records import Objective, Stance
from tests.rules.underhive.battle.maps import arena, at, battle_of, field, loaded
from tests.rules.underhive.builders import fighter, foe, gang

RIVER = {"A14:AD17": "~", "F14:F17": "=", "S14:S17": "+"}


def set_out(game, scenario, attackers=1, defenders=1, signs=(), **faces):
    """Return the attackers and the defenders, once the scenario has placed them."""
    fighters = [fighter(game, f"Vex {n}") for n in range(attackers)] + [
        foe(game, f"Grub {n}") for n in range(defenders)
    ]
    ground = game.put(SavedField(game.new_id(), "Yard", field(signs)))
    setup = Setup(scenario, "saved", river="harmless" if ground.field.wet else "", saved=ground.id)
    with loaded(game, 1, **{"Roll-off": range(6, 0, -1), **faces}):
        fight = starting.start(game, fighters, setup=setup)
    return deployment.attackers(game, fight), deployment.defenders(game, fight)


def spots(game):
    return [each.at for each in battle_of(game).objectives]


@pytest.mark.parametrize("face", [1, 6])
def test_a_die_of_loot_lies_across_the_middle_third_of_the_field(game, face):
    set_out(game, "scavengers", Loot=face)
    assert (len(spots(game)), spots(game)[0]) == (face, (14, 14))
    assert all(0 < x < 29 and 10 <= y < 20 for x, y in spots(game))
    assert all(squares.apart(a, b) > 3 for a in spots(game) for b in spots(game) if a != b)


@pytest.mark.parametrize("scenario", ["hit_and_run", "raid", "rescue"])
def test_what_is_guarded_stands_in_the_defenders_half_with_them_four_metres_from_it(game, scenario):
    fighter(game, "Nix", status="captive", captor=gang(game, "Sump Dogs", "goliath").id)
    _, guards = set_out(game, scenario, defenders=2)
    assert all(4 < x < 25 and 15 < y < 25 for x, y in spots(game))
    assert [squares.apart(each.at, spots(game)[0]) for each in guards] == [4, 4]


def test_an_objective_stands_on_ground_that_can_be_walked_to(game):
    fight = arena(
        game, {fighter(game): "A1", foe(game): "A9"}, {"A28:C30": "#", "A30": ".", "AD1": "1", "AD2": "H"}
    )
    assert scenario.spot(game, fight, 0, 1) in (parse("A27"), parse("D30"))
    assert scenario.spot(game, fight, 1, 0, [parse("AC1")]) == parse("AD2")
    assert [scenario.spot(game, fight, each, each) for each in (0, 1)] == [parse("A1"), parse("AD30")]


def test_ambushers_hide_about_fourteen_metres_from_their_victims_in_the_middle(game):
    [vex], [grub] = set_out(game, "ambush", signs={"P1": "o", "P8": "o"})
    assert (at(game, grub), vex.state.hidden, grub.state.hidden) == ("P16", True, False)
    assert (squares.apart(vex.at, grub.at), vex.state.stance) == (pytest.approx(14, abs=0.1), Stance())


def test_a_shoot_out_is_two_lines_that_face_each_other_across_the_middle(game):
    north, south = set_out(game, "shoot_out", 2, 2)
    assert [[at(game, each) for each in line] for line in (north, south)] == [["P8", "N8"], ["P24", "N24"]]


@pytest.mark.parametrize("signs", [{"P16": "#"}, {"P7": "X"}, {"P25": "X"}, {"P8": "1", "P7": "H"}])
def test_a_shoot_out_moves_aside_to_find_a_clear_street(game, signs):
    [vex], [grub] = set_out(game, "shoot_out", signs=signs)
    assert (grub.at[0] - vex.at[0], grub.at[1] - vex.at[1], vex.terrain.sees(vex.at, grub.at)) == (
        0,
        16,
        True,
    )
    assert 0 < squares.apart(vex.at, parse("P8")) <= 2
    assert not any(positions.by_cover(each) or positions.drop_beside(each) for each in (vex, grub))


def test_nobody_in_a_shoot_out_starts_out_of_sight_of_the_other_end(game):
    north, [grub] = set_out(game, "shoot_out", 2, signs={"A10:O10": "#"})
    assert all(each.terrain.sees(each.at, grub.at) for each in north)


def test_the_plant_stands_on_the_defenders_bank_with_them_behind_it(game):
    _, [grub] = set_out(game, "purification_plant", signs=RIVER)
    assert (battle_of(game).objectives, at(game, grub)) == (
        (Objective("plant", parse("L18"), wounds=3),),
        "L22",
    )


def test_the_victims_of_a_bridge_ambush_start_on_the_railed_bridge(game):
    _, victims = set_out(game, "bridge_ambush", defenders=2, signs=RIVER)
    assert [(each.terrain.tiles[each.at].kind, each.state.stance) for each in victims] == [
        ("railings", Stance())
    ] * 2


def test_the_creatures_of_a_purge_are_scattered_along_the_shore(game):
    set_out(game, "purge", 3, 2, signs=RIVER, Initiative=(1, 2, 3, 4, 5, 6, 5, 4, 3))
    creatures = [each.at for each in everyone(game, battle_of(game).id) if each.state.wild]
    assert len(creatures) == 4
    assert all(11 <= y <= 18 for _, y in creatures)
