import pytest

from rules.errors import Refusal
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.placement import infiltration
from rules.underhive.battle.setup import redeployment
from rules.underhive.battle.state import events
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.records import Body
from rules.underhive.battle.turn.fighter_actions import Wait
from rules.underhive.records import Territory
from tests.rules.underhive.battle.actors import happened, marked, on_map, refused
from tests.rules.underhive.battle.maps import (
    arena,
    at,
    do,
    public,
    put,
)
from tests.rules.underhive.battle.scenarios.staged import begin
from tests.rules.underhive.builders import combatant, fighter, foe, told


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun"])


@pytest.fixture
def grub(game):
    return foe(game)


def test_a_player_can_change_where_she_starts_until_her_side_has_acted(game, vex, grub):
    begin(game, [vex, grub], "gang_fight")
    with pytest.raises(Refusal, match="within 4 m of the north edge"):
        redeployment.redeploy(Actor(game, vex.id), squares.parse("A5"))
    redeployment.redeploy(Actor(game, vex.id), squares.parse("A4"))
    do(game, Wait(vex.id))
    with pytest.raises(Refusal, match="too late"):
        redeployment.redeploy(Actor(game, vex.id), squares.parse("A1"))
    assert at(game, vex) == "A4"


WALL = {"L1:L30": "#", "F11": "o"}


def redeploy(game, who, square):
    redeployment.redeploy(Actor(game, who.id), squares.parse(square))


@pytest.fixture
def scout(game):
    return fighter(game, skills=["infiltration"])


def test_with_a_foe_in_hiding_trying_squares_is_no_search(game, scout, grub):
    arena(game, {scout: "A1", grub: "F10"}, WALL)
    put(game, grub, hidden=True)
    redeploy(game, scout, "F9")
    assert combatant(game, grub).hidden
    with pytest.raises(Refusal, match="only once"):
        redeploy(game, scout, "F10")


def test_picking_a_hidden_foes_square_finds_her_for_all_to_see(game, scout, grub):
    arena(game, {scout: "A1", grub: "F10"}, WALL)
    put(game, grub, hidden=True)
    redeploy(game, scout, "F10")
    assert (events.Revealed(grub.id, scout.id, squares.parse("F10")), ()) in public(game)
    assert at(game, scout) in ("E10", "F9", "G10")


@pytest.mark.parametrize(("square", "hidden"), [("F10", True), ("C20", False)])
def test_an_infiltrator_is_hidden_only_beside_cover(game, scout, grub, square, hidden):
    arena(game, {scout: "A1", grub: "T10"}, WALL)
    put(game, scout, hidden=True)
    redeploy(game, scout, square)
    assert combatant(game, scout).hidden == hidden


def test_an_infiltrator_cannot_slip_out_of_a_shoot_out(game, scout, grub):
    arena(game, {scout: "P8", grub: "P24"}, WALL, scenario="shoot_out")
    with pytest.raises(Refusal, match="scenario sets"):
        redeploy(game, scout, "F10")


def test_a_fighter_who_is_down_stays_where_she_fell(game, vex, grub):
    arena(game, {vex: "A1", grub: "A30"})
    put(game, grub, body=Body("down", 1))
    with pytest.raises(Refusal, match="too late"):
        redeploy(game, grub, "T30")


def test_a_player_picks_which_three_take_the_tunnels(game, grub):
    boss, gangers = fighter(game, "Boss", "leader"), [fighter(game, f"Vex {n}") for n in range(3)]
    game.put(Territory(game.new_id(), boss.gang, "tunnels"))
    begin(game, [boss, *gangers, grub], "gang_fight")
    with pytest.raises(Refusal, match="Only 3 start forward"):
        redeploy(game, boss, "C7")
    redeploy(game, gangers[0], "A1")
    game._events.clear()
    redeploy(game, boss, "C7")
    assert [combatant(game, each).hidden for each in (boss, *gangers)] == [True, False, True, True]
    assert (at(game, boss), public(game)) == ("C7", [(events.Hid(boss.id), ())])


@pytest.mark.parametrize(
    ("land", "square", "why"),
    [
        ("tunnels", "P10", "comes out at ground level"),
        ("vents", "F10", "comes out above ground level"),
        ("tunnels", "C10", "beside cover"),
        ("tunnels", "A22", "over 8 m"),
    ],
)
def test_a_way_in_comes_out_at_its_own_height_in_cover_and_clear_of_the_foe(
    game, vex, grub, land, square, why
):
    game.put(Territory(game.new_id(), vex.gang, land))
    arena(game, {vex: "A1", grub: "A30"}, {"F11": "o", "A23": "o", "P10": "1", "P11": "a"})
    with pytest.raises(Refusal, match=why):
        redeploy(game, vex, square)


@pytest.mark.parametrize(("round", "facts"), [(2, {}), (1, {"body": marked("pinned")}), (1, {"foes": (1,)})])
def test_it_is_too_late_after_round_one_or_once_anything_has_happened_to_her(game, round, facts):
    vex, _ = on_map(game, {fighter(game): "A1", foe(game): "A29"}, round=round)
    vex.change(**facts)
    with refused("too late"):
        redeployment.redeploy(vex, parse("B1"))


def test_with_no_foe_in_hiding_she_can_change_again_and_an_infiltrator_can_start_in_sight_in_her_zone(game):
    vex, nix, _ = on_map(
        game, {fighter(game, skills=["infiltration"]): "A1", fighter(game, "Nix"): "M1", foe(game): "A29"}
    )
    nix.change(hidden=True)
    for square in ("B1", "C4"):
        redeployment.redeploy(vex, parse(square))
    assert [type(each) for each in happened(game)] == [events.Went] * 2
    with refused("A foe can see C5"):
        redeployment.redeploy(vex, parse("C5"))


@pytest.mark.parametrize(("skills", "uses_way_in"), [([], True), (["infiltration"], False)])
def test_an_infiltrator_takes_none_of_the_three_places_in_the_tunnels(game, skills, uses_way_in):
    vex, _ = on_map(
        game, {fighter(game, kit=["ratskin_map"], skills=skills): "A1", foe(game): "A29"}, {"A11:AC11": "#"}
    )
    for square in ("B10", "C10"):
        redeployment.redeploy(vex, parse(square))
    assert (infiltration.WAY_IN in vex.state.spent, told(game, events.Hid)) == (
        uses_way_in,
        [events.Hid(vex.id)],
    )
