"""What each square and each choice of a turn is worth to autopilot."""

import pytest

from rules.underhive.battle.field.liquids import River
from rules.underhive.battle.field.squares import name, parse
from rules.underhive.battle.planning.options import MapOptions
from rules.underhive.battle.planning.survey import Survey
from rules.underhive.battle.state.actors import update
from rules.underhive.battle.state.orders import Goal, Step
from rules.underhive.battle.state.records import Cloud, Objective, Watch
from rules.underhive.records import Body
from tests.rules.underhive.battle.maps import battle_of
from tests.rules.underhive.battle.planning.scenes import DOWN, LONG, PINNED, alone
from tests.rules.underhive.builders import fighter, foe

# Her caution, and what a metre's advance is worth, in round 1.
CAUTION, URGE = 1.1 * 19 / 20, 0.0013
BEHIND_BARRELS = 5 / 24 * 2 / 3 + 0.09 / 2
WEBBED = Body(marks=("webbed",))


def duel(
    game, own=("lasgun",), theirs=("autogun",), square="F22", signs=(), others=(), role="heavy", **facts
):
    where = {fighter(game, "Vex", role, kit=own): "F2", foe(game, kit=theirs): square}
    return alone(game, where | dict(others), signs, **facts)


def cost(fire, worth=1, caution=CAUTION):
    """Fire counts for less as it nears twice her worth."""
    return caution * fire / (1 + fire / (2 * worth))


def worths(vex, act):
    return [worth for worth, step in MapOptions(vex).options() if step.act == act]


def best(vex):
    worth, step = max(MapOptions(vex).options(), key=lambda option: option[0])
    return pytest.approx(worth), step


def to(square):
    return Goal("square", parse(square))


@pytest.mark.parametrize(
    ("facts", "danger"),
    [
        ({}, cost(LONG)),
        ({"role": "leader"}, cost(1.9 * LONG, 1.9)),
        ({"own": []}, 0.3 * cost(LONG)),
        ({"round": 10}, cost(LONG, caution=1.1 / 2)),
        ({"round": 25}, cost(LONG, caution=1.1 * 0.05)),
        ({"signs": {"E2:G2": "1"}}, cost(1.4 * BEHIND_BARRELS)),
        ({"signs": {"F1": "~"}, "river": River("chemical")}, cost(2 * LONG)),
        ({"signs": {"F1": "~"}, "river": River("harmless")}, cost(1.4 * LONG)),
        ({"theirs": []}, 0),
    ],
)
def test_what_the_fire_on_her_square_costs(game, facts, danger):
    vex, _ = duel(game, **facts)
    assert Survey(vex).danger(vex.at) == pytest.approx(danger)


def test_she_takes_more_care_once_only_the_foe_takes_bottle_tests(game):
    vex, _, rat = duel(game, others={foe(game, "Rat"): "A30"}, turn=1)
    rat.change(body=DOWN)
    assert Survey(vex).danger(vex.at) == pytest.approx(1.7 * cost(LONG))


def test_overwatch_counts_against_a_move_and_not_against_standing_still(game):
    vex, grub = duel(game, role="leader")
    grub.change(watch=Watch("north"))
    survey = Survey(vex)
    assert survey.danger(vex.at) == pytest.approx(cost(1.9 * LONG, 1.9))
    assert survey.danger(parse("F1")) == pytest.approx(cost(1.9 * LONG * (1 + 1.25), 1.9))


def test_the_fire_of_several_adds_up_but_for_one_whom_she_charges(game):
    vex, grub, _ = duel(game, others={foe(game, "Rat", kit=["autogun"]): "G22"})
    survey = Survey(vex)
    assert (survey.danger(vex.at), survey.danger(vex.at, besides=grub)) == pytest.approx(
        (cost(2 * LONG), cost(LONG))
    )


@pytest.mark.parametrize(
    ("role", "square", "worth"),
    [
        ("ganger", "H2", 0.06),
        ("ganger", "H3", 0),
        ("leader", "H2", 0.08),
        ("leader", "L2", 0.02),
        ("leader", "L3", 0),
    ],
)
def test_she_likes_a_friend_within_2_m_and_her_leader_within_6(game, role, square, worth):
    vex, *_ = duel(game, others={fighter(game, "Nix", role): square})
    assert Survey(vex).place(vex.at) == pytest.approx(worth)


@pytest.mark.parametrize(
    ("river", "worth"), [(None, 0.025), (River("harmless", gas=2), 0.025), (River("harmless", gas=3), -0.02)]
)
def test_she_likes_cover_unless_it_is_in_flammable_gas(game, river, worth):
    vex, _ = duel(game, signs={"F3": "o", "I2": "~"}, river=river)
    assert Survey(vex).place(vex.at) == pytest.approx(worth)


