"""The way that a fighter picks, from what her side knows."""

import pytest

from rules.underhive.battle.field import squares
from rules.underhive.battle.field.liquids import River
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.field.terrain import Terrain
from rules.underhive.battle.movement import routes
from rules.underhive.battle.movement.routes import RouteFinder
from rules.underhive.battle.state.actors import enemies
from rules.underhive.battle.state.orders import Goal
from rules.underhive.battle.state.records import Cloud
from rules.underhive.records import Body
from tests.rules.underhive.battle.actors import DOWN, on_map, refused
from tests.rules.underhive.battle.maps import at, field, loaded, put, walk
from tests.rules.underhive.builders import fighter, foe, play

# A passage one square wide, down column B.
PASSAGE = {"A1:A20": "#", "C1:C20": "#"}


def way(actor, goal, metres=4):
    goal = goal if isinstance(goal, Goal) else Goal("square", parse(goal))
    return [squares.name(at) for at, _ in routes.find(actor, goal, metres)]


def crowd(game, *where):
    return {fighter(game, f"Friend on {each}"): each for each in where}


@pytest.mark.parametrize(
    ("make", "state", "through"), [(fighter, Body(), True), (foe, DOWN, True), (foe, Body(), False)]
)
def test_she_passes_through_friends_and_the_fallen_but_not_a_standing_foe(game, make, state, through):
    vex, *_ = on_map(
        game, {fighter(game): "B1", foe(game, "Far"): "M1", make(game, "Other", body=state): "B2"}, PASSAGE
    )
    assert way(vex, "B4") == (["B2", "B3", "B4"] if through else [])


@pytest.mark.parametrize(
    ("facts", "liquid", "swum", "wades"),
    [
        ({}, "harmless", None, 0),
        ({"role": "sewer_rat"}, "sewage", None, 1),
        ({"role": "sewer_rat"}, "boiling", None, 0),
        ({"role": "sewer_rat"}, "boiling", 0.0, 1),
    ],
)
def test_a_swimmer_goes_into_liquid_that_cannot_harm_her_and_nobody_else_does(
    game, facts, liquid, swum, wades
):
    vex, _ = on_map(
        game,
        {fighter(game, **facts): "F9", foe(game): "M1"},
        {"A10:AD11": "~", "G9": "o"},
        river=River(liquid),
    )
    vex.change(swum=swum)
    ways = RouteFinder(vex)
    assert (ways.legs.wades, ways.is_free(parse("F10")), ways.is_free(parse("G9"))) == (
        wades,
        bool(wades),
        False,
    )


@pytest.mark.parametrize(("facts", "metres"), [({}, 2), ({"role": "sewer_rat"}, 1)])
def test_sent_into_liquid_she_goes_in_at_her_swimming_speed(game, facts, metres):
    vex, _ = on_map(game, {fighter(game, **facts): "F9", foe(game): "M1"}, {"A10:AD11": "~"})
    assert routes.find(vex, Goal("square", parse("F10")), 4) == [(parse("F10"), metres)]


def test_she_stops_on_neither_a_friend_nor_gas(game):
    vex, *_ = on_map(
        game,
        {fighter(game): "A1", fighter(game, "Nix"): "A2", foe(game): "M1"},
        clouds=(Cloud(parse("F5"), "choke", 0),),
    )
    assert [RouteFinder(vex).is_free(parse(each)) for each in ("A2", "A3", "F5")] == [False, True, False]


@pytest.mark.parametrize(
    ("signs", "barriers", "end"),
    [
        ({}, {}, "F9"),
        ({"F9": "1", "F8": "H"}, {}, "E9"),
        ({}, {"F9:G9 south": "wall", "F9 west": "wall"}, "E9"),
    ],
)
def test_a_swimmer_is_reached_from_the_bank_but_not_from_above_or_through_a_wall(game, signs, barriers, end):
    vex, _ = on_map(
        game, {fighter(game): "F6", foe(game): "F10"}, {"A10:AD11": "~", "G9": "X", **signs}, barriers
    )
    assert squares.name(RouteFinder(vex).beside(parse("F10"))[-1][0]) == end


