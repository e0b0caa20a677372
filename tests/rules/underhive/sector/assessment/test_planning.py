"""How the planner keeps claims, goes for prizes and land, and sets guards."""

import pytest

from rules.underhive.sector.records import Order
from tests.rules.underhive.builders import fighter, foe
from tests.rules.underhive.sector.assessment.plans import counted, decide, gangers, pays
from tests.rules.underhive.sector.builders import (
    card,
    force,
    no_maglev,
    order,
    own,
    running,
    set_hex,
    set_orders,
    set_turn,
    standing,
)


@pytest.mark.parametrize(("spot", "staying"), [("D4", ["Nix"]), ("E6", ["Vex", "Nix", "Kid"])])
def test_one_ganger_keeps_a_free_hex_and_a_whole_party_a_rivals(game, spot, staying):
    fighter(game, "Vex", at=spot)
    fighter(game, "Nix", at=spot)
    fighter(game, "Kid", "juve", at=spot)
    fighter(game, "Home")
    assert [name for name, given in decide(game).items() if given == f"claim {spot}"] == staying


@pytest.mark.parametrize(
    ("spot", "known", "given"),
    [("A2", False, "scout"), ("A2", True, "claim"), ("F2", False, "maglev"), ("C4", True, "move")],
)
def test_two_gangers_and_the_escort_go_for_the_best_prize(game, cats, spot, known, given):
    running(game, card(game, "small", goal="hold"), spot="D4")
    running(game, card(game, goal="hold", credits=200), spot=spot)
    set_hex(game, spot, scouted_by=(cats.id,) * known)
    gangers(game, 3)
    fighter(game, "Kid", "juve")
    assert decide(game, expansion=0.1) == dict.fromkeys(("0", "1", "Kid"), f"{given} {spot}") | {"2": "work"}


def test_a_prize_that_is_out_of_reach_or_has_a_rival_on_it_is_passed_over(game, vex):
    for spot, credits in (("Q13", 300), ("D4", 200), ("A2", 100)):
        running(game, card(game, spot, goal="hold", credits=credits), spot=spot)
    foe(game, at="D4")
    assert decide(game, expansion=0.1) == {"Vex": "scout A2"}


def test_a_fighter_with_no_ganger_beside_her_just_stands_on_the_prize(game):
    running(game, card(game, goal="hold"), spot="A2")
    fighter(game, "Kid", "juve")
    fighter(game, "There", "juve", at="A2")
    assert decide(game, expansion=0.1) == {"Kid": "move A2", "There": "stay"}


def test_the_escort_meets_invaders_instead_of_going_for_a_prize(game, vex):
    running(game, card(game, goal="hold"), spot="A2")
    fighter(game, "Kid", "juve")
    foe(game, at="C4")
    assert decide(game, expansion=0.1) == {"Vex": "scout A2", "Kid": "move C4"}


@pytest.mark.parametrize(("task", "given"), [("assault", "work"), ("maglev", "maglev F2")])
def test_a_prize_is_left_to_those_who_are_assaulting_its_hex(game, vex, task, given):
    running(game, card(game, goal="hold"), spot="F2")
    foe(game, at="F2")
    order(game, fighter(game, "Nix"), task, "F2")
    assert decide(game, [vex], expansion=0.1) == {"Vex": given}


@pytest.mark.parametrize(
    ("count", "style", "given"),
    [
        (6, {"expansion": 0.5}, {"scout": 3, "work": 3}),
        (10, {"expansion": 0.1}, {"scout": 4, "work": 6}),
        (10, {"expansion": 0.5, "most_claims": 1}, {"scout": 1, "work": 6, "rarities": 3}),
        (10, {"expansion": 0}, {"work": 6}),
    ],
)
def test_a_share_of_the_gangers_and_any_with_no_work_go_for_land(game, count, style, given):
    gangers(game, count)
    plan = decide(game, **style)
    assert counted(plan) == given
    assert len({each for each in plan.values() if "scout" in each}) == given.get("scout", 0)


def test_half_as_many_go_for_land_while_there_are_invaders(game):
    gangers(game, 6)
    foe(game, at="C4")
    assert counted(decide(game, expansion=1)) == {"scout": 3, "work": 3}