def test_a_cloud_of_gas_is_as_bad_as_going_down(game):
    vex, _ = duel(game)
    update(game, battle_of(game).id, clouds=(Cloud(vex.at, "choke", 0),))
    assert Survey(vex).place(vex.at) == -1


def test_a_step_towards_the_foe_gains_and_a_step_back_loses(game):
    survey = Survey(duel(game)[0])
    assert [survey.place(parse(at)) for at in ("F6", "F1")] == pytest.approx([4 * URGE, -URGE])


def test_a_big_gun_likes_a_square_with_a_shot_and_far_back(game):
    vex, grub = duel(game, ["lascannon"])
    grub.change(body=PINNED)
    assert Survey(vex).place(parse("F1")) == pytest.approx(0.45 * 5 / 12 + 4 * URGE)


def test_a_square_that_is_walled_off_from_her_way_gains_nothing(game):
    survey = Survey(duel(game, signs={"G1:G20": "#"})[0])
    assert survey.gained(parse("J5")) == -5


def test_her_way_is_looked_at_for_2_m_more_than_she_can_run(game):
    """That is as far as F12, which is 5 m from J9."""
    assert Survey(duel(game)[0]).gained(parse("J9")) == pytest.approx(10 - 5)


def test_with_no_way_to_her_goal_she_gets_as_near_as_she_can(game):
    assert Survey(duel(game, signs={"A9:AD9": "#"})[0]).gained(parse("F8")) == 6


@pytest.mark.parametrize(("gun", "runs"), [("lasgun", "F9 E11 L2"), ("lascannon", "F9 E11 L2 A2 M1")])
def test_the_runs_that_she_weighs(game, gun, runs):
    vex, _ = duel(game, [gun], signs={"K3": "o"})
    reached = [parse(at) for at in ("A2", "M1", "L2", "F8", "F9", "B8", "E11")]
    assert " ".join(map(name, Survey(vex).likely_runs(reached))) == runs
    assert Survey(vex).likely_runs([]) == []


@pytest.mark.parametrize(("count", "kept"), [(10, 10), (11, 6)])
def test_she_weighs_no_more_than_ten_runs_to_cover(game, count, kept):
    vex, _ = duel(game, signs={"G2:Z2": "o"})
    assert len(Survey(vex).likely_runs([(x, 0) for x in range(6, 6 + count)])) == kept


@pytest.mark.parametrize(("theirs", "start"), [([], "F1"), (["heavy_bolter"], "X1")])
def test_a_big_gun_starts_with_a_shot_unless_the_answer_would_cost_more(game, theirs, start):
    where = {
        fighter(game, "Vex", "heavy", kit=["lascannon"]): "F1",
        foe(game, "Grub", "heavy", kit=theirs): "F22",
    }
    vex, _ = alone(game, where, {"P4:AD4": "#"})
    assert name(Survey(vex).best_start([parse("F1"), parse("X1")])) == start


def test_with_nothing_to_fear_or_to_fire_she_runs_at_the_foe(game):
    assert best(duel(game, [], [])[0]) == (8 * 0.025, Step(goal=to("F10"), run=True))


def test_she_walks_her_whole_stride_to_get_a_shot(game):
    vex, grub = duel(game, ["autopistol"], [])
    grub.change(body=PINNED)
    shot = Step("shoot", to("F6"), target=grub.id, means="autopistol:0", finish=True)
    assert best(vex) == (4 * URGE + 5 / 24, shot)


def test_a_turn_in_which_she_does_nothing_costs_a_little(game):
    vex, _ = duel(game, ["autopistol"], signs={"E1:G3": "#", "F2": "."})
    assert best(vex) == (0.025 - 0.005, Step())


@pytest.mark.parametrize(
    ("facts", "hides"),
    [({"round": 10}, True), ({"round": 11}, False), ({"square": "H2"}, False), ({"signs": {}}, False)],
)
def test_she_may_hide_until_round_10_by_cover_and_unnoticed(game, facts, hides):
    vex, _ = duel(game, **{"signs": {"F3": "o"}} | facts)
    assert worths(vex, "hide") == pytest.approx([0.025 - 0.03] if hides else [])


@pytest.mark.parametrize("who", [0, 1])
def test_she_does_not_hide_again_or_from_nobody(game, who):
    cast = duel(game, signs={"F3": "o"})
    cast[who].change(hidden=True)
    assert worths(cast[0], "hide") == []


def test_once_hidden_she_creeps_on_along_cover_and_fears_no_fire(game):
    vex, _ = duel(game, ["krak"], signs={"G1:G9": "o"})
    vex.change(hidden=True)
    assert best(vex) == (4 * URGE + 0.025 - 0.005 - 0.03, Step(goal=to("F6")))


