"""The figures of "How a bot decides", in docs/bots.md."""

import pytest

from rules.underhive.sector.assessment import judgement
from tests.rules.underhive.builders import fighter
from tests.rules.underhive.sector.builders import at, card, fought, running, set_hex, set_turn

# The territory table's average income: each kind's, times its share of the 36 results.
UNKNOWN = (7 + 10 * 9 + 15 * 5 + 30 * 5 + 35 * 12 + 70 * 4) / 36


@pytest.mark.parametrize(
    ("spot", "land", "worth"),
    [
        ("A9", "slag", 20 + 15),
        ("A9", "holestead", 20 + 35),
        ("A9", "green_hivers", 20 + 70),
        ("C5", "slag", 20 + 15 + 4),
        ("D4", "slag", 20 + 15 + 8),
    ],
)
def test_a_hex_is_worth_twenty_its_income_and_four_for_each_side_on_the_gangs_land(
    game, cats, spot, land, worth
):
    assert judgement.hex_worth(game, cats.id, set_hex(game, spot, land=land, scouted_by=(cats.id,))) == worth


def test_a_hex_that_the_gang_has_not_scouted_is_taken_to_be_average_but_for_a_landmark(game, cats, dogs):
    set_hex(game, "A9", land="gambling_den", scouted_by=(dogs.id,))
    found = [judgement.hex_worth(game, cats.id, at(game, spot)) for spot in ("A8", "A9", "I4")]
    assert found == pytest.approx([20 + UNKNOWN, 20 + UNKNOWN, 20 + 140])


def test_a_prize_adds_forty_to_its_price_and_is_all_that_neutral_ground_is_worth(game, cats):
    for spot in ("I7", "I4"):
        running(game, card(game, goal="hold", credits=30, items=("lasgun",)), spot=spot)
    assert [judgement.hex_worth(game, cats.id, at(game, spot)) for spot in ("I7", "H7", "I4")] == [
        40 + 30 + 25,
        0,
        160 + 95,
    ]


@pytest.mark.parametrize("goal", ["beat", "raid"])
def test_a_bounty_or_a_raid_makes_a_prize_of_the_leaders_land_for_everyone_else(game, cats, dogs, rats, goal):
    running(game, card(game, goal=goal), gang=dogs.id, spot="A1", ranks=(dogs.id, cats.id, rats.id))
    assert [judgement.prize_worth(game, cats.id, at(game, spot)) for spot in ("E6", "B7", "C4", "A1")] == [
        40,
        0,
        0,
        0,
    ]
    assert judgement.prize_worth(game, dogs.id, at(game, "E6")) == 0


def test_a_fighter_looks_a_hundred_stronger_than_her_price_and_her_pack_is_not_seen(game):
    crew = fighter(game, kit=["lasgun", "medi_pack"]), fighter(game, "Kid", "juve")
    assert judgement.strength(game, crew) == (100 + 50 + 25 + 26) + (100 + 25)


@pytest.mark.parametrize(
    ("attacked", "won", "points"), [(True, True, 2), (True, False, 1), (False, True, 1), (False, False, 0)]
)
def test_attacking_a_gang_and_beating_it_each_earn_a_point_of_grudge(game, cats, dogs, attacked, won, points):
    fought(game, *((dogs, cats) if attacked else (cats, dogs)), dogs if won else cats)
    assert dict(judgement.grudges(game, cats.id)) == ({dogs.id: points} if points else {})


@pytest.mark.parametrize(("turn", "points"), [(5, 2), (6, 1)])
def test_a_grudge_lasts_four_turns_or_as_long_as_a_captive_is_held(game, cats, dogs, rats, vex, turn, points):
    fighter(game, "Held", status="captive", captor=dogs.id)
    fought(game, dogs, cats, None)
    fought(game, dogs, rats, dogs, turn=5)
    fought(game, dogs, cats, dogs, turn=5, stake=None)
    set_turn(game, number=turn)
    assert dict(judgement.grudges(game, cats.id)) == {dogs.id: points}
