"""What a simulation counts, in battles short enough to count by hand."""

from rules.underhive.battle.setup import staging
from rules.underhive.battle.setup.staging import Setup
from rules.underhive.battle.simulation import running
from rules.underhive.battle.simulation.running import Report
from rules.underhive.battle.state import events, places
from rules.underhive.battle.state.actors import enemies
from rules.underhive.battle.state.orders import Plan, Step
from rules.underhive.records import Fighter
from tests.rules.underhive.battle.maps import battle_of, loaded
from tests.rules.underhive.builders import change, gang, new_game, told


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


def test_a_missed_grenade_is_a_wait_of_its_own_and_takes_its_default(game):
    def thrower(actor):
        change(game, actor.fighter, kit=("frag",))
        return Plan((Step("shoot", target="nearest"),))

    with loaded(game, 5, Initiative=(6, 5, 2, 1), Hit=1, Injury=(6, 6)):
        found = running.simulate(2, 1, staging.FREEFORM, (thrower, None), game=game)
    assert (found.waits, len(told(game, events.Scattered))) == (2, 1)


def test_each_player_plans_ahead_for_her_own_fighters_who_have_no_plan(game):
    asked_for = []

    def idle(actor):
        asked_for.append(actor.name)
        return Plan((Step(),))

    def killer(actor):
        asked_for.append(actor.name)
        return Plan((Step("shoot"),))

    with loaded(game, 5, Initiative=(6, 1), Injury=6):
        found = running.simulate(1, 1, staging.FREEFORM, (idle, killer), game=game)
    assert (asked_for, found.winner, found.waits) == (["Red 1", "Red 1", "Blue 1"], "Blue", 2)


def test_the_share_of_turns_that_no_plan_covered_is_given_to_four_places(game):
    def charger(actor):
        for each in enemies(actor):
            each.change(at=places.room_near(actor.terrain, actor.at, [actor.at]))
        return Plan((Step("charge", target="nearest"),))

    with loaded(game, 3, Initiative=(6, 1), Attack=(2, 3, 6), Wound=6, Injury=6):
        found = running.simulate(1, 1, Setup(field="slag_market"), (charger, charger), game=game)
    assert (found.turns, found.defaulted) == (3, 0.6667)


def test_a_simulated_battle_is_fought_in_the_first_turn_of_a_campaign_by_usual_gangs(game):
    with loaded(game, 4, Initiative=(6, 1), Injury=6):
        running.simulate(1, 1, staging.FREEFORM, (None, None), game=game)
    assert (battle_of(game).turn, {each.kit for each in game.all(Fighter)}) == (
        1,
        {("boltgun", "chainsword", "knife")},
    )