def test_she_stays_hidden_when_her_shot_is_not_worth_the_answer(game):
    foes = {foe(game, at, kit=["boltgun"]): at for at in ("D22", "E22", "G22")}
    vex, *_ = duel(game, signs={"E1:G3": "#", "F2": ".", "F3": "o", "F4": "~"}, others=foes, role="leader")
    vex.change(hidden=True)
    assert best(vex)[1].act != "shoot"


@pytest.mark.parametrize(
    ("hidden", "loss"), [(False, cost(BEHIND_BARRELS)), (True, 0.03 + 0.6 * cost(BEHIND_BARRELS))]
)
def test_on_overwatch_a_hidden_fighter_draws_fire_only_if_she_fires(game, hidden, loss):
    vex, _ = duel(game, signs={"F3": "o"})
    vex.change(hidden=hidden)
    shot = 1.25 * 5 / 18 + (0.06 + 1.3 * BEHIND_BARRELS) * 1.25 * 2 / 3
    assert worths(vex, "overwatch") == pytest.approx([0.025 + 0.4 * 0.6 * shot - loss])


def test_smoke_is_thrown_2_m_ahead_and_is_worth_most_of_the_fire_that_it_stops(game):
    vex, _ = duel(game, ["smoke"], role="leader")
    caution = 0.3 * CAUTION
    worth = 0.8 * LONG * 1.9 * caution - 0.03 - cost(1.9 * LONG, 1.9, caution)
    assert (pytest.approx(worth), Step("shoot", square=parse("F4"), means="smoke:0")) in MapOptions(
        vex
    ).options()


def test_smoke_is_worth_nothing_against_a_foe_who_has_as_good_a_shot_at_a_friend(game):
    vex, *_ = duel(game, ["smoke"], others={fighter(game, "Nix"): "Z22"})
    assert worths(vex, "shoot") == pytest.approx([-0.03 - 0.3 * cost(LONG * (2 ** (1 / 3) - 1))])


def test_a_power_is_weighed_against_the_fire_where_she_stands(game):
    witch = fighter(game, "Witch", "psyker", kit=["laspistol"], skills=["hurl_debris"])
    witch, _ = alone(game, {witch: "F2", foe(game, kit=["autogun"]): "F22"}, {"F1": "o"})
    assert worths(witch, "power") == pytest.approx([0.025 - cost(LONG) + (5 / 9 + 0.15) * 21 / 36 - 0.03])


@pytest.mark.parametrize(
    ("own", "body", "loot", "worth"),
    [
        (["stub_gun"], WEBBED, False, 0.8),
        (["stub_gun"], WEBBED, True, 1.6),
        ([], WEBBED, False, 0.8),
        ([], DOWN, False, 0.1),
    ],
)
def test_what_a_charge_on_a_helpless_neighbour_is_worth(game, own, body, loot, worth):
    """She lands the three hits that are counted. With no gun she is keener, if the foe is still up."""
    vex, grub = duel(game, own, square="F3")
    grub.change(body=body)
    if loot:
        update(game, battle_of(game).id, objectives=(Objective("loot", holder=grub.id),))
    keenness = 0.5 if not own and body == WEBBED else 0
    assert worths(vex, "charge") == pytest.approx([(1 - (7 / 12) ** 3) * worth + keenness])


def test_a_charge_is_weighed_where_it_would_end(game):
    vex, grub, _ = duel(game, ["stub_gun"], [], "F11", others={foe(game, "Rat", kit=["autogun"]): "F30"})
    grub.change(body=WEBBED)
    charge = pytest.approx((1 - (7 / 12) ** 3) * 0.8 + 8 * URGE - cost(LONG))
    assert (charge, Step("charge", target=grub.id, finish=True)) in MapOptions(vex).options()


def test_she_weighs_charging_the_three_nearest(game):
    vex, *_ = duel(game, square="F4", others={foe(game, at): at for at in ("B2", "J2", "J5")})
    assert len(worths(vex, "charge")) == 3


def test_she_weighs_a_power_against_the_five_nearest(game):
    foes = {foe(game, f"Foe {row}"): f"F{row}" for row in range(15, 21)}
    witch, *_ = alone(game, {fighter(game, skills=["hurl_debris"]): "F2"} | foes)
    assert len(worths(witch, "power")) == 5


def test_a_big_gun_also_weighs_the_run_furthest_back(game):
    vex, _ = duel(game, ["lascannon"])
    assert parse("B1") in Survey(vex).likely_runs([parse(at) for at in ("A8", "B1", "F8", "G8", "M4")])
