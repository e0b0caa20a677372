import pytest

from rules.errors import Refusal
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.state import events
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.orders import Goal
from rules.underhive.battle.state.records import Stance
from rules.underhive.battle.turn.fighter_actions import Fight, Fire, Move
from tests.rules.underhive.battle.maps import (
    arena,
    at,
    do,
    run,
    walk,
)
from tests.rules.underhive.builders import body, fighter, foe, told, up


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun", "frag", "smoke", "choke"])


@pytest.fixture
def grub(game):
    return foe(game, kit=["autogun"])


def test_a_walk_is_her_movement_and_leaves_her_the_rest_of_her_turn(game, vex, grub):
    arena(game, {vex: "A1", grub: "A20"})
    do(game, walk(vex, "A10"))
    assert (at(game, vex), up(game)) == ("A5", ["Vex"])


def test_a_run_is_twice_as_far_and_ends_her_turn(game, vex, grub):
    arena(game, {vex: "A1", grub: "A20"})
    do(game, run(vex, Goal("toward", fighter=grub.id)))
    assert (at(game, vex), up(game)) == ("A9", ["Grub"])


def test_the_nearest_cover_is_the_side_that_faces_away_from_the_foe(game, vex, grub):
    arena(game, {vex: "F5", grub: "H20"}, {"H7": "X"})
    do(game, walk(vex, Goal("cover")))
    assert Actor(game, vex.id).terrain.cover(parse("H20"), parse(at(game, vex))) == "heavy"


def test_a_move_off_the_field_or_with_no_goal_is_refused(game, vex, grub):
    arena(game, {vex: "A1", grub: "A20"})
    with pytest.raises(Refusal, match="runs from A1 to AD30"):
        do(game, walk(vex, "A40"))
    with pytest.raises(Refusal, match="Say where to"):
        do(game, Move(vex.id, "walk", Stance()))


def test_a_charge_finds_its_way_and_reaches_twice_her_movement(game, vex, grub):
    arena(game, {vex: "A1", grub: "A10"})
    do(game, Fight(vex.id, grub.id), 3)
    assert at(game, vex) == "A9"
    assert told(game, events.Fought)[0].charged


def test_a_charge_is_measured_round_walls(game, vex, grub):
    arena(game, {vex: "A1", grub: "A5"}, {"A3:F3": "#"})
    with pytest.raises(Refusal, match="can charge up to 8 m"):
        do(game, Fight(vex.id, grub.id))


def test_a_path_goes_round_gas_and_whoever_is_sent_into_it_breathes_it(game, vex, grub):
    skiv = foe(game, "Skiv")
    arena(game, {vex: "F1", grub: "F8", skiv: "I5"})
    do(game, Fire(vex.id, vex.id, gun="choke:0", square=parse("F5")), Hit=4)
    do(game, run(grub, "F3"))
    do(game, walk(skiv, "F5"), Toughness=4)
    assert (at(game, grub), body(game, skiv).marks) == ("F3", ("choking",))


def test_she_gets_as_close_as_she_can_to_a_foe_who_is_hemmed_in(game, vex, grub):
    arena(game, {vex: "F1", grub: "F8"}, {"E7:G9": "o", "F8": "."})
    do(game, run(vex, Goal("toward", fighter=grub.id)))
    assert at(game, vex) == "F6"


def test_she_gets_as_close_as_she_can_to_a_roof_with_no_ladder(game, vex, grub):
    arena(game, {vex: "F1", grub: "A20"}, {"C6:I12": "1"})
    do(game, run(vex, "F7"))
    assert at(game, vex) == "F5"