def test_sent_to_a_crate_she_stops_beside_it_on_its_own_side_of_a_wall(game):
    vex, _ = on_map(game, {fighter(game): "F1", foe(game): "M1"}, {"F5": "X"}, {"C5:G5 north": "wall"})
    assert way(vex, "F5")[-1] == "G5"


@pytest.mark.parametrize(
    ("friends", "metres", "round_them"),
    [
        ("B3 B4 B5", 4, False),
        ("B3 B4 B5 B6", 4, True),
        ("B3 B4 B5 B6", 5, False),
        ("B5 B6 B7 B8", 4, True),
        ("B3 B4 B5 B7 B8 B9", 4, False),
    ],
)
def test_she_goes_round_more_friends_than_one_move_will_clear(game, friends, metres, round_them):
    vex, *_ = on_map(
        game,
        {fighter(game): "B2", **crowd(game, *friends.split()), foe(game): "M1"},
        {"A1:A20": "#", "C3:C10": "#"},
    )
    found = way(vex, "B12", metres)
    assert ("B8" not in found, found[-1]) == (round_them, "B12")


@pytest.mark.parametrize(("jammed", "column"), [("B", "D"), ("BD", "F"), ("BDF", "B")])
def test_she_tries_three_passages_and_then_queues_in_the_first(game, jammed, column):
    walls = {f"{each}5:{each}8": "#" for each in "ACEG"}
    friends = crowd(game, *(f"{each}{row}" for each in jammed for row in (5, 6)))
    vex, *_ = on_map(game, {fighter(game): "B1", **friends, foe(game): "M1"}, walls)
    assert f"{column}7" in way(vex, "B12", 2)


def test_with_no_way_round_a_crowd_she_closes_up_behind_it_and_then_can_get_no_nearer(game):
    vex, *_ = on_map(
        game, {fighter(game): "B1", **crowd(game, "B4", "B5", "B6", "B7"), foe(game): "M1"}, PASSAGE
    )
    assert way(vex, "B12") == ["B2", "B3"]
    vex.change(at=parse("B3"))
    with refused("can't get anywhere that way with a walk"):
        play(game, walk(vex, "B12"))


def test_if_a_friend_is_where_her_move_would_end_she_stops_beside_her(game):
    vex, *_ = on_map(game, {fighter(game): "F1", **crowd(game, "F5"), foe(game): "M1"})
    play(game, walk(vex, "F12"))
    assert at(game, vex) == "F4"
    vex.change(at=parse("F1"))
    assert way(vex, "F12", 4.5)[-1] in ("E5", "G5")


def test_a_grav_chute_does_not_take_her_down_to_get_past_a_friend_on_a_gantry(game):
    vex, *_ = on_map(
        game, {fighter(game, kit=["grav_chute"]): "F1", **crowd(game, "F5"), foe(game): "M1"}, {"F1:F12": "1"}
    )
    assert way(vex, "F12", 4.5) == ["F2", "F3", "F4"]


@pytest.mark.parametrize(
    ("rivals", "first_step"),
    [
        ("F3 K1", ["G1"]),
        ("F3 E3 A1", ["E1"]),
        ("F3 E3 G3 A1", ["G1"]),
        ("G1 F3", []),
        ("A1 K1", ["E1"]),
        ("K1 A1", ["G1"]),
    ],
)
def test_she_advances_on_whichever_of_the_three_closest_foes_is_nearest_on_foot(game, rivals, first_step):
    vex, *_ = on_map(
        game,
        {fighter(game): "F1"} | {foe(game, each): each for each in rivals.split()},
        barriers={"A1:P1 south": "wall"},
    )
    assert way(vex, Goal("toward"))[:1] == first_step


@pytest.mark.parametrize(("others", "end"), [(Body(), "N1"), (DOWN, "B1")])
def test_she_advances_on_one_who_is_down_only_if_no_foe_is_standing(game, others, end):
    vex, *_ = on_map(
        game, {fighter(game): "F1", foe(game, body=DOWN): "A1", foe(game, "Skiv", body=others): "O1"}
    )
    put(game, max(enemies(vex), key=lambda each: each.at), hidden=True)
    assert way(vex, Goal("toward"))[-1] == end


