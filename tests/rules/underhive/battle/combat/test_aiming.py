"""Whether a shot can be taken, with what, and how likely it is to take its target down."""

from contextlib import nullcontext

import pytest

from rules.underhive.battle.combat import aiming
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Situation
from rules.underhive.battle.turn.fighter_actions import Fire
from rules.underhive.records import Body
from tests.rules.underhive.battle.actors import happened, in_freeform, on_map, refused
from tests.rules.underhive.battle.maps import do
from tests.rules.underhive.builders import fighter, foe, play


@pytest.mark.parametrize(
    ("metres", "area", "gun"),
    [
        (None, False, "laspistol"),
        (16, False, "laspistol"),
        (17, False, "lasgun"),
        (25, False, "laspistol"),
        (None, True, "frag"),
    ],
)
def test_with_none_named_she_fires_the_first_gun_that_reaches_or_for_a_square_a_blast(
    game, metres, area, gun
):
    vex, _ = in_freeform(game, fighter(game, kit=["laspistol", "lasgun", "frag"]), foe(game))
    assert aiming.choose_gun(vex, None, metres, area=area).item.key == gun


def test_with_every_gun_jammed_the_refusal_names_the_first(game):
    vex, _ = in_freeform(game, fighter(game, kit=["laspistol", "lasgun"]), foe(game))
    vex.change(jammed=("laspistol", "lasgun"))
    with refused("laspistol can't be used again"):
        aiming.choose_gun(vex, None)


@pytest.mark.parametrize(
    ("kit", "situation", "can"),
    [
        (["lasgun"], Situation(24), True),
        (["lasgun"], Situation(25), False),
        (["lasgun"], Situation(in_sight=False), False),
        (["lasgun"], Situation(smoke=True), False),
        (["lasgun", "photo_visor"], Situation(smoke=True), True),
        (["frag"], Situation(smoke=True), True),
    ],
)
def test_a_shot_needs_range_and_sight_and_through_smoke_a_visor_or_a_blast(game, kit, situation, can):
    vex, grub = on_map(game, {fighter(game, kit=kit): "A1", foe(game): "A4"})
    assert aiming.can_shoot(vex, grub, aiming.choose_gun(vex, None), situation) == can


@pytest.mark.parametrize(
    ("gun", "square", "words"),
    [
        ("frag", "A5", ""),
        ("frag", "A1", ""),
        ("frag", "B5", "4.1 m away"),
        ("frag", "C1", "can't see C1"),
        ("frag", "D1", "can't see D1"),
        ("hand_flamer", "A2", ""),
        ("hand_flamer", "A1", "is standing on A1"),
        ("lasgun", "A2", "Only a blast or a template"),
    ],
)
def test_a_blast_or_a_flame_can_be_aimed_at_a_square_in_sight_and_in_range(game, gun, square, words):
    vex, _ = on_map(game, {fighter(game, kit=[gun]): "A1", foe(game): "A20"}, {"C1": "#"})
    with refused(words) if words else nullcontext():
        assert aiming.at_square(vex, aiming.choose_gun(vex, None), parse(square)).range == parse(square)[1]


def test_a_shot_at_a_square_takes_her_first_blast_and_a_shot_at_a_foe_her_first_gun(game):
    vex, grub = on_map(game, {fighter(game, kit=["lasgun", "smoke"]): "A1", foe(game): "A4"})
    assert aiming.choose_gun(vex, None).item.key == "lasgun"
    do(game, Fire(vex.id, vex.id, square=parse("D1")), Hit=4)
    assert (happened(game), grub.body) == ([events.BlastLanded(vex.id, "smoke", parse("D1"))], Body())


@pytest.mark.parametrize(
    ("kit", "cover", "hit", "chance"),
    [
        (["lasgun"], "none", 4 / 6, 4 / 6 * 3 / 6 * 5 / 6),
        (["lasgun"], "heavy", 4 / 6, 4 / 6 * 3 / 6 * 3 / 6 * 5 / 6),
        (["lasgun", "infra_red_sight"], "partial", 5 / 6, 5 / 6 * 3 / 6 * 4 / 6 * 5 / 6),
        (["hand_flamer"], "heavy", 3 / 6, 4 / 6 * 5 / 6),
        (["web_pistol"], "none", 3 / 6, 0),
    ],
)
def test_the_chance_of_a_takedown_is_to_hit_to_wound_past_cover_and_no_flesh_wound(
    game, kit, cover, hit, chance
):
    vex, grub = in_freeform(game, fighter(game, kit=kit), foe(game))
    shot = vex, aiming.choose_gun(vex, None), grub, Situation(cover=cover)
    assert (aiming.chance_to_hit(*shot), aiming.takedown(*shot)) == pytest.approx((hit, chance))


def test_the_chance_to_hit_is_that_of_a_burst_for_a_gun_that_can_fire_one(game):
    vex, grub = in_freeform(
        game, fighter(game, role="heavy", kit=["autocannon", "infra_red_sight"]), foe(game)
    )
    assert aiming.chance_to_hit(vex, aiming.choose_gun(vex, None), grub, Situation(cover="heavy")) == 3 / 6


def test_on_a_map_a_shot_out_of_range_is_refused_with_the_guns_long_range(game):
    vex, grub = on_map(game, {fighter(game, kit=["laspistol"]): "A1", foe(game): "A18"})
    with refused("That is 17.0 m away, and the laspistol reaches 16 m"):
        play(game, Fire(vex.id, grub.id))
