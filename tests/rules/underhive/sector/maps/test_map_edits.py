import pytest

from rules.errors import Unchanged
from rules.underhive.records import roster
from rules.underhive.sector import hexes, movement
from rules.underhive.sector.action import authorities
from rules.underhive.sector.hexes import Claim, Line
from rules.underhive.sector.maps import map_edits
from tests.rules.underhive.builders import change, fighter, foe, gang, now, told
from tests.rules.underhive.sector.builders import (
    at,
    clashes,
    confront,
    force,
    npc,
    refused,
    set_hex,
    set_turn,
    standing,
    until,
    where,
)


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
    for taker, owner in ((dogs, dogs.id), (None, None)):
        map_edits.set_owner(game, at(game, "C4"), taker)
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


def test_a_station_needs_all_six_neighbours_and_other_ground_does_not(game):
    refused("six hexes", map_edits.set_ground, game, at(game, "B1"), "station")
    map_edits.set_ground(game, at(game, "B1"), "town", "Scum City")
    assert told(game, map_edits.Reshaped) == [map_edits.Reshaped("B1", "ground", "Scum City")]


def test_a_river_can_be_drained(game):
    map_edits.set_river(game, at(game, "K12"), "")
    assert at(game, "K12").river == ""
    assert told(game, map_edits.Reshaped) == [map_edits.Reshaped("K12", "river", "none")]


def test_a_hex_goes_only_to_another_gang_that_is_on_the_map(game, cats):
    for spot, owner in (("C4", cats), ("A1", None)):
        with pytest.raises(Unchanged):
            map_edits.set_owner(game, at(game, spot), owner)
    refused("nobody can own", map_edits.set_owner, game, at(game, "I7"), cats)
    refused("hold a hex.$", map_edits.set_owner, game, at(game, "A1"), gang(game, "Late"))
    refused("with /sector move", map_edits.set_owner, game, at(game, "A1"), npc(game, ""))


def test_a_hazard_leaves_the_authorities_in_place_and_lets_them_in(game, cats, dogs):
    law, guilders = force(game, "arbites", "A1"), force(game, "guilders", "A2")
    confront(game, "A1", cats, dogs, over=True)
    confront(game, "A2", cats, dogs)
    map_edits.declare_hazard(game, at(game, "A1"))
    refused("a hazard already", map_edits.declare_hazard, game, at(game, "A1"))
    map_edits.relocate(game, roster(game, guilders.id), at(game, "A1"))
    assert list(hexes.crowd(game)["A1"]) == [law.id, guilders.id]


@pytest.mark.parametrize(("status", "returned"), [("lawful", True), ("outlaw", False), ("fled", False)])
def test_a_hazard_gives_a_home_back_only_to_a_gang_that_is_still_lawful(game, cats, status, returned):
    map_edits.declare_hazard(game, set_hex(game, "C4", home=True))
    standing(game, cats, status=status)
    map_edits.lift_hazard(game, at(game, "C4"))
    assert (at(game, "C4").owner, at(game, "C4").home) == (cats.id if returned else None, returned)


def test_a_map_has_up_to_sixty_lines_and_none_runs_off_it(game):
    refused("off the map", map_edits.lay_line, game, "Spur", ["A1", "R1"])
    change(game, hexes.sector_of(game), lines=tuple(Line(str(number), ()) for number in range(59)))
    map_edits.lay_line(game, "Last", ["A1", "A2"])
    refused("60 lines", map_edits.lay_line, game, "One more", ["A1", "A2"])


def test_a_fighter_who_is_moved_drops_her_claim_and_learns_where_she_lands(game, cats):
    vex = fighter(game, at=set_hex(game, "A1", claim=Claim(cats.id, 1)).spot)
    map_edits.relocate(game, [vex], at(game, "A2"))
    assert (at(game, "A1").claim, at(game, "A2").scouted_by) == (None, (cats.id,))
    map_edits.relocate(game, [now(game, vex)], at(game, "A12"))
    assert told(game, movement.SecretLearned) == [movement.SecretLearned(cats.id)]


def test_only_a_whole_gang_of_the_gms_is_brought_on_to_the_map(game):
    refused("at a station", map_edits.relocate, game, [fighter(game, of=gang(game, "Late"))], at(game, "A1"))
    scavvies = npc(game, "")
    refused("whole gang", map_edits.relocate, game, [fighter(game, "Second", of=scavvies)], at(game, "A1"))
    map_edits.relocate(game, roster(game, scavvies.id), at(game, "A1"))
    assert standing(game, scavvies).base == "A1"


def test_a_confrontation_elsewhere_or_with_others_does_not_bar_a_staged_one(game, cats, dogs, rats):
    foe(game, at="C4")
    set_turn(game, phase="movement")
    confront(game, "C2", dogs, cats)
    confront(game, "C4", rats, cats)
    map_edits.stage_confrontation(game, at(game, "C4"), dogs, cats)
    assert clashes(game)[-1] == ("C4", "Sump Dogs", "Wildcats")
