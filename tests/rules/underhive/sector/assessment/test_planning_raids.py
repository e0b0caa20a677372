"""When the planner starts a fight, with whom, and who goes."""

import pytest

from rules.underhive.records import roster
from tests.rules.underhive.builders import change, fighter, foe, gang
from tests.rules.underhive.sector.assessment.plans import decide, gangers, pays, strong
from tests.rules.underhive.sector.builders import (
    force,
    fought,
    no_maglev,
    order,
    set_hex,
    set_turn,
    standing,
)


@pytest.fixture
def target(game, dogs):
    """It is turn 2. The Sump Dogs hold E2, and seven tenths of their strength of 1,000 would defend it."""
    set_turn(game, number=2)
    no_maglev(game)
    pays(game, "E2", 0, dogs)
    strong(game, 1000, "Grub", of=dogs)


@pytest.mark.parametrize(("strength", "raids"), [(700, True), (699, False)])
def test_a_raid_needs_the_odds_that_the_style_wants(game, target, strength, raids):
    strong(game, strength)
    assert decide(game, odds_wanted=1) == ({"Korr": "assault E2"} if raids else {})


@pytest.mark.parametrize(
    ("turn", "last_battle", "strength", "raids"),
    [
        (3, None, 350, True),
        (3, None, 349, False),
        (2, None, 350, False),
        (3, 1, 350, False),
        (4, 1, 350, True),
    ],
)
def test_a_gang_that_has_not_fought_for_two_turns_takes_odds_of_a_half(
    game, cats, dogs, target, turn, last_battle, strength, raids
):
    strong(game, strength)
    set_turn(game, number=turn)
    fought(game, cats, dogs, cats, turn=last_battle)
    assert bool(decide(game, odds_wanted=1)) == raids


@pytest.mark.parametrize(("strength", "raids"), [(350, True), (349, False)])
def test_a_hundred_credits_of_grudge_halve_the_odds_that_are_wanted(
    game, cats, dogs, target, strength, raids
):
    strong(game, strength)
    fought(game, dogs, cats, dogs)
    assert bool(decide(game, odds_wanted=1, spite=50)) == raids


@pytest.mark.parametrize(("owned", "defence"), [(True, 700 + 300), (False, 1000 + 300)])
def test_those_who_stand_in_a_hex_count_in_full_unless_it_is_their_own(
    game, dogs, rats, target, owned, defence
):
    change(game, roster(game, dogs.id)[0], at="E2")
    strong(game, 300, "Rat", of=rats, at="E2")
    set_hex(game, "E2", owner=dogs.id if owned else None)
    korr = strong(game, defence, at="E2")
    assert decide(game, odds_wanted=1) == {"Korr": "assault E2"}
    change(game, korr, xp=korr.xp - 1)
    assert decide(game, odds_wanted=1) == {"Korr": "move D2"}


@pytest.mark.parametrize(
    ("rats_strength", "spite", "income", "chosen"),
    [
        # At twice the odds, the Rats' A2 scores 2 x (30 + 24). E2 scores 30 + 24 + income, and wins a tie.
        (500, 0, 53, "A2"),
        (500, 0, 54, "E2"),
        # A grudge adds to that.
        (500, 10, 43, "A2"),
        (500, 10, 44, "E2"),
        # Odds of five count as 2.5.
        (200, 0, 80, "A2"),
        (200, 0, 81, "E2"),
    ],
)
def test_a_target_scores_thirty_its_worth_and_any_grudge_times_the_odds(
    game, cats, dogs, rats, target, rats_strength, spite, income, chosen
):
    strong(game, 700, "Vex", "ganger")
    strong(game, rats_strength, "Rat", of=rats)
    fought(game, dogs, cats, None)
    pays(game, "A2", 0, rats)
    pays(game, "E2", income, dogs)
    assert decide(game, odds_wanted=1, spite=spite) == {"Vex": f"assault {chosen}"}


def test_a_party_with_no_ganger_goes_for_the_easier_win_however_rich_the_other_hex(game, dogs, rats, target):
    strong(game, 700)
    strong(game, 500, "Rat", of=rats)
    pays(game, "A2", 0, rats)
    pays(game, "E2", 500, dogs)
    assert decide(game, odds_wanted=1) == {"Korr": "assault A2"}


def test_a_raid_takes_a_few_gangers_and_every_other_fighter_who_can_get_there(game, target):
    gangers(game, 3)
    fighter(game, "Kid", "juve")
    fighter(game, "Far", "juve", at="Q1")
    assert [
        name for name, given in decide(game, odds_wanted=0, raiders=2).items() if given == "assault E2"
    ] == ["0", "1", "Kid"]


@pytest.mark.parametrize(("reckless", "given"), [(False, "move C4"), (True, "assault E2")])
def test_only_a_reckless_gang_raids_with_invaders_at_home(game, target, reckless, given):
    strong(game, 700)
    foe(game, "Skiv", at="C4")
    assert decide(game, odds_wanted=0, reckless=reckless) == {"Korr": given}


@pytest.mark.parametrize(
    "bar",
    [
        lambda game: set_turn(game, number=1),
        lambda game: standing(game, gang(game), status="outlaw"),
        lambda game: force(game, "arbites", "E2"),
        lambda game: order(game, fighter(game, at="E5"), "assault", "E6"),
    ],
    ids=["in turn 1", "by Outlaws", "beside the authorities", "once a fight is ordered"],
)
def test_there_is_no_raid(game, target, bar):
    korr = strong(game, 700)
    bar(game)
    assert decide(game, [korr], odds_wanted=0) == {}


def test_a_raid_on_a_free_hex_is_drawn_by_a_grudge_against_those_who_stand_in_it(game, cats, dogs, target):
    set_hex(game, "E2", owner=None)
    change(game, roster(game, dogs.id)[0], at="E2")
    strong(game, 500)
    fought(game, dogs, cats, dogs)
    assert decide(game, odds_wanted=1, spite=50) == {"Korr": "assault E2"}
