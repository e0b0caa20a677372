"""A new character's starting options are trade, and keep to its hours."""

from dataclasses import replace

import pytest

from rules.errors import Refusal
from rules.underhive import creation, trading
from tests.rules.underhive.builders import fighter, now
from tests.rules.underhive.sector.builders import mapped, until


@pytest.fixture
def game():
    return mapped()


def gun(game):
    return game.catalogue.items["lasgun"]


STARTING_OPTIONS = {
    "buy": ("ganger", lambda game, new: trading.buy(game, new, gun(game))),
    "return": ("ganger", lambda game, new: trading.sell(game, new, gun(game))),
    "ally": ("ganger", lambda game, new: creation.take_ally(game, new, "juve")),
    "xp": ("ganger", lambda game, new: creation.buy_xp(game, new, 5)),
    "package": ("enforcer", lambda game, new: creation.issue(game, new, package=1)),
    "power": ("psyker", lambda game, new: creation.choose_power(game, new, "crush")),
    "a hireling's power": (
        "psyker",
        lambda game, new: creation.choose_power(game, replace(new, unfinished=False, untried=True), "crush"),
    ),
}


@pytest.mark.parametrize("option", STARTING_OPTIONS)
def test_a_character_who_is_left_unfinished_cannot_arm_against_a_posted_move(game, option):
    role, take = STARTING_OPTIONS[option]
    new = fighter(
        game, role=role, kit=["lasgun"], bought=("lasgun",), character=True, unfinished=True, credits=50
    )
    until(game, "action")
    with pytest.raises(Refusal, match="opens again in Consolidation"):
        take(game, now(game, new))
    until(game, "consolidation")
    take(game, before := now(game, new))
    assert now(game, new) != before


def test_a_character_can_be_finished_while_trading_is_closed(game):
    new = fighter(game, character=True, unfinished=True)
    until(game, "action")
    creation.finish(game, now(game, new))
    assert not now(game, new).unfinished
