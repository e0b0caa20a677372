"""What hits and conditions do to a fighter."""

import pytest

from rules.underhive.battle.consequences import harm, impacts
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Situation, Watch
from rules.underhive.records import Body
from rules.underhive.wounds import Result
from tests.rules.underhive.battle.actors import DOWN, OUT, happened, in_freeform, marked
from tests.rules.underhive.battle.maps import loaded
from tests.rules.underhive.builders import fighter, foe, rolling, told


def pair(game, **facts):
    return in_freeform(game, fighter(game), foe(game, **facts))


def attack(game, by, item):
    return harm.Attack(by and by.id, item, game.catalogue.items[item].modes[0])


@pytest.mark.parametrize(
    ("hits", "faces", "result", "xp", "after"),
    [
        (0, {}, Result.MISS, 0, Body()),
        (1, {"Wound": 3}, Result.NO_WOUND, 0, marked("pinned")),
        (1, {"Wound": 4, "Injury": 1}, Result.FLESH_WOUND, 5, Body("up", 1, 1, ("pinned",))),
        (1, {"Wound": 4, "Injury": 2}, Result.DOWN, 5, DOWN),
        (2, {"Wound": (4, 4), "Injury": (2, 6)}, Result.OUT, 5, OUT),
    ],
)
def test_a_shot_is_told_with_its_result_and_its_experience(game, hits, faces, result, xp, after):
    vex, grub = pair(game)
    with loaded(game, **faces):
        harm.resolve_hits(attack(game, vex, "autogun"), grub, Situation(), hits)
    assert told(game, events.Struck) == [
        events.Struck(vex.id, grub.id, "autogun", result, "", xp, was_down=False)
    ]
    assert (grub.body, vex.state.xp, "injury" in grub.state.spent) == (after, xp, "Injury" in faces)


@pytest.mark.parametrize("case", ["down", "friend", "wild", "nobody"])
def test_no_experience_is_earned_on_the_fallen_or_a_friend_or_by_a_creature(game, case):
    vex, grub = pair(game, body=DOWN if case == "down" else Body())
    vex.change(wild=case == "wild", side=grub.state.side if case == "friend" else vex.state.side)
    with loaded(game, Wound=4, Injury=6):
        harm.resolve_hits(attack(game, None if case == "nobody" else vex, "autogun"), grub, Situation())
    [struck] = told(game, events.Struck)
    assert (struck.xp, struck.was_down, grub.state.victor) == (
        0,
        case == "down",
        vex.id if case in ("down", "wild") else None,
    )


@pytest.mark.parametrize(
    ("facts", "faces", "pinned"),
    [
        ({}, (4,), True),
        ({"skills": ["nerves_of_steel"]}, (4, 3), False),
        ({"skills": ["nerves_of_steel"]}, (4, 4), True),
        ({"kit": ["skull_chip"]}, (4, 3), False),
        ({"body": marked("hanging")}, (), False),
        ({"body": marked("pinned")}, (), False),
    ],
)
def test_nerves_of_steel_or_a_skull_chip_gives_a_second_test_against_pinning(game, facts, faces, pinned):
    vex, grub = pair(game, **facts)
    with loaded(game, Pinning=faces, Wound=1):
        harm.resolve_hits(attack(game, vex, "autogun"), grub, Situation(ally_near=True))
    assert told(game, events.Marked) == [events.Marked(grub.id, "pinned", on=True)] * pinned


@pytest.mark.parametrize(
    ("before", "faces", "after"), [((), (4,), ("burning",)), ((), (3,), ()), (("burning",), (), ("burning",))]
)
def test_a_flame_sets_her_alight_on_a_four_and_its_owner_is_her_victor(game, before, faces, after):
    vex, grub = pair(game, body=marked(*before))
    with rolling(game, 1, *faces):
        impacts.hit(attack(game, vex, "flamer"), grub, Situation(), pins=False)
    assert (grub.body.marks, grub.state.victor) == (after, vex.id if after else None)
    assert told(game, events.Tested) == [events.Tested(grub.id, "resist", passed=True)] * (not after)


@pytest.mark.parametrize(
    ("item", "kit", "faces", "marks"),
    [
        ("choke", [], (4,), ("choking",)),
        ("choke", ["photo_visor", "skull_chip"], (4,), ("choking",)),
        ("choke", ["respirator"], (4, 4), ("choking",)),
        ("choke", ["sealed_armour"], (), ()),
        ("photon_flash", ["respirator"], (4,), ("blinded",)),
        ("photon_flash", ["photo_visor"], (4, 3), ()),
        ("photon_flash", ["skull_chip"], (4, 4), ("blinded",)),
    ],
)
def test_a_mask_rerolls_gas_and_a_visor_a_flash(game, item, kit, faces, marks):
    vex, grub = pair(game, kit=kit)
    with rolling(game, *faces):
        impacts.hit(attack(game, vex, item), grub, Situation())
    assert (grub.body.marks, grub.state.victor) == (marks, vex.id if marks else None)


def test_a_skull_chip_rerolls_only_once_to_get_under_initiative(game):
    _, grub = pair(game, kit=["skull_chip"])
    with rolling(game, 3, 3):
        assert not harm.rolls_under_initiative(grub, "Vortex")


@pytest.mark.parametrize(("key", "watches"), [("pinned", False), ("blinded", True)])
def test_a_condition_ends_overwatch_only_if_it_costs_her_turn(game, key, watches):
    _, grub = pair(game)
    grub.change(watch=Watch())
    harm.mark(grub, key)
    harm.clear(grub, key)
    assert (bool(grub.state.watch), happened(game)) == (
        watches,
        [events.Marked(grub.id, key, on) for on in (True, False)],
    )


@pytest.mark.parametrize(
    ("hidden", "out", "after"), [(True, False, True), (True, True, False), (False, False, False)]
)
def test_one_who_goes_down_in_hiding_stays_hidden(game, hidden, out, after):
    _, grub = pair(game)
    grub.change(hidden=hidden)
    harm.fall(grub, out=out)
    assert grub.state.hidden == after


def test_one_who_leaves_the_field_is_no_longer_hidden_on_it(game):
    _, grub = pair(game)
    grub.change(hidden=True)
    harm.leave(grub, "fled")
    assert (grub.state.gone, grub.state.hidden) == ("fled", False)
