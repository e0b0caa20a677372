import pytest

from rules.errors import Refusal
from rules.underhive.battle.consequences import clouds
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.movement import doors, moving
from rules.underhive.battle.state import events
from rules.underhive.battle.state.actors import enemies, update
from rules.underhive.battle.state.orders import Goal
from rules.underhive.battle.state.records import Cloud
from rules.underhive.battle.turn.fighter_actions import Fight, Fire, GoOnOverwatch, Wait, WorkDoor
from tests.rules.underhive.battle.actors import DOWN, happened, on_map, refused
from tests.rules.underhive.battle.maps import arena, at, battle_of, do, put, run, walk
from tests.rules.underhive.builders import combatant, fighter, foe, play, told, up

WALL = {"A5:AD5 south": "wall"}
SHUT, OPEN = WALL | {"E5 south": "shut"}, WALL | {"E5 south": "open"}


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun"])


@pytest.fixture
def grub(game):
    return foe(game, kit=["autogun"])


def swings(game):
    return ["shut" if each.shut else "open" for each in told(game, events.DoorMoved)]


def test_a_walk_opens_a_door_for_a_metre_and_she_can_shut_it_behind_her_once(game, vex, grub):
    arena(game, {vex: "E3", grub: "A1"}, barriers=SHUT)
    do(game, walk(vex, "E9"))
    assert at(game, vex) == "E6"
    do(game, WorkDoor(vex.id, "north"))
    assert (swings(game), up(game)) == (["open", "shut"], ["Vex"])
    with pytest.raises(Refusal, match="this turn already"):
        do(game, WorkDoor(vex.id, "north"))


def test_she_opens_a_door_and_shoots_through_it(game, vex, grub):
    arena(game, {vex: "E5", grub: "E12"}, barriers=SHUT)
    with pytest.raises(Refusal, match="see"):
        do(game, Fire(vex.id, grub.id))
    with pytest.raises(Refusal, match="no door to the west"):
        do(game, WorkDoor(vex.id, "west"))
    do(game, WorkDoor(vex.id, "south"))
    do(game, Fire(vex.id, grub.id), Hit=2)


def test_overwatch_fires_at_one_who_comes_through_a_shut_door(game, vex, grub):
    arena(game, {vex: "E1", grub: "E8"}, barriers=SHUT)
    do(game, GoOnOverwatch(vex.id, "south"))
    do(game, run(grub, "E3"), Hit=2)
    assert len(told(game, events.OpenedFire)) == 1


def test_nobody_is_fought_through_a_wall(game, vex, grub):
    arena(game, {vex: "T5", grub: "T6"}, barriers=SHUT)
    with pytest.raises(Refusal, match="can charge up to"):
        do(game, Fight(vex.id, grub.id))


def test_a_charge_opens_the_door_that_a_foe_stands_behind(game, vex, grub):
    arena(game, {vex: "E2", grub: "E6"}, barriers=SHUT)
    do(game, Fight(vex.id, grub.id), 3)
    assert (at(game, vex), swings(game), told(game, events.Fought)[0].charged) == ("E5", ["open"], True)


def test_moving_a_door_gives_a_hidden_fighter_away(game, vex, grub):
    arena(game, {vex: "E5", grub: "A20"}, barriers=SHUT)
    put(game, vex, hidden=True)
    do(game, walk(vex, "E6"))
    assert not combatant(game, vex).hidden


def test_autopilot_shuts_a_door_on_a_foe_when_it_holds_its_fire(game, vex, grub):
    arena(game, {vex: "E5", grub: "E20"}, barriers=OPEN)
    put(game, vex, autopilot=True)
    do(game, Wait(vex.id))
    assert swings(game) == ["shut"]


def test_gas_stays_on_its_side_of_a_wall(game, vex, grub):
    arena(game, {vex: "A1", grub: "A20"}, barriers=SHUT)
    gassed = clouds.dangers(game, update(game, battle_of(game).id, clouds=(Cloud(parse("K5"), "choke", 0),)))
    assert parse("K4") in gassed
    assert parse("K6") not in gassed


@pytest.mark.parametrize(("autopilot", "expected"), [(True, ["open", "shut"]), (False, ["open"])])
def test_autopilot_shuts_the_door_that_it_has_run_through_from_a_foe(game, vex, grub, autopilot, expected):
    arena(game, {vex: "E2", grub: "E1"}, barriers=SHUT)
    put(game, vex, autopilot=autopilot)
    do(game, run(vex, "E6"))
    assert swings(game) == expected


def in_a_doorway(game, *others):
    """Vex is inside a room, at its open door, and Grub looks in."""
    where = {fighter(game): "F5", foe(game): "F12"} | dict(others)
    return on_map(game, where, barriers={"C2:I5": "wall", "F5 south": "open"})


@pytest.mark.parametrize(
    ("hers", "his", "shuts"),
    [
        ({}, {}, True),
        ({"hidden": True}, {}, False),
        ({"worked_door": 1}, {}, False),
        ({}, {"body": DOWN}, False),
        ({}, {"at": parse("F6")}, False),
        ({}, {"at": parse("A9")}, False),
    ],
)
def test_she_shuts_out_a_standing_foe_who_sees_her_unless_he_is_in_the_doorway(game, hers, his, shuts):
    vex, grub = in_a_doorway(game)
    put(game, enemies(vex)[-1], hidden=True)
    vex.change(**hers)
    grub.change(**his)
    doors.shut_out_foes(vex)
    assert happened(game) == [events.DoorMoved(vex.id, parse("F5"), parse("F6"), shut=True)] * shuts


def on_a_causeway(game):
    """Vex is between Grub and the open door of a hut."""
    where = {fighter(game): "F7", foe(game): "F12"}
    vex, _ = on_map(game, where, {"A6:E30": "~", "G6:M30": "~"}, {"F5": "wall", "F5 south": "open"})
    put(game, enemies(vex)[-1], hidden=True)
    return vex


@pytest.mark.parametrize(("goal", "shuts"), [(Goal("away"), True), (Goal("square", parse("F5")), False)])
def test_running_away_shuts_the_door_behind_her_and_a_run_to_a_square_does_not(game, goal, shuts):
    play(game, run(vex := on_a_causeway(game), goal))
    assert (at(game, vex), len(told(game, events.DoorMoved))) == ("F5", shuts)


def test_one_who_bolts_through_a_door_shuts_it(game):
    moving.seek_cover(vex := on_a_causeway(game), 2, "bolt")
    assert (at(game, vex), len(told(game, events.DoorMoved))) == ("F5", 1)


def test_a_player_who_waits_leaves_the_door_as_it_is(game):
    vex, _ = in_a_doorway(game)
    play(game, Wait(vex.id))
    assert told(game, events.DoorMoved) == []


def test_a_refusal_repeats_only_the_start_of_a_side_that_has_no_door(game):
    with refused("no door to the north-west. Move"):
        doors.require_able(in_a_doorway(game)[0], "north-west by north")
