"""What a hit sets off beyond its wounds."""

import pytest

from rules.underhive.battle.consequences import harm, impacts
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Situation, Stance
from rules.underhive.records import Body
from tests.rules.underhive.battle.actors import DOWN, in_freeform, on_map
from tests.rules.underhive.battle.maps import loaded
from tests.rules.underhive.builders import fighter, foe, told


def hit(game, by, victim, item, *hits, **faces):
    with loaded(game, **faces):
        impacts.hit(
            harm.Attack(by.id, item, game.catalogue.items[item].modes[0]),
            victim,
            Situation(ally_near=True),
            *hits,
        )


@pytest.mark.parametrize(("hits", "faces", "hidden"), [(0, {}, True), (1, {"Pinning": 1, "Wound": 1}, False)])
def test_only_a_hit_gives_her_away(game, hits, faces, hidden):
    vex, grub = in_freeform(game, fighter(game), foe(game))
    grub.change(hidden=True)
    hit(game, vex, grub, "autogun", hits, **faces)
    assert grub.state.hidden == hidden


@pytest.mark.parametrize(
    ("item", "faces", "tests"),
    [
        ("autogun", {"Pinning": 1, "Wound": 1}, 0),
        ("autogun", {"Pinning": 6, "Wound": 1}, 1),
        ("autogun", {"Pinning": 1, "Wound": 4, "Injury": 3}, 1),
        ("autogun", {"Pinning": 1, "Wound": 4, "Injury": 6}, 0),
        ("frag", {"Pinning": 1, "Wound": 1}, 1),
        ("smoke", {}, 0),
    ],
)
def test_at_an_edge_she_tests_when_pinned_put_down_or_caught_in_a_blast(game, item, faces, tests):
    vex, grub = in_freeform(game, fighter(game), foe(game))
    grub.change(stance=Stance(brink="ledge"))
    hit(game, vex, grub, item, Footing=[3] * tests, **faces)
    assert told(game, events.Tested) == [events.Tested(grub.id, "footing", passed=True)] * tests


@pytest.mark.parametrize(
    ("before", "injury", "tests"), [(Body(), 1, 0), (Body(), 2, 1), (Body(), 6, 1), (DOWN, 6, 0)]
)
def test_a_friend_beside_her_tests_her_nerve_only_as_she_first_falls(game, before, injury, tests):
    vex, grub, skiv = on_map(
        game, {fighter(game): "A1", foe(game, body=before): "A9", foe(game, "Skiv"): "A11"}
    )
    hit(
        game,
        vex,
        grub,
        "autogun",
        Pinning=[1] * (before != DOWN),
        Wound=4,
        Injury=injury,
        Leadership=[3, 4] * tests,
    )
    assert told(game, events.Tested) == [events.Tested(skiv.id, "nerve", passed=True)] * tests


def test_only_an_enemy_becomes_the_victor_of_one_who_is_standing(game):
    vex, grub, skiv, down = in_freeform(
        game, fighter(game), foe(game), foe(game, "Skiv"), foe(game, "Down", body=DOWN)
    )
    for victim, attacker in ((grub, vex.id), (grub, skiv.id), (grub, None), (down, vex.id)):
        impacts.note_victor(victim, attacker)
    assert (grub.state.victor, down.state.victor) == (vex.id, None)
