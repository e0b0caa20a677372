"""Downtime in story play. The last die of an errand is for trouble, which comes on a 1."""

import pytest

from rules.deadlines import Deadline
from rules.errors import Refusal
from rules.underhive import territory
from rules.underhive.battle.state.records import Battle
from rules.underhive.records import Offer, Territory, roster
from rules.underhive.sector.consolidation import errands
from rules.underhive.sector.records import current_turn
from tests.rules.underhive.builders import answer, asked, fighter, lapse, now, rolling

QUIET = 2


@pytest.fixture
def vex(game):
    return fighter(game, character=True, credits=50)


def errand(game, who, task, *faces):
    errands.request(game, who, task, None, approved=False)
    answer(game, "yes", *faces)


def test_a_new_campaign_has_no_turn_and_no_deadline(game, vex):
    assert (current_turn(game), list(game.all(Deadline))) == (None, [])


def test_an_errand_waits_for_the_gm_and_silence_is_no_approval(game, vex):
    errands.request(game, vex, "explore", None, approved=False)
    assert asked(game)[0].owner is None
    lapse(game)
    assert not game.all(Territory)


def test_shopping_for_rarities_turns_up_d3_offers(game, vex):
    errand(game, vex, "rarities", 2, *[1, 1, 1, 2, 2, 2] * 2, QUIET)
    assert [(each.item, each.price) for each in game.all(Offer)] == [("power_sword", 46)] * 2


@pytest.mark.parametrize(
    ("role", "face", "recruits"),
    [("heavy", 3, []), ("heavy", 4, ["juve"]), ("ganger", 3, ["juve"]), ("ganger", 6, ["ganger"])],
)
def test_a_ganger_has_the_easiest_time_recruiting(game, role, face, recruits):
    vex = fighter(game, role=role, character=True)
    errand(game, vex, "recruit", face, QUIET)
    assert [each.role for each in roster(game, vex.gang)[1:]] == recruits


@pytest.mark.parametrize(("faces", "found"), [([3], []), ([4, *(2, 1)], ["slag"])])
def test_exploring_may_find_territory(game, vex, faces, found):
    errand(game, vex, "explore", *faces, QUIET)
    assert [each.kind for each in game.all(Territory)] == found


def test_a_ganger_works_territory_for_her_own_purse(game, vex):
    territory.gain(game, vex.gang, "holestead")
    errand(game, vex, "work", 4, QUIET)
    assert now(game, vex).credits == 90


def test_only_a_ganger_works_territory(game):
    vex = fighter(game, role="leader", character=True)
    territory.gain(game, vex.gang, "slag")
    with pytest.raises(Refusal, match="Only a Ganger"):
        errand(game, vex, "work")


def test_an_errand_can_end_in_a_shoot_out(game, vex):
    with rolling(game, 1, *(1, 1), 1, *(6, 1)):
        errands.request(game, vex, "explore", None, approved=True)
    assert [each.up for each in game.all(Battle)] == [(vex.id,)]
