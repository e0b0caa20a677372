import pytest

from rules.underhive import territory
from rules.underhive.records import roster
from rules.underhive.sector import turns
from rules.underhive.sector.assessment import orders, suggestions
from rules.underhive.sector.assessment.styles import STANCES
from rules.underhive.sector.assessment.travel import TravelOptions
from rules.underhive.sector.records import Order
from tests.rules.underhive.builders import change, fighter, gang, new_game
from tests.rules.underhive.sector.builders import npc, own, set_hex, set_orders, standing


def test_suggested_scouts_keep_clear_of_a_rivals_claim(game, cats, vex, grub):
    def first_choice():
        return suggestions.send_scouting(game, orders.travel_options_of(game, cats.id), [vex])[vex.id].to

    change(game, grub, at=(taken := first_choice()))
    assert first_choice() != taken


def suggested(game, who, fighters=None, stance="grow"):
    return list(
        suggestions.suggest(game, who.id, fighters or roster(game, who.id), style=STANCES[stance]).values()
    )


@pytest.fixture
def unmapped():
    """Turn 1 with no map. The Wildcats have two territories, and four Gangers."""
    game = new_game()
    turns.advance(game, by=None)
    for number in range(2):
        territory.gain(game, gang(game).id, "slag")
        fighter(game, f"Vex {number}")
        fighter(game, f"Nix {number}")
    return game


@pytest.mark.parametrize(("stance", "spare"), [("grow", "explore"), ("hold", "stay")])
def test_with_no_map_gangers_work_and_in_a_growing_gang_the_rest_explore(unmapped, stance, spare):
    assert suggested(unmapped, gang(unmapped), stance=stance) == [Order("work")] * 2 + [Order(spare)] * 2


@pytest.mark.parametrize(
    ("others", "given"), [(1, ["work", "explore"]), (2, ["explore"] * 2), (3, ["explore"])]
)
def test_work_that_others_have_been_given_is_not_suggested_again(unmapped, others, given):
    cats = gang(unmapped)
    crew = roster(unmapped, cats.id)
    set_orders(unmapped, cats, tasks={each.id: Order("work") for each in (*crew[:others], crew[3])})
    assert [each.task for each in suggested(unmapped, cats, crew[max(2, others) :])] == given


def test_those_with_nothing_to_do_forage_if_they_may(game, cats):
    fighter(game, "Kid", "juve")
    assert suggested(game, change(game, cats, house="outlanders")) == [Order("forage")]


@pytest.mark.parametrize(
    ("spot", "given"), [("A1", Order("claim", "A1")), ("I7", Order("stay")), ("", Order("stay"))]
)
def test_a_gang_of_the_gms_only_holds_its_claims(game, spot, given):
    assert suggested(game, npc(game, spot)) == [given]


def test_scouts_each_take_the_nearest_unknown_hex_that_nobody_holds(game, cats, dogs, crew):
    own(game, dogs, "A2")
    standing(game, dogs, guests=(cats.id,))
    set_hex(game, "A3", scouted_by=(cats.id,))
    fighter(game, "Kid", "juve", at="A4")
    sent = suggestions.send_scouting(game, TravelOptions(game, cats.id), crew[:2])
    assert sent == {crew[0].id: Order("scout", "B1"), crew[1].id: Order("scout", "B4")}


def test_a_gang_that_is_not_on_the_map_has_nowhere_to_scout(game, vex):
    assert suggestions.send_scouting(game, None, [vex]) == {}


def test_a_gang_with_more_workers_than_work_is_given_no_more(unmapped):
    cats = gang(unmapped)
    crew = [*roster(unmapped, cats.id), fighter(unmapped, "Zed")]
    set_orders(unmapped, cats, tasks={each.id: Order("work") for each in crew[:3]})
    assert suggested(unmapped, cats, crew[3:]) == [Order("explore")] * 2
