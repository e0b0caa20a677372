"""The fire that autopilot expects. An autogun fells 5 in 24 at long range, and 5 in 18 at short."""

import pytest

from rules.underhive.battle.field.squares import name, parse
from rules.underhive.battle.field.terrain import terrain_of
from rules.underhive.battle.planning import threats
from rules.underhive.battle.state.actors import update
from rules.underhive.battle.state.records import Cloud, Watch
from tests.rules.underhive.battle.maps import battle_of, field
from tests.rules.underhive.battle.planning.scenes import DOWN, LONG, PINNED, SHORT, alone
from tests.rules.underhive.builders import fighter, foe


def grub_at_f1(game, signs=(), kit=("autogun",), **facts):
    return alone(game, {fighter(game): "AD1", foe(game, kit=kit, **facts): "F1"}, signs)[1]


def shot(grub, square):
    return threats.Threat(grub, 1).shot_at(parse(square))


@pytest.mark.parametrize(
    ("signs", "square", "worth"),
    [
        ({}, "F13", SHORT),
        ({}, "F14", LONG + 0.35 * (SHORT - LONG)),
        ({}, "F25", LONG),
        ({}, "F26", 0.7 * LONG),
        ({}, "F29", 0.7 * LONG),
        ({}, "F30", 0),
        ({"F19": "o"}, "F20", 5 / 24 * 2 / 3 + 0.09 / 2),
        ({"F19": "X"}, "F20", 5 / 24 / 2 + 0.09 / 2),
        ({"F3": "#"}, "F20", 0.7 * LONG),
        ({"A3:Z3": "#"}, "F20", 0),
    ],
)
def test_her_shot_by_range_and_cover_with_a_walk_or_without(game, signs, square, worth):
    assert shot(grub_at_f1(game, signs), square) == pytest.approx(worth)


@pytest.mark.parametrize(
    ("kit", "facts", "square", "worth"),
    [
        ([], {}, "F3", 0),
        (["web_pistol"], {}, "F3", 0),
        (["flamer"], {"role": "heavy"}, "F3", 2 / 3 * 5 / 6 + 0.09 * 5 / 6),
        (["stub_gun"], {"bs": 1}, "F17", 1 / 9 * 5 / 12),
        (["lascannon"], {"role": "heavy"}, "F22", 1 / 2 * 5 / 6 + 0.09 / 2),
        (["lascannon"], {"role": "heavy", "signs": {"F3": "#"}}, "F22", 0),
    ],
)
def test_her_shot_by_her_gun(game, kit, facts, square, worth):
    assert shot(grub_at_f1(game, kit=kit, **facts), square) == pytest.approx(worth)


def test_once_her_gun_has_jammed_she_is_rated_by_the_next(game):
    grub = grub_at_f1(game, kit=["boltgun", "autogun"])
    grub.change(jammed=("boltgun",))
    assert shot(grub, "F5") == pytest.approx(SHORT)


@pytest.mark.parametrize(("gear", "worth"), [([], 0), (["photo_visor"], SHORT)])
def test_smoke_stops_her_unless_she_has_a_visor(game, gear, worth):
    grub = grub_at_f1(game, kit=["autogun", *gear])
    update(game, battle_of(game).id, clouds=(Cloud(parse("F6"), "smoke", 0),))
    assert (shot(grub, "F10"), shot(grub, "P1")) == pytest.approx((worth, SHORT))


@pytest.mark.parametrize(
    ("signs", "ends"),
    [
        ({}, "F2 J6 F10 B6"),
        ({"F5": "#", "H6": "#"}, "G6 F10 B6"),
        ({"F4": "o", "J6": "o", "F8": "1"}, "F2 I6 F7 B6"),
    ],
)
def test_a_straight_walk_crosses_cover_and_stops_at_a_wall_or_another_level(signs, ends):
    assert " ".join(map(name, threats.strides(terrain_of(field(signs)), parse("F6"), 4))) == ends


@pytest.mark.parametrize(("change", "share"), [({}, 1), ({"body": PINNED}, 0.2), ({"foes": (1,)}, 0.2)])
def test_one_more_target_adds_little_to_a_foe_who_has_one_already(game, change, share):
    grub = grub_at_f1(game)
    grub.change(**change)
    threat = threats.Threat(grub, 1)
    assert threat.added_by(parse("F20"), 2) == pytest.approx(2 * LONG * share)
    threat.elsewhere = 2 * LONG
    assert threat.added_by(parse("F20"), 2) == pytest.approx(2 * LONG * (2 ** (1 / 3) - 1) * share)
    assert threat.added_by(parse("F30"), 2) == 0


@pytest.mark.parametrize(("watch", "worth"), [(None, 0), (Watch("east"), 0), (Watch("south"), LONG)])
def test_overwatch_counts_only_where_she_faces(game, watch, worth):
    grub = grub_at_f1(game)
    grub.change(watch=watch)
    assert threats.Threat(grub, 1).overwatch_on(parse("F20")) == pytest.approx(worth)


def test_each_standing_foe_is_rated_by_her_place_in_the_order_and_her_best_target(game):
    where = {
        foe(game, "Last"): "AD1",
        fighter(game): "AD20",
        foe(game, "Next", kit=["autogun"]): "F1",
        foe(game, "Fallen"): "AD2",
        fighter(game, "Nix"): "F5",
        fighter(game, "Boss", "leader"): "F20",
    }
    last, vex, first, fallen, nix, boss = alone(game, where)
    fallen.change(body=DOWN)
    rated = threats.facing(vex, [first, fallen, last], [nix, boss])
    assert [each.soonness for each in rated] == pytest.approx([7 / 8, 1 / 8])
    assert [each.elsewhere for each in rated] == pytest.approx([1.9 * LONG, 0])
    boss.change(hidden=True)
    assert threats.facing(vex, [first], [nix, boss])[0].elsewhere == pytest.approx(SHORT)
    assert threats.facing(vex, [first], [])[0].elsewhere == 0
