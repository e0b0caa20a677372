from contextlib import nullcontext

import pytest

from rules.errors import Refusal
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.movement import moving
from rules.underhive.battle.state import events, positions
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.orders import Goal, Plan, Step
from rules.underhive.battle.state.records import Stance
from rules.underhive.battle.turn.fighter_actions import Fight, Fire, Move
from tests.rules.underhive.battle.actors import DOWN, happened, in_freeform, on_map, refused
from tests.rules.underhive.battle.maps import (
    arena,
    at,
    do,
    run,
    walk,
)
from tests.rules.underhive.builders import body, fighter, foe, play, told, up


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun", "frag", "smoke", "choke"])


@pytest.fixture
def grub(game):
    return foe(game, kit=["autogun"])


def test_a_walk_is_her_movement_and_leaves_her_the_rest_of_her_turn(game, vex, grub):
    arena(game, {vex: "A1", grub: "A20"})
    do(game, walk(vex, "A10"))
    assert (at(game, vex), up(game)) == ("A5", ["Vex"])


def test_a_run_is_twice_as_far_and_ends_her_turn(game, vex, grub):
    arena(game, {vex: "A1", grub: "A20"})
    do(game, run(vex, Goal("toward", fighter=grub.id)))
    assert (at(game, vex), up(game)) == ("A9", ["Grub"])


def test_the_nearest_cover_is_the_side_that_faces_away_from_the_foe(game, vex, grub):
    arena(game, {vex: "F5", grub: "H20"}, {"H7": "X"})
    do(game, walk(vex, Goal("cover")))
    assert Actor(game, vex.id).terrain.cover(parse("H20"), parse(at(game, vex))) == "heavy"


def test_a_move_off_the_field_or_with_no_goal_is_refused(game, vex, grub):
    arena(game, {vex: "A1", grub: "A20"})
    with pytest.raises(Refusal, match="runs from A1 to AD30"):
        do(game, walk(vex, "A40"))
    with pytest.raises(Refusal, match="Say where to"):
        do(game, Move(vex.id, "walk", Stance()))


def test_a_charge_finds_its_way_and_reaches_twice_her_movement(game, vex, grub):
    arena(game, {vex: "A1", grub: "A10"})
    do(game, Fight(vex.id, grub.id), 3)
    assert at(game, vex) == "A9"
    assert told(game, events.Fought)[0].charged


def test_a_charge_is_measured_round_walls(game, vex, grub):
    arena(game, {vex: "A1", grub: "A5"}, {"A3:F3": "#"})
    with pytest.raises(Refusal, match="can charge up to 8 m"):
        do(game, Fight(vex.id, grub.id))


def test_a_path_goes_round_gas_and_whoever_is_sent_into_it_breathes_it(game, vex, grub):
    skiv = foe(game, "Skiv")
    arena(game, {vex: "F1", grub: "F8", skiv: "I5"})
    do(game, Fire(vex.id, vex.id, gun="choke:0", square=parse("F5")), Hit=4)
    do(game, run(grub, "F3"))
    do(game, walk(skiv, "F5"), Toughness=4)
    assert (at(game, grub), body(game, skiv).marks) == ("F3", ("choking",))


def test_she_gets_as_close_as_she_can_to_a_foe_who_is_hemmed_in(game, vex, grub):
    arena(game, {vex: "F1", grub: "F8"}, {"E7:G9": "o", "F8": "."})
    do(game, run(vex, Goal("toward", fighter=grub.id)))
    assert at(game, vex) == "F6"


def test_she_gets_as_close_as_she_can_to_a_roof_with_no_ladder(game, vex, grub):
    arena(game, {vex: "F1", grub: "A20"}, {"C6:I12": "1"})
    do(game, run(vex, "F7"))
    assert at(game, vex) == "F5"


@pytest.mark.parametrize(
    ("square", "leap", "end"), [("A5", (), "A5"), ("A6", (1,), "A6"), ("A20", (3,), "A8")]
)
def test_a_leap_is_rolled_only_when_she_needs_the_distance(game, square, leap, end):
    vex, _ = on_map(game, {fighter(game, skills=["leap"]): "A1", foe(game): "M20"})
    play(game, walk(vex, square), *leap)
    assert (at(game, vex), told(game, events.Leapt)) == (end, [events.Leapt(vex.id, each) for each in leap])


@pytest.mark.parametrize(
    ("facts", "can"), [({"move": 3}, False), ({"move": 4}, True), ({"move": 3, "skills": ["leap"]}, True)]
)
def test_a_move_too_short_to_climb_a_ladder_is_refused_unless_a_leap_might_do_it(game, facts, can):
    vex, _ = on_map(game, {fighter(game, **facts): "A1", foe(game): "M20"}, {"A1": "H", "A2": "1"})
    with nullcontext() if can else refused("can't get anywhere that way"):
        assert moving.way_for(vex, "walk", Goal("square", parse("A2"))) == [(parse("A2"), 4)]


@pytest.mark.parametrize(
    ("goal", "words"), [(Goal("cover"), "has no cover nearby"), (Goal("square", (0, 0)), "can get no closer")]
)
def test_a_move_to_nowhere_says_why(game, goal, words):
    vex, _ = on_map(game, {fighter(game): "A1", foe(game): "M20"})
    with refused(words):
        play(game, walk(vex, goal))


