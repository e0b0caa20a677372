"""Getting up, and shaking conditions off."""

import pytest

from rules.underhive.battle.state import events
from rules.underhive.battle.turn import recovery
from rules.underhive.battle.turn.fighter_actions import Use
from rules.underhive.records import Body
from rules.underhive.wounds import Result
from tests.rules.underhive.battle.actors import DOWN, happened, in_freeform, marked, on_map, refused
from tests.rules.underhive.battle.maps import loaded
from tests.rules.underhive.builders import fighter, foe, play, rolling, told, up


def recover(game, faces, *marks, health="up", **facts):
    _, grub = in_freeform(
        game, fighter(game), foe(game, body=Body(health, int(health == "down"), 0, marks), **facts)
    )
    grub.change(began_with=marks)
    with rolling(game, *faces):
        recovery.recover(grub)
    return grub


@pytest.mark.parametrize(
    ("skills", "face", "health"),
    [
        ([], 1, "up"),
        ([], 2, "down"),
        ([], 5, "down"),
        ([], 6, "out"),
        (["knitting_flesh"], 3, "up"),
        (["knitting_flesh"], 4, "down"),
    ],
)
def test_one_who_is_down_gets_up_on_a_one_and_goes_out_on_a_six(game, skills, face, health):
    assert recover(game, [face], health="down", skills=skills).body == Body(health, 1, int(health == "up"))


@pytest.mark.parametrize(
    ("key", "faces", "ends"),
    [
        ("held", (), True),
        ("blinded", (5,), True),
        ("blinded", (4,), False),
        ("choking", (3,), True),
        ("choking", (4,), False),
        ("broken", (3, 4), True),
        ("broken", (4, 4), False),
        ("webbed", (6,), True),
    ],
)
def test_each_condition_ends_on_its_own_roll(game, key, faces, ends):
    grub = recover(game, faces, key)
    assert happened(game) == [events.Marked(grub.id, key, on=False) if ends else events.Lingers(grub.id, key)]


def test_one_who_goes_out_has_nothing_more_to_roll(game):
    assert recover(game, [6], "blinded", health="down").body.marks == ("blinded",)


@pytest.mark.parametrize(("health", "faces"), [("up", (5,)), ("down", (2, 5, 3))])
def test_a_web_that_she_fails_to_break_costs_a_wound(game, health, faces):
    grub = recover(game, faces, "webbed", health=health, wounds=1 if health == "down" else 3)
    result = Result.DOWN if health == "down" else Result.WOUNDED
    assert told(game, events.Struck) == [
        events.Struck(None, grub.id, "webbed", result, was_down=health == "down")
    ]
    assert grub.body.wounds_lost == 1


@pytest.mark.parametrize(
    ("signs", "state", "rallies"), [({}, Body(), False), ({}, DOWN, True), ({"A5": "#"}, Body(), True)]
)
def test_in_the_open_she_rallies_only_out_of_sight_of_every_standing_foe(game, signs, state, rallies):
    vex, _ = on_map(game, {fighter(game): "A1", foe(game, body=state): "A9"}, {"A25:AD25": "#", **signs})
    vex.change(body=marked("broken"), began_with=("broken",))
    with loaded(game, 1):
        recovery.recover(vex)
    assert vex.has.broken != rallies


def medic_and_patient(game, square="B2", barriers=(), make=fighter, state=DOWN):
    where = {fighter(game, kit=["medi_pack"]): "A1", foe(game): "A9", make(game, "Nix", body=state): square}
    return on_map(game, where, barriers=barriers)[::2]


@pytest.mark.parametrize(("face", "health"), [(4, "up"), (5, "down"), (6, "out")])
def test_a_medi_pack_takes_a_turn_and_gets_her_up_on_one_to_four(game, face, health):
    vex, nix = medic_and_patient(game)
    play(game, Use(vex.id, nix.id), face)
    assert (happened(game)[0], nix.body.health, up(game)) == (
        events.Treated(vex.id, nix.id),
        health,
        ["Grub"],
    )


@pytest.mark.parametrize(
    ("scene", "medic", "words"),
    [
        ({"square": "A3"}, {}, "must be beside Nix"),
        ({"square": "A2", "barriers": {"A1 south": "wall"}}, {}, "must be beside Nix"),
        ({"make": foe}, {}, "for an ally who is Down"),
        ({"state": Body()}, {}, "for an ally who is Down"),
        ({}, {"gait": "run"}, "after running"),
    ],
)
def test_a_medi_pack_is_for_a_fallen_ally_beside_her(game, scene, medic, words):
    vex, nix = medic_and_patient(game, **scene)
    vex.change(**medic)
    with refused(words):
        play(game, Use(vex.id, nix.id))
