"""The GM's changes to the map, her forces and sanctions, and her control of the clock."""

from collections import Counter

import pytest

from rules.errors import Refusal
from rules.play import HOUR
from rules.underhive.records import roster
from rules.underhive.sector import grid, hexes, timing, turns
from rules.underhive.sector.action import authorities
from rules.underhive.sector.maps import map_edits
from rules.underhive.sector.records import Confrontation, current_turn
from tests.rules.underhive.battle.maps import loaded
from tests.rules.underhive.builders import change, now, rolling, told
from tests.rules.underhive.sector.builders import at, clashes, until, where


def refused(reason, rule, *arguments, **options):
    with pytest.raises(Refusal, match=reason):
        rule(*arguments, **options)


def test_hexes_are_named_as_a_spreadsheets_cells_are():
    places = {"A1": (0, 0), "Z9": (25, 8), "AA10": (26, 9), "AZ1": (51, 0), "BA99": (52, 98)}
    assert {grid.name(*place): grid.place(spot) for spot, place in places.items()} == places
    assert [grid.column_of(typed) for typed in ("c", " AB1", "7")] == [2, 27, None]
    assert [grid.around(spot) for spot in ("A1", "B1")] == [("B1", "A2"), ("C1", "C2", "B2", "A2", "A1")]
    assert grid.track("A1", "E1", "E3") == ("A1", "B1", "C1", "D1", "E1", "E2", "E3")
    assert grid.track("C2", "G2") == ("C2", "D1", "E2", "F1", "G2")


def test_ground_and_territory_are_changed(game, cats):
    refused("six hexes", map_edits.set_ground, game, at(game, "A3"), "station")
    map_edits.set_river(game, at(game, "C4"), "sewage")
    refused("A river is one of", map_edits.set_river, game, at(game, "C4"), "wine")
    map_edits.set_land(game, at(game, "C4"), game.catalogue.lands["vents"])
    assert [each.audience for each in game.events[-2:]] == [None, (cats.id,)]
    map_edits.set_land(game, at(game, "C4"), game.catalogue.lands["junction"])
    assert (at(game, "C4").landmark, at(game, "C4").dice, at(game, "C4").home) == (True, 0, False)
    map_edits.set_ground(game, at(game, "C4"), "station")
    assert [each.value for each in told(game, map_edits.Reshaped)] == [
        "sewage",
        "",
        "Vents",
        "The Junction",
        "station",
    ]
    assert (at(game, "C4").owner, at(game, "C4").river) == (None, "sewage")
    refused("that already", map_edits.set_ground, game, at(game, "C4"), "station")
    refused("not territory", map_edits.set_land, game, at(game, "C4"), game.catalogue.lands["vents"])


def test_a_hex_is_given_and_taken_away(game, dogs):
    for gang, owner in ((dogs, dogs.id), (None, None)):
        map_edits.set_owner(game, at(game, "C4"), gang)
        assert at(game, "C4").owner == told(game, map_edits.Reshaped)[-1].gang == owner
    refused(
        "hold no land",
        map_edits.set_owner,
        game,
        at(game, "C4"),
        authorities.send(game, "arbites", at(game, "A1")),
    )
    refused("nobody can own", map_edits.set_owner, game, change(game, at(game, "C4"), hazard=True), dogs)


def test_a_hazard_clears_a_hex_and_gives_it_back(game, cats, vex):
    map_edits.relocate(game, [vex], at(game, "C4"))
    refused("stay open", map_edits.declare_hazard, game, at(game, "C3"))
    refused("not a hazard", map_edits.lift_hazard, game, at(game, "C4"))
    map_edits.declare_hazard(game, at(game, "C4"))
    assert (at(game, "C4").owner, where(game, vex) == "C4") == (None, False)
    refused("Lift it first", map_edits.relocate, game, [now(game, vex)], at(game, "C4"))
    map_edits.lift_hazard(game, at(game, "C4"))
    assert (at(game, "C4").owner, at(game, "C4").hazard, at(game, "C4").home) == (cats.id, False, False)
    assert [each.lifted for each in told(game, map_edits.HazardSet)] == [False, True]


def test_a_line_is_laid_replaced_and_torn_up(game):
    before = hexes.sector_of(game).lines
    refused("no line called", map_edits.lay_line, game, "Spur", [])
    refused("two stops", map_edits.lay_line, game, "Spur", ["A1", "A1"])
    map_edits.lay_line(game, "Spur", ["A1", "A2"])
    map_edits.lay_line(game, "spur", ["A1", "A3"])
    assert hexes.sector_of(game).lines == (*before, hexes.Line("spur", ("A1", "A2", "A3")))
    map_edits.lay_line(game, "Spur", [])
    assert hexes.sector_of(game).lines == before


