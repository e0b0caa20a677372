import pytest

from rules.underhive.battle.state import events
from rules.underhive.battle.state.orders import StandingOrders
from rules.underhive.battle.state.records import Stance, Watch
from rules.underhive.battle.turn.fighter_actions import Fight, GoOnOverwatch, Move
from tests.rules.underhive.battle.actors import in_freeform, on_map
from tests.rules.underhive.battle.maps import arena, at, do, need, next_round, run, walk
from tests.rules.underhive.builders import battle, body, combatant, fighter, foe, told, up


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun"])


@pytest.fixture
def grub(game):
    return foe(game, kit=["autogun", "frag"])


def test_overwatch_fires_partway_through_a_move_and_stops_it(game, vex, grub):
    arena(game, {vex: "E1", grub: "A10"}, {"A9:C9": "#", "G9:J9": "#"})
    do(game, GoOnOverwatch(vex.id, "south"))
    do(game, run(grub, "I10"), Hit=4, Wound=1)
    assert at(game, grub) in ("D10", "E10", "F10")
    assert (need(game, "Hit"), body(game, grub).marks, combatant(game, vex).watch) == (
        "4+",
        ("pinned",),
        None,
    )


def test_a_missed_mover_goes_on(game, vex, grub):
    arena(game, {vex: "E1", grub: "A10"})
    do(game, GoOnOverwatch(vex.id, "south"))
    do(game, run(grub, "I10"), Hit=2)
    assert at(game, grub) == "I10"


def test_overwatch_sees_nothing_outside_its_cone_and_lapses_with_her_next_turn(game, vex, grub):
    arena(game, {vex: "E1", grub: "A10"})
    do(game, GoOnOverwatch(vex.id, "east"))
    do(game, run(grub, "I10"))
    next_round(game)
    assert combatant(game, vex).watch is None


def test_overwatch_can_stop_a_charge(game, vex, grub):
    arena(game, {vex: "E1", grub: "E9"})
    do(game, GoOnOverwatch(vex.id))
    do(game, Fight(grub.id, vex.id), Hit=5, Wound=1)
    assert not told(game, events.Fought)


@pytest.mark.parametrize(
    ("order", "square", "fires"),
    [
        ("anyone", "E20", True),
        ("short range", "E20", False),
        ("short range", "E14", True),
        ("chargers", "E14", False),
    ],
)
def test_a_standing_order_picks_the_overwatch_target(game, vex, grub, order, square, fires):
    game.put(StandingOrders(game.new_id(), vex.player, overwatch=order))
    arena(game, {vex: "E1", grub: square})
    do(game, GoOnOverwatch(vex.id))
    do(game, walk(grub, "E2"), 2)
    assert bool(told(game, events.OpenedFire)) == fires


def test_she_can_wait_for_one_foe(game, vex, grub):
    skiv = foe(game, "Skiv")
    arena(game, {vex: "E1", grub: "E12", skiv: "G12"})
    do(game, GoOnOverwatch(vex.id, quarry=skiv.id))
    do(game, run(grub, "E8"))
    do(game, run(skiv, "G8"), Hit=2)


@pytest.mark.parametrize("deed", [lambda grub, vex: Move(grub, "walk", Stance()), Fight])
def test_in_freeform_overwatch_fires_at_whoever_moves_or_charges(game, vex, grub, deed):
    battle(game, vex, grub, foe(game, "Lookout"))
    do(game, GoOnOverwatch(vex.id))
    do(game, deed(grub.id, vex.id), Hit=4, Wound=1)
    assert (body(game, grub).marks, up(game)) == (("pinned",), ["Lookout"])


@pytest.mark.parametrize(("mapped", "charges"), [(True, True), (True, False), (False, True), (False, False)])
def test_an_order_to_fire_at_chargers_lets_a_walker_by(game, mapped, charges):
    fighters = fighter(game), foe(game, kit=["lasgun"])
    vex, grub = (
        on_map(game, dict(zip(fighters, ("A1", "A6"), strict=True)))
        if mapped
        else in_freeform(game, *fighters)
    )
    game.put(StandingOrders(game.new_id(), grub.id, overwatch="chargers"))
    grub.change(watch=Watch("north"))
    do(game, Fight(vex.id, grub.id) if charges else walk(vex, "A3"), 2)
    assert len(told(game, events.OpenedFire)) == charges


@pytest.mark.parametrize(
    ("faces", "shots"),
    [
        ({"Hit": (1, 1)}, 2),
        ({"Hit": 5, "Wound": 1}, 1),
        ({"Hit": (5, 1), "Pinning": 1, "Wound": 4, "Injury": 1}, 2),
    ],
)
def test_in_freeform_each_watcher_fires_until_one_stops_her(game, faces, shots):
    vex, *watchers = in_freeform(
        game, fighter(game), foe(game, kit=["lasgun"]), foe(game, "Skiv", kit=["lasgun"])
    )
    for each in watchers:
        each.change(watch=Watch())
    do(game, Move(vex.id, "walk", Stance(ally_near="Pinning" in faces)), **faces)
    assert len(told(game, events.OpenedFire)) == shots


def test_a_flesh_wound_does_not_stop_her_move(game):
    vex, grub = on_map(game, {fighter(game, role="leader"): "A1", foe(game, kit=["lasgun"]): "A9"})
    grub.change(watch=Watch("north"))
    do(game, walk(vex, "A5"), Hit=5, Pinning=1, Wound=4, Injury=1)
    assert (at(game, vex), vex.body.flesh_wounds, up(game)) == ("A5", 1, ["Vex"])


@pytest.mark.parametrize(("signs", "friend"), [({"A2:F2": "o"}, "M1"), ({"B1:B3": "#"}, "A2")])
def test_she_is_never_stopped_on_a_barricade_or_a_friend(game, signs, friend):
    vex, grub, _ = on_map(
        game, {fighter(game): "A1", foe(game, kit=["lasgun"]): "A9", fighter(game, "Nix"): friend}, signs
    )
    grub.change(watch=Watch("north"))
    do(game, walk(vex, "A4"), 6, Hit=5, Wound=1)
    assert at(game, vex) == "A3"


def test_a_blast_that_knocks_her_off_a_gantry_ends_her_move(game):
    vex, grub = on_map(
        game, {fighter(game, role="leader"): "B1", foe(game, kit=["shotgun"], bs=4): "B9"}, {"B1:B9": "1"}
    )
    grub.change(watch=Watch("north", gun="shotgun:1"))
    do(game, walk(vex, "B3"), Hit=5, Pinning=1, Wound=(1, 1), Footing=6)
    assert vex.terrain.tiles[vex.at].level == 0
