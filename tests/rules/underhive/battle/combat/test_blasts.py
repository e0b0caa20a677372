"""Where blasts and templates land, and whom they catch."""

import pytest

from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.state import events
from rules.underhive.battle.turn.fighter_actions import Fire
from tests.rules.underhive.battle.actors import engage, happened, in_freeform, marked, on_map, refused
from tests.rules.underhive.battle.maps import do, rolls
from tests.rules.underhive.builders import fighter, foe, play, told


def victims(game):
    return [game.named(each.victim) for each in told(game, events.Struck)]


@pytest.mark.parametrize(
    ("gun", "edges", "hit"),
    [
        ("frag", 0, ["Grub", "Nix"]),
        ("shotgun:1", 1, ["Grub", "Nix"]),
        ("hand_flamer", 1, ["Grub", "Nix"]),
        ("lasgun", 0, ["Grub"]),
    ],
)
def test_in_freeform_whoever_fights_the_target_is_a_metre_from_a_blast_or_at_a_flames_edge(
    game, gun, edges, hit
):
    vex, grub, nix = in_freeform(
        game, fighter(game, kit=[gun.split(":")[0]]), foe(game), fighter(game, "Nix")
    )
    engage(grub, nix)
    do(game, Fire(vex.id, grub.id, gun=gun if ":" in gun else None), 1, Hit=5)
    assert (victims(game), len(rolls(game, "Edge"))) == (hit, edges)


def test_only_a_blast_or_a_template_has_an_edge(game):
    vex, grub, skiv = in_freeform(game, fighter(game, kit=["lasgun", "frag"]), foe(game), foe(game, "Skiv"))
    with refused("hits only its target"):
        play(game, Fire(vex.id, grub.id, edge=(skiv.id,)))
    do(game, Fire(vex.id, grub.id, edge=(skiv.id,), gun="frag:0"), 1, Hit=5)
    assert victims(game) == ["Grub", "Skiv"]


@pytest.mark.parametrize(("metres", "strays"), [(None, 2), (3, 1.5), (9, 4.5), (14, 6)])
def test_a_shot_strays_in_one_of_twelve_directions_at_most_half_its_range(game, metres, strays):
    vex, grub = in_freeform(game, fighter(game, kit=["shotgun"]), foe(game))
    do(game, Fire(vex.id, grub.id, metres, gun="shotgun:1"), Hit=1, Direction=12, Scatter=6)
    assert told(game, events.Scattered) == [events.Scattered(vex.id, grub.id, "shotgun", 12, strays)]
    assert rolls(game, "Direction")[0].sides == 12


def test_a_stray_blast_stops_at_a_wall_and_its_distance_is_told_to_a_tenth(game):
    vex, grub = on_map(game, {fighter(game, kit=["shotgun"]): "A1", foe(game): "D9"}, {"G9": "#"})
    do(game, Fire(vex.id, grub.id, gun="shotgun:1"), Hit=1, Direction=3, Scatter=6)
    assert happened(game) == [events.Scattered(vex.id, grub.id, "shotgun", 3, 4.3, parse("F9"))]


@pytest.mark.parametrize(
    ("gun", "square", "hidden", "marks"),
    [
        ("frag", None, False, "A4"),
        ("frag", "C3", False, "C3"),
        ("hand_flamer", None, False, None),
        ("hand_flamer", "C3", False, "C3"),
        ("hand_flamer", "A4", True, "A4"),
    ],
)
def test_the_square_is_told_for_a_blast_and_for_a_flame_at_nobody_in_view(game, gun, square, hidden, marks):
    vex, grub = on_map(game, {fighter(game, kit=[gun]): "A1", foe(game): "A4"})
    grub.change(hidden=hidden)
    do(game, Fire(vex.id, vex.id, square=parse(square)) if square else Fire(vex.id, grub.id), 1, Hit=5)
    assert told(game, events.BlastLanded) == (
        [events.BlastLanded(vex.id, gun, parse(marks))] if marks else []
    )


def test_a_blast_at_a_foe_counts_her_evading_and_the_shooters_sights(game):
    vex, grub = in_freeform(
        game, fighter(game, kit=["shotgun", "infra_red_sight"]), foe(game, body=marked("blurred"))
    )
    do(game, Fire(vex.id, grub.id, cover="heavy", gun="shotgun:1"), Hit=3, Wound=1)
    assert rolls(game, "Hit")[0].why == "3+: BS 3, short range +1, sights +1, blurred -1"
