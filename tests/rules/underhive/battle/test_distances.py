"""The distances and counts of docs/rules/battles.md, each from both sides."""

import pytest

from rules.underhive.battle.consequences import story_tests
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.layout import Field
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.placement import deployment
from rules.underhive.battle.rounds import aftermath
from rules.underhive.battle.scenarios import SCENARIOS, objectives
from rules.underhive.battle.state import events, positions
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.records import Cloud, Objective
from rules.underhive.battle.turn.fighter_actions import Use
from rules.underhive.records import Body, Territory
from tests.rules.underhive.battle.maps import arena, battle_of, do, loaded, put
from tests.rules.underhive.battle.scenarios.staged import begin, credits
from tests.rules.underhive.builders import change, combatant, fighter, foe, gang, now, rolling, told

ASLEEP = Body("up", 0, 0, ("off_guard",))
# Keeps the arena's two onlookers from seeing each other.
SCREEN = {"AB20:AB30": "#"}


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun"])


@pytest.fixture
def grub(game):
    return foe(game)


@pytest.mark.parametrize(("item", "blocks"), [("smoke", True), ("choke", False)])
def test_smoke_blocks_a_line_that_comes_within_its_radius(game, vex, grub, item, blocks):
    radius = game.catalogue.items[item].modes[0].blast
    battle = arena(game, {vex: "A1", grub: "A9"})
    start = 9, 12
    for end in ((17, 18), (1, 12), (9, 12), (12, 8)):
        line = [(9 + (end[0] - 9) * n / 50, 12 + (end[1] - 12) * n / 50) for n in range(51)]
        for at in ((x, y) for x in range(0, 22, 3) for y in range(5, 22, 2)):
            gap = min(squares.apart(at, point) for point in line)
            clouded = type(battle)(**vars(battle) | {"clouds": (Cloud(at, item, 0),)})
            if abs(gap - radius) > 0.05:
                assert positions.smoke_between(game, clouded, start, end) == (blocks and gap < radius)


@pytest.mark.parametrize(("square", "leadership"), [("A7", 8), ("B7", 7)])
def test_a_leader_lends_her_leadership_within_six_metres(game, vex, grub, square, leadership):
    boss = fighter(game, "Boss", "leader")
    arena(game, {vex: "A1", boss: square, grub: "M9"})
    with rolling(game, 4, 4):
        outcome = story_tests.roll(game, vex, "leadership", 0, [])
    lent = leadership == 8
    assert (outcome.passed, outcome.margin, outcome.helper) == (
        lent,
        leadership - 8,
        boss.id if lent else None,
    )


def test_outside_a_battle_only_her_own_leader_lends_it_and_only_on_her_feet(game, vex):
    boss, rival = fighter(game, "Boss", "leader"), foe(game, "Rival", "leader")
    down = fighter(game, "Fallen", "leader", body=Body("down", 1))
    with rolling(game, 4, 4, 4, 4, 4):
        found = [story_tests.roll(game, vex, "leadership", 1, near) for near in ([boss], [rival, down])]
        found.append(story_tests.roll(game, vex, "initiative", -1, [boss]))
    assert [(each.passed, each.margin, each.helper) for each in found] == [
        (1, 1, boss.id),
        (1, 0, None),
        (0, -2, None),
    ]


@pytest.mark.parametrize(
    ("skills", "kit", "metres"),
    [([], [], 9), (["sneak_up"], [], 4), ([], ["stummers"], 4), (["sneak_up"], ["stummers"], 2)],
)
def test_a_sentry_sees_three_times_her_initiative_halved_for_each_precaution(game, grub, skills, kit, metres):
    vex, sleeper = fighter(game, skills=skills, kit=kit), foe(game, "Sleeper")
    battle = arena(game, {vex: "A20", grub: "A1", sleeper: "Z1"}, SCREEN)
    put(game, sleeper, body=ASLEEP)
    for away, alarms in ((metres + 1, []), (metres, ["seen"])):
        put(game, vex, at=(0, away))
        SCENARIOS["raid"].keep_watch(game, battle)
        assert [each.how for each in told(game, events.AlarmRaised)] == alarms


def test_the_alarm_is_up_by_round_four(game, vex, grub):
    battle = arena(game, {vex: "A20", grub: "A1"}, SCREEN)
    put(game, grub, body=ASLEEP)
    for round, alarms in ((3, []), (4, ["time"])):
        SCENARIOS["raid"].keep_watch(game, change(game, battle, round=round))
        assert [each.how for each in told(game, events.AlarmRaised)] == alarms


@pytest.mark.parametrize(("face", "alarms"), [(5, []), (6, ["screamers"])])
def test_screamers_go_off_on_a_six_and_are_used_up(game, vex, face, alarms):
    grub = foe(game, kit=["screamers", "screamers"])
    battle = arena(game, {vex: "A20", grub: "A1"}, SCREEN)
    put(game, grub, body=ASLEEP)
    put(game, vex, gait="walk")
    with rolling(game, face):
        SCENARIOS["raid"].keep_watch(game, battle)
        SCENARIOS["raid"].keep_watch(game, battle)
    assert [each.how for each in told(game, events.AlarmRaised)] == alarms
    SCENARIOS["raid"].reward(game, battle, [combatant(game, each) for each in (vex, grub)])
    assert now(game, grub).kit.count("screamers") == 1


