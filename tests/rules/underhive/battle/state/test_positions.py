import pytest

from rules.errors import Refusal
from rules.underhive.battle.state import events
from rules.underhive.battle.turn.fighter_actions import Fight, Fire, Invoke
from tests.rules.underhive.battle.maps import (
    arena,
    do,
    need,
    public,
    put,
    rolls,
)
from tests.rules.underhive.builders import fighter, foe, new_game, told


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun", "frag", "smoke", "choke"])


@pytest.fixture
def grub(game):
    return foe(game, kit=["autogun"])


def test_range_and_cover_come_from_the_map(game, vex, grub):
    arena(game, {vex: "A1", grub: "A14"}, {"A13": "X"})
    do(game, Fire(vex.id, grub.id), Hit=4, Wound=4, Cover=4)
    assert (need(game, "Hit"), need(game, "Cover")) == ("4+", "4+")


@pytest.mark.parametrize(
    ("square", "signs", "deed", "why"),
    [
        ("A9", {"A5": "#"}, {}, "can't see Grub"),
        ("A26", {}, {"gun": "lasgun:0"}, "25.0 m away, and the lasgun reaches 24 m"),
        ("A9", {}, {"cover": "none"}, "The map settles"),
    ],
)
def test_a_shot_that_the_map_rules_out_is_refused(game, vex, grub, square, signs, deed, why):
    arena(game, {vex: "A1", grub: square}, signs)
    with pytest.raises(Refusal, match=why):
        do(game, Fire(vex.id, grub.id, **deed))


@pytest.mark.parametrize(("square", "tests"), [("C9", True), ("D9", False)])
def test_only_an_ally_within_two_metres_allows_a_pinning_test(game, vex, grub, square, tests):
    arena(game, {vex: "A1", grub: "A9", foe(game, "Skiv"): square})
    do(game, Fire(vex.id, grub.id), 3)
    assert bool(rolls(game, "Pinning")) == tests


@pytest.mark.parametrize(("square", "leadership"), [("G1", 8), ("H1", 7)])
def test_a_leader_lends_her_leadership_within_six_metres(game, grub, square, leadership):
    witch = fighter(game, role="psyker")
    arena(game, {witch: "A1", grub: "A9", fighter(game, "Boss", "leader"): square})
    do(game, Invoke(witch.id, grub.id, power="firebolt"), Power=(5, 6))
    assert told(game, events.Cast)[0].leadership == leadership


def test_the_top_of_a_ladder_is_higher_ground(game, vex, grub):
    arena(game, {vex: "A1", grub: "A3"}, {"A2": "H", "A3": "1"})
    do(game, Fight(vex.id, grub.id), 3)
    assert told(game, events.Fought)[0].scores == (4, 4)


def test_a_pinning_test_does_not_show_that_a_hidden_friend_is_near():
    def story(square):
        game = new_game()
        vex, grub, skiv = fighter(game, kit=["lasgun"]), foe(game), foe(game, "Skiv")
        arena(game, {vex: "A1", grub: "A9", skiv: square})
        put(game, skiv, hidden=True)
        do(game, Fire(vex.id, grub.id), 1, Hit=4)
        return public(game)

    assert story("C9") == story("T9")


def test_a_leadership_test_does_not_show_that_a_hidden_leader_is_near(game, grub):
    witch, boss = fighter(game, role="psyker"), fighter(game, "Boss", "leader")
    arena(game, {witch: "A1", grub: "A9", boss: "C1"})
    put(game, boss, hidden=True)
    do(game, Invoke(witch.id, grub.id, power="firebolt"), Power=(5, 6))
    assert told(game, events.Cast)[0].leadership == 7
