import pytest

from rules.underhive import gangs, territory
from rules.underhive.records import Offer
from rules.underhive.sector import turns
from rules.underhive.sector.consolidation import accounts, errands, income
from rules.underhive.sector.records import current_turn, orders_of
from tests.rules.underhive.battle.maps import loaded
from tests.rules.underhive.builders import fighter, new_game, told
from tests.rules.underhive.sector.builders import (
    awaiting_shift,
    forget,
    fought,
    heard_by,
    order,
    own,
    posted,
    set_orders,
    thrown,
)


def settle(game, **faces):
    forget(game)
    with loaded(game, 1, **faces):
        accounts.settle_accounts(game, current_turn(game))


@pytest.mark.parametrize(("facts", "offers"), [({}, 2 + 1), ({"absence": "old_grind"}, 0)])
def test_a_present_gang_gets_d3_offers_and_one_a_seeker_in_place_of_its_old_ones(
    game, cats, vex, facts, offers
):
    game.put(Offer(game.new_id(), cats.id, "mesh", 1))
    order(game, vex, "rarities")
    set_orders(game, cats, **facts)
    settle(game, Offers=2)
    assert len(game.under(Offer, cats.id)) == offers


def test_only_the_totals_are_posted_and_to_the_gang_and_its_news_is_kept_for_the_report(game, cats, vex):
    own(game, cats, "C4", "settlement")
    order(game, vex, "work")
    settle(game, Settlement=6)
    assert ([type(each) for each in posted(game)], heard_by(game, income.Banked)) == (
        [income.Banked],
        [(cats.id,)],
    )
    assert [type(each) for each in orders_of(game, cats.id).news] == [gangs.Joined]


def test_a_gang_gets_one_recruiting_roll_and_a_ganger_makes_it(game, cats):
    order(game, [fighter(game, "Kid", "juve"), fighter(game), fighter(game, "Nix")], "recruit")
    settle(game, Recruiting=6)
    assert ([each.role for each in told(game, gangs.Joined)], thrown(game, "Recruiting")) == (
        ["ganger"],
        [(6, "+1")],
    )


def test_only_this_turns_finished_wins_earn_a_giant_killer_bonus(game, cats, dogs, vex):
    for facts in ({}, {"turn": 2}, {"over": False}):
        fought(game, cats, dogs, cats, ratings={cats.id: 100, dogs.id: 101}, **facts)
    settle(game)
    assert orders_of(game, cats.id).report.extras == {"giant_killer": 5}


def test_with_no_map_an_explorer_finds_territory_on_a_six():
    game = new_game()
    turns.advance(game, by=None)
    order(game, [vex := fighter(game), fighter(game, "Nix")], "explore")
    settle(game, Exploring=(5, 6))
    assert told(game, errands.FoundNothing) == [errands.FoundNothing(vex.id, "explore")]
    assert len(territory.sites(game, vex.gang)) == 1


def test_upkeep_does_not_feed_a_fighter_whose_death_awaits_the_shift(game, cats, vex, grub):
    awaiting_shift(game, fighter(game, "Nix"), grub, "dead")
    settle(game)
    assert orders_of(game, cats.id).report.mouths == 1
