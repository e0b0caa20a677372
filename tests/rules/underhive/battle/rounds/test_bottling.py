import pytest

from rules.underhive.battle.rounds import bottling
from rules.underhive.battle.state import events
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.orders import StandingOrders
from rules.underhive.battle.state.records import Watch
from rules.underhive.battle.turn.fighter_actions import Wait
from rules.underhive.records import Body
from tests.rules.underhive.battle.actors import OUT, engage, happened
from tests.rules.underhive.battle.maps import loaded, put
from tests.rules.underhive.builders import (
    battle,
    change,
    fighter,
    foe,
    now,
    play,
    rolling,
    told,
    up,
)

DOWN = Body("down", wounds_lost=1)


def mauled(game, turn):
    """One of the rival's four fighters is Down, and the rival is about to come up."""
    vex, rivals = fighter(game), [foe(game, "Boss", "leader"), foe(game, "Skiv"), foe(game, "Rat")]
    return vex, battle(game, vex, *rivals, foe(game, body=DOWN), turn=turn)


def test_a_story_battle_has_no_bottle_test(game):
    vex, _ = mauled(game, turn=None)
    play(game, Wait(vex.id), 3)
    assert not told(game, events.BottleTested)


def test_in_a_campaign_a_side_with_a_quarter_fallen_tests_its_leaders_nerve(game):
    vex, _ = mauled(game, turn=1)
    play(game, Wait(vex.id), *(4, 4), 3)
    assert up(game) == ["Boss", "Skiv", "Rat"]


def test_a_side_that_fails_its_bottle_test_loses(game):
    vex, fight = mauled(game, turn=1)
    play(game, Wait(vex.id), *(4, 5), 3, *[1] * 5)
    assert now(game, fight).winner == vex.gang


def gang_of(game, size, fallen, *, leader=None, **facts):
    """The rivals in a campaign battle, of whom the last few are Down."""
    rivals = [foe(game, f"Grub {n}", body=DOWN if n >= size - fallen else Body()) for n in range(size)]
    if leader is not None:
        rivals[leader] = change(game, rivals[leader], origin="leader", role="leader", **facts)
    return battle(game, fighter(game), *rivals, turn=1), [Actor(game, each.id) for each in rivals]


@pytest.mark.parametrize(
    ("size", "fallen", "due"), [(4, 0, False), (4, 1, True), (5, 1, False), (5, 2, True)]
)
def test_a_test_is_due_once_a_quarter_have_fallen(game, size, fallen, due):
    fight, _ = gang_of(game, size, fallen)
    assert bottling.is_due(game, fight, fight.sides[1]) == due


@pytest.mark.parametrize("facts", [{"began": 1}, {"wild": True}])
def test_no_test_is_due_from_creatures_or_once_a_side_has_begun_its_round(game, facts):
    fight, rivals = gang_of(game, 4, 1)
    rivals[0].change(**facts)
    assert not bottling.is_due(game, fight, fight.sides[1])


@pytest.mark.parametrize(
    ("leader", "facts", "faces", "passed"),
    [
        (0, {}, (4, 4), True),
        (0, {}, (4, 5), False),
        (0, {"rulings": {"leadership": -2}}, (4, 3), False),
        (3, {}, (4, 3), True),
        (3, {}, (4, 4), False),
        (0, {"skills": ("iron_will",)}, (6, 6, 4, 4), True),
        (0, {"skills": ("iron_will",)}, (6, 6, 4, 5), False),
    ],
)
def test_the_leader_takes_the_test_if_she_stands_and_else_the_steadiest(game, leader, facts, faces, passed):
    fight, rivals = gang_of(game, 4, 1, leader=leader, **facts)
    with rolling(game, *faces):
        bottling.test(game, fight, side := fight.sides[1])
    assert happened(game) == [events.BottleTested(side, passed, chose=False)]
    assert {each.state.gone for each in rivals} == {None if passed else "fled"}
    assert not bottling.is_due(game, now(game, fight), side)


def test_with_nobody_standing_the_test_fails_with_no_dice(game):
    fight, _ = gang_of(game, 2, 2)
    bottling.test(game, fight, fight.sides[1])
    assert happened(game) == [events.BottleTested(fight.sides[1], passed=False)]


@pytest.mark.parametrize(
    ("order", "size", "fallen", "leader", "goes"),
    [
        ("a quarter", 4, 1, 0, True),
        ("half", 4, 2, 0, True),
        ("half", 5, 2, 0, False),
        ("leader down", 4, 1, 3, True),
        ("leader down", 4, 3, 0, False),
        ("never", 4, 3, 3, False),
    ],
)
def test_a_side_leaves_with_no_test_when_its_boss_has_said_so(game, order, size, fallen, leader, goes):
    fight, rivals = gang_of(game, size, fallen, leader=leader)
    game.put(StandingOrders(game.new_id(), rivals[0].fighter.player, bottle=order))
    with rolling(game, *(() if goes else (1, 1))):
        bottling.test(game, fight, fight.sides[1])
    assert happened(game) == [events.BottleTested(fight.sides[1], passed=not goes, chose=goes)]


@pytest.mark.parametrize(("order", "goes"), [(None, True), ("never", False)])
def test_autopilot_leaves_a_hopeless_battle_unless_the_boss_has_said_never(game, order, goes):
    grub = foe(game)
    game.put(StandingOrders(game.new_id(), grub.player, bottle=order))
    fight = battle(game, *(fighter(game, f"Vex {n}") for n in range(3)), grub, turn=1)
    put(game, grub, autopilot=True)
    with loaded(game, 1):
        bottling.test(game, fight, grub.gang)
    assert told(game, events.BottleTested)[0].chose == goes


def test_a_side_that_withdraws_leaves_its_combats_and_its_hiding_places_but_not_those_who_are_out(game):
    fight, (fighting, hidden, out) = gang_of(game, 3, 0)
    engage(vex := Actor(game, fight.order[0]), fighting)
    hidden.change(hidden=True, watch=Watch())
    out.change(body=OUT)
    bottling.give_up(game, fight, fight.sides[1])
    assert [each.state.gone for each in (vex, fighting, hidden, out)] == [None, "fled", "fled", None]
    assert (vex.foes, hidden.state.hidden, hidden.state.watch) == ([], False, None)


def test_three_of_six_is_half(game):
    fight, rivals = gang_of(game, 6, 3)
    game.put(StandingOrders(game.new_id(), rivals[0].fighter.player, bottle="half"))
    bottling.test(game, fight, fight.sides[1])
    assert told(game, events.BottleTested)[0].chose
