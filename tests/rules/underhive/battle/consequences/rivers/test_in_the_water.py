"""Going in, and getting out again."""

import pytest

from rules.underhive.battle.consequences import swimming
from rules.underhive.battle.field.liquids import River
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.state.records import Stance
from rules.underhive.records import Body
from tests.rules.underhive.battle.actors import in_freeform, marked, on_map, refused
from tests.rules.underhive.battle.maps import at, loaded, need, walk
from tests.rules.underhive.builders import fighter, foe, play, up


def in_the(game, liquid, brink="bridge", **facts):
    _, grub = in_freeform(game, fighter(game), foe(game, **facts), river=River(liquid, drag=0.5))
    grub.change(stance=Stance("partial", brink=brink))
    swimming.plunge(grub)
    return grub


@pytest.mark.parametrize(("liquid", "burns"), [("harmless", False), ("burning_sewage", True)])
def test_the_river_puts_her_out_unless_it_is_alight_itself(game, liquid, burns):
    grub = in_the(game, liquid, body=marked("burning"))
    assert (grub.has.burning, grub.state.swum) == (burns, 0)


def test_in_freeform_she_climbs_out_a_metre_from_the_river(game):
    grub = in_the(game, "harmless")
    swimming.swim(grub)
    assert (grub.state.swum, grub.state.stance) == (1.5, Stance(brink="bridge"))
    swimming.swim(grub)
    assert (grub.state.swum, grub.state.stance) == (None, Stance(from_river=1))


@pytest.mark.parametrize(
    ("facts", "faces", "wound"),
    [
        ({}, {"Toughness": 1, "Wound": 1}, "4+"),
        ({"kit": ["sealed_armour"]}, {}, None),
        ({"role": "sewer_rat"}, {}, None),
    ],
)
def test_burning_sewage_is_a_strength_three_hit_that_does_not_pin(game, facts, faces, wound):
    grub = in_the(game, "burning_sewage", **facts)
    with loaded(game, **faces):
        swimming.endure(grub)
    assert (need(game, "Wound"), grub.body) == (wound, Body())


@pytest.mark.parametrize(("signs", "friend"), [({"F9": "o"}, "A1"), ({"F9": "1"}, "A1"), ({}, "F9")])
def test_she_climbs_out_only_on_free_level_ground(game, signs, friend):
    vex, *_ = on_map(
        game, {fighter(game): "F10", fighter(game, "Nix"): friend, foe(game): "M1"}, {"A10:M13": "~", **signs}
    )
    vex.change(swum=0.0)
    swimming.swim(vex)
    assert (at(game, vex) in ("E9", "G9"), vex.state.swum) == (True, None)


@pytest.mark.parametrize(("toward", "square"), [("F20", "F13"), ("F1", "F9")])
def test_she_swims_two_metres_for_the_bank_that_she_picks(game, toward, square):
    vex, _ = on_map(game, {fighter(game): "F11", foe(game): "M1"}, {"A10:AD13": "~"})
    vex.change(swum=0.0)
    play(game, walk(vex, toward))
    assert (at(game, vex), up(game)) == (square, ["Grub"])


def test_in_a_strong_current_she_cannot_pick(game):
    vex, _ = on_map(
        game,
        {fighter(game): "F11", foe(game): "M1"},
        {"A10:AD13": "~"},
        river=River("harmless", current="strong"),
    )
    vex.change(swum=0.0)
    with refused("no choice but the nearest bank"):
        play(game, walk(vex, "F20"))


def test_she_swims_for_the_bank_nearest_to_the_square_that_she_names_however_far_that_is(game):
    vex, _ = on_map(game, {fighter(game): "F10", foe(game): "M1"}, {"A10:AD13": "~"})
    vex.change(swum=0.0)
    swimming.swim(vex, parse("F14"))
    assert (at(game, vex), vex.state.swum) == ("F12", 0)