@pytest.mark.parametrize(
    ("gait", "skills", "cover", "hidden"),
    [
        ("walk", [], True, True),
        ("walk", [], False, False),
        ("run", [], True, False),
        ("run", ["dive"], True, True),
        ("run", ["dive"], False, False),
    ],
)
@pytest.mark.parametrize("mapped", [True, False])
def test_she_stays_hidden_if_she_walks_or_dives_to_cover(game, mapped, gait, skills, cover, hidden):
    vex = fighter(game, skills=skills)
    if mapped:
        vex, _ = on_map(game, {vex: "A1", foe(game): "M20"}, {"A2:B2": "o"})
    else:
        vex, _ = in_freeform(game, vex, foe(game))
    vex.change(hidden=True)
    play(
        game,
        walk(vex, "C1" if cover else "D1", gait)
        if mapped
        else Move(vex.id, gait, Stance("partial" if cover else "none")),
    )
    assert vex.state.hidden == hidden


@pytest.mark.parametrize(("make", "end"), [(foe, "A3"), (fighter, "A5")])
def test_she_stops_short_of_a_hidden_foe_in_her_way_but_not_of_a_hidden_friend(game, make, end):
    vex, _, other = on_map(
        game, {fighter(game, initiative=1): "A1", foe(game): "M20", make(game, "Other"): "A4"}
    )
    other.change(hidden=True)
    play(game, walk(vex, "A5"))
    assert (at(game, vex), other.state.hidden) == (end, make is fighter)


@pytest.mark.parametrize("hider", [0, 1])
def test_whoever_is_hidden_is_noticed_as_the_move_passes_close(game, hider):
    pair = on_map(game, {fighter(game): "A1", foe(game): "C4"}, {"B1:B9": "o"})
    pair[hider].change(hidden=True)
    play(game, walk(pair[0], "A5"))
    assert [(each.start, each.end) for each in told(game, events.Went)] == [
        ((0, 0), (0, 1)),
        ((0, 1), (0, 4)),
    ]
    assert told(game, events.Revealed)[0].by == pair[1 - hider].id


def test_a_move_with_nothing_on_the_way_is_told_once(game):
    vex, _ = on_map(game, {fighter(game): "A1", foe(game): "M20"}, barriers={"A2 south": "open"})
    play(game, walk(vex, "A5"))
    assert happened(game) == [events.Went(vex.id, "walk", parse("A1"), parse("A5"))]


def test_a_wader_is_in_the_river_only_while_she_is_on_liquid(game):
    rat, _ = on_map(game, {fighter(game, role="sewer_rat"): "A1", foe(game): "M20"}, {"A2:AD3": "~"})
    play(game, walk(rat, "A5"))
    assert (at(game, rat), rat.state.swum) == ("A5", None)


@pytest.mark.parametrize(
    ("signs", "end"), [({}, "F10"), ({"F8": "o"}, "F7"), ({"F8": "1"}, "F7"), ({"F6": "~"}, "F5")]
)
def test_one_who_blunders_about_stops_at_anything_in_her_way(game, signs, end):
    vex, grub = on_map(game, {fighter(game): "F5", foe(game): "F11"}, signs)
    moving.stagger(vex, 6, 9)
    assert (at(game, vex), grub.foes) == (end, [])


@pytest.mark.parametrize(
    ("how", "signs", "moves"), [("bolt", {}, True), ("crawl", {}, False), ("bolt", {"F6": "X"}, False)]
)
def test_with_no_cover_to_make_for_only_one_who_bolts_runs_away(game, how, signs, moves):
    vex, grub = on_map(game, {fighter(game): "F5", foe(game): "F11"}, signs)
    moving.seek_cover(vex, 2, how)
    assert positions.distance(vex, grub) == (8 if moves else 6)


def test_one_who_bolts_makes_for_cover_even_towards_the_foe(game):
    vex, _ = on_map(game, {fighter(game): "F5", foe(game): "F20"}, {"F8": "X"})
    moving.seek_cover(vex, 2, "bolt")
    assert at(game, vex) == "F7"


@pytest.mark.parametrize(
    ("cover", "how", "told_of", "hidden"),
    [
        ("partial", "crawl", False, True),
        ("heavy", "crawl", True, True),
        ("none", "crawl", True, False),
        ("partial", "bolt", True, False),
    ],
)
def test_in_freeform_only_a_crawl_to_cover_keeps_her_hidden(game, cover, how, told_of, hidden):
    vex, _ = in_freeform(game, fighter(game), foe(game))
    vex.change(stance=Stance("partial"), hidden=True)
    moving.shift(vex, cover, how)
    assert (told(game, events.Moved), vex.state.hidden) == (
        [events.Moved(vex.id, "walk", Stance(cover), how)] * told_of,
        hidden,
    )


@pytest.mark.parametrize(
    ("steps", "cover"),
    [((Step(), Step(goal=Goal("cover"))), "none"), ((Step(goal=Goal("cover")), Step()), "partial")],
)
def test_a_plan_that_starts_with_waiting_keeps_her_from_crawling(game, steps, cover):
    _, grub = in_freeform(game, fighter(game), foe(game, body=DOWN))
    grub.change(plan=Plan(steps))
    moving.crawl(grub)
    assert grub.state.stance.cover == cover