@pytest.mark.parametrize(
    ("signs", "foes", "safety"),
    [
        ({}, "", 1),
        ({}, "F1", 0),
        ({"F9": "o"}, "F1", 0.7),
        ({"F9": "X"}, "F1", 1),
        ({"F5": "#"}, "F1", 1),
        ({"F9": "X"}, "F1 F20", 2 / 3),
        ({"F9": "X"}, "F20 F1", 1 / 3),
    ],
)
def test_a_square_is_as_safe_as_its_cover_and_the_nearest_foe_counts_twice(signs, foes, safety):
    found = routes.safety(
        Terrain(field(signs, size=20)), [parse(each) for each in foes.split()], parse("F10")
    )
    assert found == pytest.approx(safety)


@pytest.mark.parametrize(
    ("signs", "metres", "end"),
    [
        ({"N11": "o", "T11": "X"}, 4, "T10"),
        ({"N11": "o", "V11": "X"}, 4, "N10"),
        ({"N11": "o", "V11": "X"}, 8, "V10"),
        ({"N11": "X", "T11": "X"}, 4, "N10"),
        ({"N11": "X", "N9": "~", "M10": "~", "O10": "X", "T11": "X"}, 8, "T10"),
        ({"A9:AD9": "#", "V11": "o"}, 4, "V10"),
        ({"A9:AD9": "#"}, 4, None),
        ({}, 4, None),
    ],
)
def test_she_takes_the_best_cover_in_reach_away_from_drops_or_else_heads_for_the_nearest(
    game, signs, metres, end
):
    vex, _ = on_map(game, {fighter(game): "P10", foe(game): "R28"}, signs)
    put(game, enemies(vex)[-1], hidden=True)
    assert way(vex, Goal("cover"), metres)[-1:] == [end] * bool(end)


@pytest.mark.parametrize(("crate", "end"), [("A18", "A17"), ("A19", None)])
def test_she_looks_sixteen_metres_for_cover(game, crate, end):
    vex, _ = on_map(game, {fighter(game): "A1", foe(game): "A29"}, {crate: "X"})
    assert way(vex, Goal("cover"))[-1:] == [end] * bool(end)


def test_cover_that_is_full_of_gas_or_of_a_friend_is_no_cover(game):
    gas = (Cloud(parse("A1"), "choke", 0),)
    with loaded(game, Toughness=1):
        vex, *_ = on_map(
            game,
            {fighter(game): "A1", foe(game): "A29", **crowd(game, "A5", "B5")},
            {"A2": "X", "A6": "X", "A12": "X"},
            clouds=gas,
        )
    assert way(vex, Goal("cover"), 12)[-1] == "B11"


@pytest.mark.parametrize(("unseeing", "end"), [(3, "F10"), (4, None)])
def test_she_wants_cover_from_the_four_nearest_foes(game, unseeing, end):
    behind_the_wall = {foe(game, f"Grub {n}"): f"A{8 + n}" for n in range(unseeing)}
    vex, *_ = on_map(
        game, {fighter(game): "D10", **behind_the_wall, foe(game): "N10"}, {"C1:C30": "#", "G10": "X"}
    )
    assert way(vex, Goal("cover"))[-1:] == [end] * bool(end)


def test_cover_beside_a_drop_is_still_better_than_lesser_cover(game):
    vex, _ = on_map(
        game,
        {fighter(game): "P10", foe(game): "P28"},
        {"N11": "X", "N9": "~", "M10": "~", "T11": "o", "O10": "X"},
    )
    put(game, enemies(vex)[-1], hidden=True)
    assert way(vex, Goal("cover"), 8)[-1] in ("N10", "O9")


def test_she_stays_in_good_cover_and_does_not_count_open_ground_out_of_sight(game):
    vex, _ = on_map(game, {fighter(game): "P10", foe(game): "P28"}, {"P11": "o", "A22:N22": "#"})
    assert way(vex, Goal("cover"), 7) == []
