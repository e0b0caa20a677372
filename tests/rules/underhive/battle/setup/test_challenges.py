"""A battle that a player proposes."""

import pytest

from rules import choices
from rules.play import DAY
from rules.underhive.battle.setup import challenges
from rules.underhive.battle.setup.challenges import Answered, CalledOff, Challenge
from rules.underhive.battle.state.records import Battle
from tests.rules.underhive.battle.actors import happened
from tests.rules.underhive.battle.maps import battle_of
from tests.rules.underhive.builders import answer, asked, change, fighter, foe, gang, rolling, told


@pytest.fixture
def three(game):
    """Vex's player has challenged two others."""
    fighters = fighter(game), foe(game), fighter(game, "Scum", of=gang(game, "Strays"))
    challenges.propose(game, fighters, "Brawl", fighters[0].player)
    return fighters


def test_each_other_player_has_three_days_to_agree(game, three):
    assert [(each.choice.owner, each.choice.default, each.by) for each in told(game, choices.Asked)] == [
        (each.player, "no", 3 * DAY) for each in three[1:]
    ]


def test_the_battle_waits_for_the_last_of_them(game, three):
    answer(game, "yes")
    assert (list(game.all(Battle)), told(game, Answered)) == ([], [Answered(accepted=True)])
    answer(game, "yes", 6, 5, 4)
    assert (battle_of(game).name, list(game.all(Challenge))) == ("Brawl", [])


def test_one_refusal_calls_it_off_for_everyone(game, three):
    answer(game, "no")
    assert happened(game)[-2:] == [Answered(accepted=False), CalledOff()]
    assert [*asked(game), *game.all(Challenge), *game.all(Battle)] == []


@pytest.mark.parametrize(("taken", "faces", "starts"), [(1, (6, 5), True), (2, (), False)])
def test_it_goes_ahead_without_those_who_are_no_longer_free_if_two_gangs_are_left(
    game, three, taken, faces, starts
):
    for each in three[:taken]:
        change(game, each, status="captive")
    answer(game, "yes")
    answer(game, "yes", *faces)
    assert (bool(game.all(Battle)), bool(told(game, CalledOff))) == (starts, not starts)


def test_a_player_needs_no_consent_to_fight_herself(game):
    vex = fighter(game)
    with rolling(game, 6, 1):
        challenges.propose(game, [vex, foe(game, player=vex.player)], "Practice", vex.player)
    assert (battle_of(game).name, asked(game)) == ("Practice", [])
