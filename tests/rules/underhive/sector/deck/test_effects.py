from dataclasses import replace

import pytest

from rules.underhive import gangs
from rules.underhive.records import Gang, Injury, roster
from rules.underhive.sector import hexes
from rules.underhive.sector.action import authorities
from rules.underhive.sector.deck import effects, sites
from rules.underhive.sector.maps import map_edits
from tests.rules.underhive.builders import change, foe, now, rolling, told
from tests.rules.underhive.sector.builders import (
    at,
    card,
    crowd_the_roster,
    running,
    set_hex,
    standing,
    where,
)


def begin(game, *faces, on=None, spot="", **facts):
    which = card(game, **facts)
    played = running(game, which, last=3, gang=on and on.id, spot=spot)
    with rolling(game, *faces):
        return game.put(effects.begin(game, played, which))


def carry_on(game, played, *faces):
    with rolling(game, *faces):
        return game.put(
            effects.carry_on(game, played, game.catalogue.events[played.card], sites.leader_first(game))
        )


def test_a_gift_and_a_toll_are_for_the_gang_that_is_singled_out_or_else_for_all(game, cats, dogs):
    begin(game, gift=30)
    played = begin(game, on=cats, gift=50, toll=20)
    effects.collect_toll(game, played, game.catalogue.events[played.card])
    assert [now(game, each).credits for each in (cats, dogs)] == [30 + 50 - 20, 30]


@pytest.mark.parametrize(
    ("fighters", "joined"), [(4, ["ganger", "juve"]), (199, ["ganger"]), (200, []), (201, [])]
)
def test_volunteers_join_as_far_as_there_is_room(game, cats, fighters, joined):
    crowd_the_roster(game, fighters - 4)
    begin(game, on=cats, volunteers=("ganger", "juve"))
    assert [each.role for each in told(game, gangs.Joined)] == joined


def test_what_is_uncovered_is_known_to_all(game):
    set_hex(game, "A1", dice=3)
    begin(game, spot="A1", uncovers="holestead")
    assert (at(game, "A1").land, at(game, "A1").landmark, at(game, "A1").dice) == ("holestead", True, 0)


def test_an_evicted_gang_falls_back_and_a_gift_of_land_is_handed_over(game, cats, dogs):
    grub = foe(game, "Squatter", at="G5")
    begin(game, on=dogs, spot="G5", hex_becomes="unowned")
    begin(game, on=cats, spot="I4", hex_becomes="theirs")
    assert (at(game, "G5").owner, where(game, grub), at(game, "I4").owner) == (None, "F5", cats.id)


def test_the_arbites_hold_hirelings_picked_at_random_until_the_event_ends(game, cats):
    change(game, roster(game, cats.id)[0], character=True)
    crowd_the_roster(game, 3)
    crew = roster(game, cats.id)
    played = begin(game, 2, 2, on=cats, victims=3, bail=30)
    assert told(game, effects.FightersAfflicted) == [
        effects.FightersAfflicted("rush", (crew[2].id, crew[3].id), jailed=True)
    ]
    assert [each.bail for each in roster(game, cats.id)] == [0, 0, 30, 30, 0, 0, 0]
    effects.end(game, played, 2)
    assert (roster(game, cats.id), now(game, played).last, now(game, played).over) == (crew, 2, True)


def test_a_plague_strikes_each_turn_but_spares_the_sick_and_the_busy_and_two_thirds_of_the_rest(game, cats):
    first, second, third, _ = crew = roster(game, cats.id)
    change(game, first, battle=1)
    change(game, second, injuries=(Injury("chest_wound"),))
    played = begin(game, 1, on=cats, victims=1, ailment="sewage_sickness")
    carry_on(game, played)
    change(game, first, battle=None)
    carry_on(game, played, 2)
    assert [(each.fighters, each.jailed) for each in told(game, effects.FightersAfflicted)] == [
        ((second.id,), False),
        ((third.id,), False),
    ]
    assert [len(now(game, each).injuries) for each in crew] == [0, 2, 1, 0]


def test_a_gang_of_two_loses_nobody_to_the_cells(game, cats):
    for each in roster(game, cats.id)[2:]:
        change(game, each, status="dead")
    assert (begin(game, on=cats, victims=1, bail=5).jailed, told(game, effects.FightersAfflicted)) == ((), [])


def test_a_hazard_spreads_into_its_gangs_land_before_free_ground_and_never_into_a_rivals(game, dogs):
    played = begin(game, on=dogs, spot="E5", hex_becomes="spreading_hazard")
    played = carry_on(game, played, 2)  # of F5 and E6
    assert told(game, effects.HazardSpread) == [effects.HazardSpread("rush", "E6", dogs.id)]
    map_edits.lift_hazard(game, at(game, "E5"))
    effects.end(game, played, 2)
    assert (at(game, "E6").hazard, at(game, "E6").owner) == (False, dogs.id)


def test_a_hazard_spreads_into_free_ground_unless_it_is_not_that_kind_or_has_been_lifted(game):
    carry_on(game, begin(game, spot="Q1", hex_becomes="hazard"))
    played = carry_on(game, begin(game, spot="A1", hex_becomes="spreading_hazard"), 1)
    assert played.hazards == ("A1", "B1")
    for spot in played.hazards:
        map_edits.lift_hazard(game, at(game, spot))
    assert carry_on(game, played) == played


def test_a_force_moves_with_its_event_and_leaves_as_it_ends(game, dogs):
    played = begin(game, on=dogs, spot="G5", site="their_land", force="arbites", moves=True)
    assert hexes.map_state_of(game, played.force).leaves == 3
    played = carry_on(game, played, 1)
    assert (played.spot, list(hexes.parties(game, played.force))) == ("E6", ["E6"])
    effects.end(game, played, 2)
    assert hexes.map_state_of(game, played.force).leaves == 2


def test_an_event_goes_on_where_it_is_without_a_force_that_the_gm_has_stood_down(game, dogs):
    played = begin(game, on=dogs, spot="G5", site="their_land", force="arbites")
    authorities.stand_down(game, game.get(Gang, played.force))
    assert carry_on(game, played) == replace(played, force=None)


def test_the_end_of_an_event_leaves_alone_a_gang_that_is_no_longer_a_force(game, cats):
    effects.end(game, running(game, card(game), force=cats.id), 1)
    assert standing(game, cats).leaves is None
