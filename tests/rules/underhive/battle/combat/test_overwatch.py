"""Which way a watcher looks, and which gun she fires when."""

import pytest

from rules.underhive.battle.combat import overwatch
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.state import events
from rules.underhive.battle.state.actors import enemies, friends
from rules.underhive.battle.state.orders import StandingOrders
from rules.underhive.battle.state.records import Stance, Watch
from rules.underhive.battle.turn.fighter_actions import Fight, GoOnOverwatch, Move
from tests.rules.underhive.battle.actors import DOWN, happened, in_freeform, marked, on_map
from tests.rules.underhive.battle.maps import do, put, rolls
from tests.rules.underhive.builders import fighter, foe, play, told


def watching(game, *kit, watch=None, order=None, **facts):
    """In freeform, Grub keeps watch, and it is Vex's turn."""
    vex, grub = in_freeform(game, fighter(game), foe(game, kit=kit))
    game.put(StandingOrders(game.new_id(), grub.id, overwatch=order))
    grub.change(watch=watch or Watch(range=12), **facts)
    return vex, grub


def shots(game):
    return [each.means for each in happened(game) if isinstance(each, events.Struck | events.OutOfRange)]


@pytest.mark.parametrize(("quarry", "facing"), [(False, "east"), (True, "south")])
def test_she_faces_her_quarry_or_else_the_nearest_foe(game, quarry, facing):
    vex, _, skiv = on_map(
        game, {fighter(game, kit=["lasgun"]): "F5", foe(game): "K5", foe(game, "Skiv"): "F20"}
    )
    play(game, GoOnOverwatch(vex.id, quarry=skiv.id if quarry else None))
    assert happened(game) == [events.Watching(vex.id, facing, skiv.id if quarry else None)]
    assert vex.state.hidden is False


def test_with_no_foe_in_view_she_faces_the_middle(game):
    vex, _ = on_map(game, {fighter(game, kit=["lasgun"]): "AD16", foe(game): "AD1"})
    for each in enemies(vex):
        each.change(hidden=True)
    overwatch.begin(vex, Watch())
    assert vex.state.watch == Watch("west")


@pytest.mark.parametrize(("said", "metres"), [(None, 12), (20, 20)])
def test_in_freeform_she_watches_at_twelve_metres_unless_she_says(game, said, metres):
    vex, _ = in_freeform(game, fighter(game, kit=["lasgun"]), foe(game))
    play(game, GoOnOverwatch(vex.id, range=said))
    assert vex.state.watch == Watch(range=metres)


@pytest.mark.parametrize("facts", [{"body": DOWN}, {"body": marked("pinned")}])
def test_she_does_not_fire_if_she_is_down_or_has_lost_her_turn(game, facts):
    vex, grub = watching(game, "lasgun", **facts)
    overwatch.react(grub, vex, charging=False)
    assert happened(game) == []


def test_she_does_not_fire_at_one_who_crawls_or_at_a_friend(game):
    vex, grub = watching(game, "lasgun")
    vex.change(body=DOWN)
    overwatch.react(grub, vex, charging=False)
    assert (happened(game), overwatch.watchers(vex), overwatch.watchers(friends(grub)[0])) == ([], [grub], [])


@pytest.mark.parametrize(
    ("order", "metres", "fired"),
    [("short range", 12, ["lasgun"]), ("short range", 13, []), ("chargers", 1, []), ("hold fire", 1, [])],
)
def test_her_standing_order_may_hold_her_fire(game, order, metres, fired):
    vex, grub = watching(game, "lasgun", order=order)
    do(game, Move(vex.id, "walk", Stance(), range=metres), 1)
    assert (shots(game), grub.state.watch is None) == (fired, bool(fired))


@pytest.mark.parametrize(
    ("named", "metres", "event", "gun"),
    [
        (None, 16, events.Struck, "laspistol"),
        (None, 24, events.Struck, "lasgun"),
        (None, 25, events.OutOfRange, "lasgun"),
        ("lasgun:0", 8, events.Struck, "lasgun"),
        ("laspistol:0", 17, events.OutOfRange, "laspistol"),
    ],
)
def test_she_fires_the_gun_named_or_the_first_that_reaches_and_else_keeps_watching(
    game, named, metres, event, gun
):
    vex, grub = watching(game, "laspistol", "lasgun", watch=Watch(gun=named, range=metres))
    do(game, Move(vex.id, "walk", Stance()), 1)
    assert ([each.means for each in told(game, event)], bool(grub.state.watch)) == (
        [gun],
        event is events.OutOfRange,
    )


def test_the_gun_that_falls_short_is_the_one_that_reaches_furthest(game):
    vex, _ = watching(game, "laspistol", "shotgun", watch=Watch(range=19))
    do(game, Move(vex.id, "walk", Stance()))
    assert shots(game) == ["shotgun"]


def test_one_who_charges_her_is_shot_at_two_metres(game):
    vex, grub = watching(game, "lasgun", order="chargers")
    do(game, Fight(vex.id, grub.id), Hit=4, Wound=1)
    assert (told(game, events.OpenedFire), vex.foes) == ([events.OpenedFire(grub.id, vex.id, 2)], [])


@pytest.mark.parametrize(("gun", "hidden"), [("lasgun", False), ("lasgun", True), ("hand_flamer", True)])
def test_she_fires_on_the_first_square_where_her_chance_is_best(game, gun, hidden):
    vex, grub = on_map(game, {fighter(game): "F17", foe(game, kit=[gun]): "F1"})
    grub.change(watch=Watch("south"))
    vex.change(hidden=hidden)
    way = [parse(f"F{row}") for row in range(16, 5, -1)]
    assert overwatch.best_moment(grub, vex, way, charging=False) == parse("F13" if gun == "lasgun" else "F9")


def test_she_waits_for_a_flame_to_miss_her_friend(game):
    vex, grub, _ = on_map(
        game, {fighter(game): "F7", foe(game, kit=["hand_flamer"]): "F1", foe(game, "Skiv"): "F5"}
    )
    grub.change(watch=Watch("south"))
    assert overwatch.best_moment(grub, vex, [parse("F6"), parse("J6")], charging=False) == parse("J6")


def test_she_fires_a_burst_if_her_gun_can(game):
    vex, _ = in_freeform(game, fighter(game), heavy := foe(game, role="heavy", kit=["heavy_stubber"]))
    put(game, heavy, watch=Watch())
    do(game, Move(vex.id, "walk", Stance()), Shots=(1, 1), Hit=(1, 1))
    assert len(rolls(game, "Hit")) == 2


def test_a_foe_at_the_very_end_of_its_range_is_not_out_of_range_of_a_gun_that_she_holds_back(game):
    vex, _ = watching(game, "lasgun", watch=Watch(range=24), order="short range")
    play(game, Move(vex.id, "walk", Stance()))
    assert shots(game) == []
