import pytest

from rules.underhive.battle.consequences import falling
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.state import events, positions
from rules.underhive.battle.state.positions import Drop
from rules.underhive.battle.state.records import Stance
from rules.underhive.battle.turn.fighter_actions import Fight, Fire
from rules.underhive.records import Body
from tests.rules.underhive.battle.actors import happened, in_freeform, marked, on_map
from tests.rules.underhive.battle.maps import (
    arena,
    at,
    do,
    loaded,
    need,
    rolls,
)
from tests.rules.underhive.builders import combatant, fighter, foe, told


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun", "frag", "smoke", "choke"])


@pytest.fixture
def grub(game):
    return foe(game, kit=["autogun"])


@pytest.mark.parametrize(
    ("level", "face", "square", "wound"), [("1", 3, "A9", None), ("1", 4, "A8", "4+"), ("2", 4, "A8", "2+")]
)
def test_a_fighter_pinned_at_an_edge_tests_initiative_or_falls_at_the_strength_of_its_height(
    game, vex, grub, level, face, square, wound
):
    arena(game, {vex: "A1", grub: "A9"}, {"A9:C12": level})
    do(game, Fire(vex.id, grub.id), 1, Hit=5, Footing=face)
    assert at(game, grub) == square
    assert [it.why for it in rolls(game, "Wound")][1:] == [wound] * bool(wound)


def test_a_six_always_falls_hand_to_hand(game, vex):
    grub = foe(game, initiative=6)
    arena(game, {vex: "B10", grub: "B9"}, {"A9:C12": "1"})
    do(game, Fight(vex.id, grub.id), Attack=3, Defence=3, Wound=(1, 1), Footing=6)
    assert (at(game, grub), combatant(game, vex).foes) == ("B8", ())


def on_a_ledge(game, **facts):
    _, grub = in_freeform(game, fighter(game), foe(game, **facts))
    grub.change(stance=Stance("partial", high=True, brink="ledge"))
    return grub


@pytest.mark.parametrize(
    ("facts", "how", "faces", "holds"),
    [
        ({"initiative": 6}, {}, (6,), True),
        ({}, {"knocked_back": True}, (2,), True),
        ({}, {"knocked_back": True}, (3,), False),
        ({"initiative": 1}, {"knocked_back": True}, (1,), True),
        ({"initiative": 1}, {"knocked_back": True}, (2,), False),
        ({"kit": ["skull_chip"]}, {}, (4, 3), True),
        ({"kit": ["skull_chip"]}, {}, (4, 4), False),
    ],
)
def test_she_keeps_her_footing_on_initiative_less_one_for_a_knock_back(game, facts, how, faces, holds):
    grub = on_a_ledge(game, **facts)
    with loaded(game, Footing=faces, Wound=[] if holds else 1):
        falling.risk_fall(grub, **how)
    assert (grub.state.stance, grub.body) == (
        Stance("partial", high=True, brink="ledge") if holds else Stance(),
        Body(),
    )


def test_one_who_is_hanging_already_takes_no_test(game):
    falling.risk_fall(on_a_ledge(game, body=marked("hanging")))
    assert happened(game) == []


@pytest.mark.parametrize(("gait", "into"), [("still", "harness"), ("walk", "ground")])
def test_a_clip_harness_holds_her_only_if_she_stood_still(game, gait, into):
    grub = on_a_ledge(game, kit=["clip_harness"])
    grub.change(gait=gait)
    with loaded(game, 1, Footing=6):
        falling.risk_fall(grub)
    assert told(game, events.Fell) == [events.Fell(grub.id, "ledge", into, 0 if into == "harness" else 3)]


@pytest.mark.parametrize(
    ("facts", "metres", "wound", "damage", "lost"),
    [
        ({}, 3, "4+", (), 1),
        ({}, 4, "3+", (2,), 2),
        ({"skills": ["catfall"]}, 6, "4+", (2,), 2),
        ({"kit": ["grav_chute"]}, 6, None, (), 0),
    ],
)
def test_a_fall_costs_one_wound_up_to_three_metres_and_a_die_above_that(
    game, facts, metres, wound, damage, lost
):
    grub = on_a_ledge(game, wounds=3, **facts)
    with loaded(game, Wound=[6] * bool(wound), Damage=damage):
        falling.fall_off(grub, Drop("ledge", metres))
    assert (need(game, "Wound"), grub.body) == (wound, Body(wounds_lost=lost))


def test_a_grav_chute_leaves_no_hit_to_tell(game):
    falling.fall_off(on_a_ledge(game, kit=["grav_chute"]), Drop("ledge", 6))
    assert told(game, events.Struck) == []


def test_one_who_falls_on_a_level_bank_stays_on_her_square(game, vex, grub):
    vex, _ = on_map(game, {vex: "F9", grub: "A1"}, {"A10:M13": "~"})
    with loaded(game, Into_the_river=3):
        falling.fall_off(vex, positions.drop_beside(vex))
    assert happened(game) == [events.Fell(vex.id, "bank", "bank", 0, parse("F9"))]