@pytest.mark.parametrize(
    ("scenario", "rounds", "goals"),
    [("hit_and_run", 8, [("still", 2), ("loot", 0)]), ("raid", 10, [("gate", 3)])],
)
def test_what_the_attackers_have_to_reach(game, vex, grub, scenario, rounds, goals):
    battle = begin(game, [vex, grub], scenario)
    assert (SCENARIOS[scenario].rounds, [(each.kind, each.wounds) for each in battle.objectives]) == (
        rounds,
        goals,
    )
    assert all(each.at[1] > 16 for each in battle.objectives)
    assert squares.apart(battle.objectives[0].at, combatant(game, grub).at) < 6


@pytest.mark.parametrize(
    ("faces", "left", "how", "xp"),
    [((4, 4), 2, "dents", 0), ((4, 5), 1, "damages", 0), ((5, 5), 0, "wrecks", 10)],
)
def test_wrecking_is_two_rolls_to_wound_against_toughness_four(game, vex, grub, faces, left, how, xp):
    arena(game, {vex: "A1", grub: "A20"}, objectives=(Objective("gate", parse("B2"), wounds=2),))
    do(game, Use(vex.id), Wound=faces)
    found = (
        battle_of(game).objectives[0].wounds,
        told(game, events.ObjectiveHandled)[0].how,
        combatant(game, vex).glory,
    )
    assert found == (left, how, xp)


def test_an_objective_is_within_reach_only_beside_her_and_only_for_the_attackers(game, vex, grub):
    loot = Objective("loot", parse("C3"))
    arena(game, {vex: "C1", grub: "C4"}, objectives=(loot,))
    assert [objectives.in_reach(Actor(game, each.id)) for each in (vex, grub)] == [[], []]
    assert [squares.name(objectives.way_home(Actor(game, each.id))) for each in (vex, grub)] == ["C1", "C30"]


def test_the_winner_of_scavengers_gathers_what_is_left_and_a_guilder_contact_adds_five(game, vex, grub):
    game.put(Territory(game.new_id(), vex.gang, "guilder_contact"))
    loot = Objective("loot", None, vex.id), Objective("loot", None, grub.id), Objective("loot", parse("P9"))
    battle = arena(game, {vex: "A1", grub: "A20"}, scenario="scavengers", objectives=loot)
    with loaded(game, 3):
        aftermath.finish(game, battle, vex.gang)
    assert (credits(game, vex), credits(game, grub)) == (2 * (15 + 5), 15)
    assert [now(game, each).xp - each.xp for each in (vex, grub)] == [3 + 1, 3 + 1]


def test_each_edge_is_nought_metres_from_itself():
    field = Field(("." * 10,) * 20)
    assert [deployment.from_edge(field, edge, (3, 5)) for edge in ("north", "south", "west", "east")] == [
        5,
        14,
        3,
        6,
    ]


def test_a_sides_zone_is_four_metres_deep(game, vex, grub):
    arena(game, {vex: "A1", grub: "A20"})
    rows = [[y for y in range(30) if deployment.in_zone(Actor(game, it.id), (5, y))] for it in (vex, grub)]
    assert rows == [[0, 1, 2, 3], [26, 27, 28, 29]]


@pytest.mark.parametrize(("signs", "starts"), [({}, "O4 O27 D15 AA15"), ({"L3": "o"}, "M4 O27 D15 AA15")])
def test_each_side_starts_well_forward_in_the_middle_of_its_edge_and_in_cover(game, vex, grub, signs, starts):
    west, east = (fighter(game, each, of=gang(game, each)) for each in ("West", "East"))
    battle = arena(game, {vex: "A1", grub: "A2", west: "A3", east: "A4"}, signs)
    actors = [Actor(game, each.id) for each in (vex, grub, west, east)]
    deployment.at_home(game, battle, actors)
    assert " ".join(squares.name(combatant(game, each).at) for each in actors) == starts


@pytest.mark.parametrize(
    ("signs", "drop"),
    [
        ({"A1:C3": "2", "C2": "1", "B3": "."}, ("ledge", 6, "B3")),
        ({"B2": "1", "B3": "~"}, ("bank", 3, "B3")),
        ({"B2": "=", "C2": "~"}, ("bridge", 0, "C2")),
    ],
)
def test_of_several_drops_she_takes_liquid_first_and_then_the_deepest(game, vex, grub, signs, drop):
    arena(game, {vex: "B2", grub: "A20"}, signs)
    brink, metres, over = positions.drop_beside(Actor(game, vex.id))
    assert (brink, metres, squares.name(over)) == drop
