import pytest

from rules.errors import Refusal
from rules.underhive.sector.assessment import conditions
from rules.underhive.sector.assessment.travel import TravelOptions
from rules.underhive.sector.maps import map_edits
from rules.underhive.sector.records import Order
from tests.rules.underhive.builders import fighter, foe
from tests.rules.underhive.sector.builders import (
    at,
    card,
    force,
    order,
    own,
    running,
    set_hex,
    standing,
    until,
    where,
)


def test_free_movement_crosses_the_gangs_land_and_goes_one_step_beyond(game, cats):
    land = {"C3", "C2", "D2", "D3", "C4", "B3", "B2"}
    beyond = {"C1", "D1", "E2", "E3", "E4", "D4", "C5", "B4", "A4", "A3", "A2", "B1"}
    assert TravelOptions(game, cats.id).walk("B2") == land | beyond


def test_from_anywhere_else_a_fighter_moves_one_hex(game, cats):
    assert TravelOptions(game, cats.id).walk("D4") == {"D4", "D3", "E4", "E5", "D5", "C5", "C4"}


def test_land_that_is_not_contiguous_is_not_crossed_freely(game, cats, vex):
    own(game, cats, "D5")
    with pytest.raises(Refusal, match="can't reach D5"):
        order(game, vex, "move", "D5")


def test_the_maglev_goes_to_any_hex_of_a_line_but_not_on_to_a_second(game, vex):
    order(game, vex, "maglev", "N2")
    with pytest.raises(Refusal, match="can't reach P5"):
        order(game, vex, "maglev", "P5")
    with pytest.raises(Refusal, match="Take the Maglev"):
        order(game, vex, "move", "N2")
    until(game, "assessment")
    order(game, vex, "maglev", "P5")
    until(game, "movement")
    assert where(game, vex) == "P5"


def test_nobody_enters_a_hazard_but_trains_pass_through(game, vex):
    map_edits.declare_hazard(game, at(game, "H2"))
    with pytest.raises(Refusal, match="Hazard"):
        order(game, vex, "maglev", "H2")
    order(game, vex, "maglev", "I2")


def test_only_legal_destinations_are_offered(game, cats, vex, grub):
    ways = TravelOptions(game, cats.id)
    for task in ("move", "maglev", "scout", "claim"):
        offered = ways.destinations([vex], task)
        assert offered
        for there in offered:
            order(game, vex, task, there.spot)
    assert ways.destinations([vex], "assault") == []


@pytest.fixture
def ways(game, cats):
    return TravelOptions(game, cats.id)


def test_a_hazard_is_walked_around(game, ways):
    set_hex(game, "E5", hazard=True)
    assert ways.walk("D4") == {"D4", "D3", "E4", "D5", "C5", "C4"}


def test_an_express_reaches_every_line_but_only_for_those_who_can_board_one(game, ways):
    running(game, card(game, maglev="express"))
    assert ("O11" in ways.ride("C3"), ways.ride("Q1")) == (True, set())


def test_moving_is_on_foot_the_maglev_by_train_and_other_journeys_either(ways):
    found = {task: ways.reach("C3", task) & {"A2", "N2"} for task in ("move", "maglev", "scout")}
    assert found == {"move": {"A2"}, "maglev": {"N2"}, "scout": {"A2", "N2"}}


@pytest.mark.parametrize(("spot", "home"), [("C4", "C4"), ("E4", "D3"), ("N2", "D2"), ("Q13", None)])
def test_the_way_home_is_to_the_nearest_hex_within_reach(game, ways, spot, home):
    assert ways.way_home(fighter(game, at=spot)) == home


@pytest.mark.parametrize(
    ("role", "spot", "holds"),
    [
        ("ganger", "A1", True),
        ("ganger", "E6", True),
        ("ganger", "C4", False),
        ("ganger", "I7", False),
        ("juve", "A1", False),
    ],
)
def test_a_ganger_holds_a_claim_in_territory_that_is_not_her_gangs(game, ways, role, spot, holds):
    assert ways.holds_claim(fighter(game, role=role, at=spot)) == holds