def test_a_confrontation_is_staged_once_between_two_gangs_that_are_there(game, cats, dogs, vex, grub):
    stage = map_edits.stage_confrontation
    refused("Movement and Action", stage, game, at(game, "C4"), dogs, cats)
    until(game, "action")
    refused("Sump Dogs neither holds", stage, game, at(game, "C4"), dogs, cats)
    map_edits.relocate(game, [now(game, grub)], at(game, "C4"))
    refused("two gangs", stage, game, at(game, "C4"), cats, cats)
    stage(game, at(game, "C4"), dogs, cats)
    assert clashes(game) == [("C4", "Sump Dogs", "Wildcats")]
    refused("two gangs", stage, game, at(game, "C4"), cats, dogs)
    refused("Settle it", map_edits.declare_hazard, game, at(game, "C4"))


@pytest.mark.parametrize(("force", "size"), [("arbites", 5), ("guilders", 5), ("flamingos", 10), ("pdf", 10)])
def test_a_force_comes_and_goes_and_the_pdf_takes_a_turn(game, cats, force, size):
    sent = authorities.send(game, force, at(game, "A1"), leaves=1)
    assert (len(roster(game, sent.id)), hexes.is_on_map(game, sent.id)) == (size, force != "pdf")
    authorities.update_forces(game, current_turn(game))
    assert hexes.is_on_map(game, sent.id)
    refused("not one of the authorities", authorities.stand_down, game, cats)
    authorities.update_forces(game, change(game, current_turn(game), number=2))
    assert (list(roster(game, sent.id)), hexes.is_on_map(game, sent.id)) == ([], False)
    assert authorities.send(game, force, at(game, "A1")).id == sent.id


@pytest.mark.parametrize(("ground", "needs"), [("precinct", 2), ("guilder", 3), ("town", 3), ("neutral", 4)])
def test_a_fight_on_neutral_ground_may_bring_a_patrol_until_next_turn(game, cats, dogs, ground, needs):
    change(game, at(game, "A1"), ground=ground)
    for face in (needs - 1, needs):
        with loaded(game, 1, Patrol=face):
            authorities.after_fight(game, Confrontation(0, "A1", cats.id, dogs.id))
    assert [each.comes for each in told(game, authorities.PatrolRolled)] == [False, True]
    [patrol] = told(game, authorities.ForceCame)
    assert hexes.map_state_of(game, patrol.gang).leaves == 2
    assert [authorities.hunts(game, patrol.gang, each.id) for each in (cats, dogs)] == [True, False]


def test_attacking_the_arbites_or_beating_them_off_is_a_sanction(game, cats, dogs):
    law = authorities.send(game, "arbites", at(game, "C4")).id
    for attacker, defender, winner in ((dogs.id, law, law), (law, cats.id, law), (law, dogs.id, dogs.id)):
        authorities.after_fight(game, Confrontation(0, "C4", attacker, defender, winner=winner))
    assert Counter(each.gang for each in told(game, authorities.Sanctioned)) == {dogs.id: 2}


def test_each_sanction_is_a_fine_and_the_third_is_banishment(game, cats):
    change(game, cats, credits=50)
    refused("no sanction", authorities.sanction, game, cats, lifted=True)
    for faces in ((3,), (3,), (), (1,)):
        with rolling(game, *faces):
            authorities.sanction(game, cats, lifted=not faces)
    found = [(each.sanctions, each.fine, each.unpaid) for each in told(game, authorities.Sanctioned)]
    assert (found, hexes.is_outlaw(game, cats.id)) == (
        [(1, 30, 0), (2, 30, 10), (1, 0, 0), (2, 10, 10)],
        False,
    )
    authorities.sanction(game, cats)
    assert hexes.is_outlaw(game, cats.id)


def test_the_clock_is_extended_stopped_and_started_with_the_time_that_was_left(game):
    left = turns.time_left(game, current_turn(game))
    refused("in the past", timing.extend, game, -left)
    refused("running already", timing.start, game)
    timing.extend(game, HOUR)
    assert told(game, turns.DeadlineMoved) == [turns.DeadlineMoved(left + HOUR)]
    for stop in (timing.pause, timing.turn_off):
        stop(game)
        refused("already", stop, game)
        game.now += 100
        timing.start(game)
    assert [each.off for each in told(game, timing.ClockStopped)] == [False, True]
    assert [each.closes - left - HOUR for each in told(game, timing.ClockStarted)] == [100, 200]


def test_a_phase_can_be_held_until_it_is_over(game):
    refused("No phase", timing.hold, game, None)
    timing.hold(game, "assessment")
    refused("held already", timing.hold, game, "assessment")
    until(game, "action")
    refused("is over", timing.hold, game, "movement")
