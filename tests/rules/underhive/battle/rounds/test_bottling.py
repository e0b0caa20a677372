from rules.underhive.battle.state import events
from rules.underhive.battle.turn.fighter_actions import Wait
from rules.underhive.records import Body
from tests.rules.underhive.builders import (
    battle,
    fighter,
    foe,
    now,
    play,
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