def test_only_territory_that_the_gang_has_not_scouted_is_unknown(game, ways):
    assert [spot for spot in ("A1", "E6", "C4", "I7", "I4") if ways.is_unknown(at(game, spot))] == [
        "A1",
        "E6",
    ]


def test_a_hex_is_hostile_if_a_rival_holds_it_or_stands_in_it(game, cats, rats, ways):
    standing(game, rats, guests=(cats.id,))
    foe(game, at="A1")
    foe(game, "Skiv", at="I7")
    fighter(game, "Rat", of=rats, at="A2")
    spots = ("E6", "A1", "F6", "I7", "B7", "A2", "A3", "C4")
    assert [spot for spot in spots if ways.is_hostile(at(game, spot))] == ["E6", "A1"]
    assert not TravelOptions(game, force(game, "arbites", "E5").id).is_hostile(at(game, "E6"))


def test_an_assault_on_neutral_ground_starts_a_fight_and_a_move_there_does_not(ways):
    assert [
        ways.starts_a_fight(each) for each in (Order("assault", "I7"), Order("move", "I7"), Order("work"))
    ] == [True, False, False]


def test_a_party_is_offered_the_hexes_that_all_can_reach_the_nearest_first(game, ways):
    def offered(task, *spots):
        return [
            each.spot for each in ways.destinations([fighter(game, spot, at=spot) for spot in spots], task)
        ]

    assert offered("move", "Q1") == ["P1", "Q2"]
    assert offered("claim", "Q1") == ["Q1", "P1", "Q2"]
    assert offered("move", "Q2", "Q1") == ["Q2", "P1", "Q1"]


@pytest.mark.parametrize(
    ("start", "task", "to", "reason"),
    [
        ("C3", "maglev", "A2", "Move there on foot"),
        ("C3", "move", "Q13", "From C3 a fighter crosses the gang's own land"),
        ("C3", "maglev", "Q13", "From C3 a fighter crosses the gang's own land"),
        ("Q1", "claim", "Q3", "From Q1 a fighter moves one hex"),
    ],
)
def test_a_refusal_says_how_far_she_can_go(game, ways, start, task, to, reason):
    assert reason in ways.too_far(fighter(game, at=start), task, at(game, to))


def test_a_power_cut_is_named_only_to_those_who_ask_for_the_maglev(game, vex, ways):
    conditions.declare(game, "power_cut", None)
    assert ["not running" in ways.too_far(vex, task, at(game, "N2")) for task in ("maglev", "move")] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("task", "spot", "reason"),
    [
        ("assault", "A1", "Nobody holds A1"),
        ("assault", "I7", "Nobody holds I7"),
        ("assault", "C3", "own station"),
        ("assault", "C4", "confronted without any order"),
        ("claim", "C4", "own already"),
        ("claim", "C3", "is a station"),
        ("scout", "I7", "neutral ground"),
        ("scout", "I4", "knows what is in I4"),
        ("claim", "E6", "a guest of Sump Dogs"),
    ],
)
def test_an_order_with_nothing_to_gain_is_refused(game, cats, dogs, ways, task, spot, reason):
    standing(game, dogs, guests=(cats.id,))
    fighter(game, at=spot)
    assert reason in ways.why_pointless(task, at(game, spot))


def test_what_is_worth_doing_is_allowed(game, cats, dogs, rats, ways):
    standing(game, dogs, guests=(cats.id,))
    foe(game, at="A1")
    foe(game, "Skiv", at="C3")
    force(game, "guilders", "C4")
    allowed = {"assault": "E6 A1 C3 C4", "scout": "E6 A2", "claim": "I4 B7", "move": "C4"}
    assert not any(
        ways.why_pointless(task, at(game, spot)) for task, spots in allowed.items() for spot in spots.split()
    )