def test_outlaws_do_not_go_for_land(game, cats):
    gangers(game, 2)
    standing(game, cats, status="outlaw")
    assert counted(decide(game, expansion=1)) == {"work": 2}


@pytest.mark.parametrize(("others", "given"), [(5, {"work": 1}), (6, {}), (7, {})])
def test_a_plan_leaves_room_for_the_work_that_others_have_been_given(game, cats, others, given):
    crew = gangers(game, others + 2)
    set_orders(game, cats, tasks={each.id: Order("work") for each in crew})
    assert counted(decide(game, crew[others:])) == given


def test_a_ganger_who_is_too_far_out_to_work_is_the_first_to_go_for_land(game, vex):
    fighter(game, "Far", at="O11")
    assert {name: given.split()[0] for name, given in decide(game, expansion=0.5).items()} == {
        "Vex": "work",
        "Far": "scout",
    }


def test_a_hex_that_is_held_occupied_or_spoken_for_is_not_gone_for(game, dogs, vex):
    for spot, income in (("A2", 400), ("A3", 300), ("A4", 200), ("E2", 100)):
        pays(game, spot, income)
    set_hex(game, "A2", owner=dogs.id)
    foe(game, at="A3")
    order(game, fighter(game, "Nix"), "claim", "A4")
    assert decide(game, [vex], expansion=1) == {"Vex": "claim E2"}


@pytest.mark.parametrize(("income", "chosen"), [(118.5, "A2"), (119.5, "H2")])
def test_a_hex_that_is_a_maglev_ride_away_loses_fifteen(game, vex, income, chosen):
    pays(game, "A2", 100)  # and 4 for its side on the gang's land
    pays(game, "H2", income)
    assert decide(game, expansion=1) == {"Vex": f"claim {chosen}"}


@pytest.mark.parametrize(
    ("odds_wanted", "income", "chosen"), [(1, 103.5, "D4"), (1, 104.5, "B4"), (None, 100.5, "B4")]
)
def test_to_a_gang_that_raids_a_hex_loses_four_a_step_from_the_nearest_rival(
    game, rats, vex, odds_wanted, income, chosen
):
    force(game, "arbites", "A5")
    pays(game, "D4", 100)
    pays(game, "B4", income)
    assert decide(game, expansion=1, odds_wanted=odds_wanted) == {"Vex": f"claim {chosen}"}


def test_a_gang_with_no_rival_left_goes_for_the_richest_hex(game, dogs, vex):
    standing(game, dogs, status="fled")
    pays(game, "D4", 100)
    pays(game, "B4", 101)
    assert decide(game, expansion=1, odds_wanted=1) == {"Vex": "claim B4"}


@pytest.mark.parametrize(("lead", "ever_chosen"), [(5, {"claim B4", "claim D4"}), (10, {"claim D4"})])
def test_judgement_is_off_by_less_than_the_styles_error(game, vex, lead, ever_chosen):
    no_maglev(game)
    pays(game, "D4", 100 + lead)
    pays(game, "B4", 100)
    assert {
        set_turn(game, number=number) and decide(game, expansion=1, error=10)["Vex"]
        for number in range(1, 41)
    } == ever_chosen


@pytest.mark.parametrize(("expansion", "given"), [(0.1, {"Kid": "maglev H2"}), (0, {})])
def test_in_a_growing_gang_the_escort_guards_the_best_claim_that_starts_no_fight(
    game, dogs, expansion, given
):
    for spot, income, owner in (("A2", 10, None), ("H2", 50, None), ("E2", 90, dogs)):
        pays(game, spot, income, owner)
        order(game, fighter(game, spot), "claim", spot)
    assert decide(game, [fighter(game, "Kid", "juve")], expansion=expansion) == given


@pytest.mark.parametrize(("spot", "given"), [("E4", "move D3"), ("N2", "maglev D2"), ("Q13", "move Q12")])
def test_a_fighter_with_nothing_to_do_heads_home_by_a_way_that_starts_no_fight(game, dogs, spot, given):
    own(game, dogs, "P12")
    own(game, dogs, "P13")
    fighter(game, "Kid", "juve", at=spot)
    assert decide(game) == {"Kid": given}


def test_a_ganger_who_is_too_far_out_to_work_heads_home(game):
    no_maglev(game)
    fighter(game, at="F2")
    assert decide(game) == {"Vex": "move E2"}
