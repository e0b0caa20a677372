import pytest

from rules.underhive.battle.consequences import falling
from rules.underhive.battle.field.liquids import River
from rules.underhive.battle.state import events
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.records import Body
from rules.underhive.battle.turn.fighter_actions import Fight, Fire, Wait
from tests.rules.underhive.battle.consequences.rivers.banks import RIVER, dunk
from tests.rules.underhive.battle.maps import (
    arena,
    at,
    do,
    loaded,
    next_round,
    put,
)
from tests.rules.underhive.builders import body, combatant, fighter, foe, told, up


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun", "frag"])


@pytest.mark.parametrize("face", range(1, 7))
def test_from_the_bank_a_fall_ends_in_the_river_on_a_four_or_more(game, vex, face):
    dunk(game, vex, grub := foe(game), River("harmless"), "H9", Into_the_river=face)
    assert at(game, grub) == ("H10" if face >= 4 else "H9")


@pytest.mark.parametrize(
    ("sign", "faces", "wet"),
    [("^", {}, True), ("1", {"Into_the_river": 4}, True), ("1", {"Into_the_river": 3, "Wound": 1}, False)],
)
def test_an_overhang_always_drops_her_in_and_a_building_on_the_bank_half_the_time(
    game, vex, sign, faces, wet
):
    arena(game, {vex: "F1", (grub := foe(game)): "H9"}, RIVER | {"H9": sign}, river=River("harmless"))
    with loaded(game, Footing=6, **faces):
        falling.risk_fall(Actor(game, grub.id))
    assert (combatant(game, grub).swum is not None, at(game, grub) != "H9") == (wet, True)


@pytest.mark.parametrize(
    ("initiative", "face", "hangs"), [(3, 3, True), (3, 4, False), (6, 5, True), (6, 6, False)]
)
def test_railings_are_grabbed_on_an_initiative_test_that_a_six_always_fails(
    game, vex, initiative, face, hangs
):
    arena(
        game, {vex: "F1", (grub := foe(game, initiative=initiative)): "P11"}, RIVER, river=River("harmless")
    )
    with loaded(game, Footing=6, Railings=face):
        falling.risk_fall(Actor(game, grub.id), in_melee=True)
    assert (body(game, grub).marks, at(game, grub)) == ((("hanging",), "P11") if hangs else ((), "Q11"))


def test_she_climbs_back_on_an_initiative_test_and_then_has_her_turn(game, vex):
    arena(game, {vex: "F1", (grub := foe(game)): "P11"}, RIVER, river=River("harmless"))
    put(game, grub, body=Body(marks=("hanging",)))
    next_round(game, Initiative=4)
    do(game, Wait(vex.id), Initiative=3)
    assert (up(game), body(game, grub).marks) == (["Grub"], ())


def test_a_foe_who_reaches_a_hanging_fighter_drops_her(game, vex):
    arena(game, {vex: "P8", fighter(game, "Waiting"): "C1", (grub := foe(game)): "P11"}, RIVER)
    put(game, grub, body=Body(marks=("hanging",)))
    do(game, Fight(vex.id, grub.id))
    assert told(game, events.Fell)[0].into == "river"


def test_a_gas_explosion_can_knock_her_in(game, vex):
    arena(game, {vex: "B9", (grub := foe(game)): "B16"}, RIVER | {"C9": "o"}, river=River("chemical", gas=1))
    do(game, Fire(vex.id, grub.id), Hit=1, Wound=1, Footing=4, Into_the_river=4, Toughness=1)
    assert at(game, vex) == "B10"


def test_a_blast_knocks_in_even_a_fighter_who_is_not_pinned(game, vex):
    arena(game, {vex: "F7", fighter(game, "Waiting"): "C1", (boss := foe(game, role="leader")): "F11"}, RIVER)
    do(game, Fire(vex.id, boss.id, gun="frag:0"), Hit=4, Pinning=1, Wound=1, Footing=5)
    assert at(game, boss) == "G11"
