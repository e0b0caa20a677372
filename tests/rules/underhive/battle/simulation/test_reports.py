"""What a simulation counts, in battles short enough to count by hand."""

from rules.underhive.battle.setup import staging
from rules.underhive.battle.setup.staging import Setup
from rules.underhive.battle.simulation import running
from rules.underhive.battle.simulation.running import Report
from rules.underhive.battle.state.orders import Plan, Step
from rules.underhive.records import Fighter
from tests.rules.underhive.battle.maps import loaded
from tests.rules.underhive.builders import gang, new_game


def report(player, rest, setup=staging.FREEFORM, **faces):
    """Red's Leader acts before Blue's, and nobody else is there."""
    game = new_game()
    with loaded(game, rest, Initiative=(6, 1), **faces):
        return running.simulate(1, 1, setup, (player, player), game=game)


def test_a_battle_won_with_the_first_shot_is_one_wait_and_one_turn():
    found = report(lambda _: Plan((Step("shoot"),)), 4, Hit=5, Pinning=1, Injury=6)
    assert found == Report(rounds=1, winner="Red", waits=1, waits_by_hand=3, defaulted=0, turns=1)


def test_nobody_is_waited_for_on_autopilot():
    assert report(None, 4, Injury=6)[:3] == (1, "Red", 0)


def test_a_battle_that_has_gone_on_for_forty_rounds_is_a_draw():
    found = report(lambda _: Plan((Step(),)), 1)
    assert (found.rounds, found.winner) == (41, None)


def test_a_rescue_is_given_a_captive_of_the_first_gang():
    game = new_game()
    with loaded(game, 1, Initiative=(6, 1)):
        running.simulate(1, 1, Setup("rescue"), (None, None), game=game)
    assert [each.gang for each in game.all(Fighter) if each.name == "Captive"] == [gang(game, "Red").id]
