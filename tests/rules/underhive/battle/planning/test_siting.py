"""Where autopilot starts a gun that can't move and fire (docs/battles.md)."""

import pytest

from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.planning import siting
from rules.underhive.battle.rounds import flow
from rules.underhive.battle.setup import editing, redeployment
from rules.underhive.battle.state import events
from rules.underhive.battle.state.orders import Plan, Step
from tests.rules.underhive.battle.maps import at, battle_of, loaded
from tests.rules.underhive.battle.planning.scenes import PINNED, alone
from tests.rules.underhive.builders import fighter, foe, told

# The wall hides Grub from the west of the zone. In the east, one crate is in it and one is beyond it.
SIGNS = {"A5:M5": "#", "T5": "X", "W9": "X"}


def scene(game, start="B1", kit="heavy_stubber", signs=SIGNS):
    gunner = fighter(game, "Gunner", "heavy", kit=[kit])
    where = {fighter(game): "A1", gunner: start, foe(game, kit=["lasgun"]): "T20"}
    vex, gunner, _ = alone(game, where, signs)
    gunner.change(autopilot=True)
    return vex, gunner


def test_she_starts_behind_cover_with_a_shot_and_takes_it_in_her_first_turn(game):
    _, gunner = scene(game)
    with loaded(game, 2):
        flow.play_until_prompt(game, battle_of(game).id)
    assert at(game, gunner) in ("S4", "T4", "U4")
    assert [each.attacker for each in told(game, events.Struck)] == [gunner.id]


def test_with_no_better_square_nothing_is_posted(game):
    vex, gunner = scene(game, "T4", signs={})
    siting.site_big_guns(vex)
    assert (at(game, gunner), told(game, events.Went)) == ("T4", [])


@pytest.mark.parametrize(
    "change", [{"autopilot": False}, {"plan": Plan((Step(),))}, {"hidden": True}, {"body": PINNED}]
)
def test_she_stays_unless_autopilot_is_free_to_move_her(game, change):
    vex, gunner = scene(game)
    gunner.change(**change)
    siting.site_big_guns(vex)
    assert at(game, gunner) == "B1"


@pytest.mark.parametrize(("start", "kit"), [("B1", "lasgun"), ("B6", "heavy_stubber")])
def test_a_light_gun_stays_and_so_does_one_that_starts_outside_the_zone(game, start, kit):
    vex, gunner = scene(game, start, kit)
    siting.site_big_guns(vex)
    assert at(game, gunner) == start


def test_it_is_too_late_once_her_side_has_acted(game):
    vex, gunner = scene(game)
    vex.change(acted=1)
    siting.site_big_guns(vex)
    assert at(game, gunner) == "B1"


@pytest.mark.parametrize("place", [redeployment.redeploy, editing.put])
def test_a_square_that_her_player_or_the_gm_chose_stands(game, place):
    vex, gunner = scene(game)
    place(gunner, parse("C1"))
    siting.site_big_guns(vex)
    assert at(game, gunner) == "C1"


def test_a_zone_full_of_cover_is_sampled_from_end_to_end(game):
    vex, gunner = scene(game, signs={"A5:M5": "#", "N5:AD5": "X", "A2:AD2": "o"})
    siting.site_big_guns(vex)
    assert gunner.at[0] >= parse("M1")[0]
