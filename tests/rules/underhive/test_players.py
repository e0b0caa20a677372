import pytest

from rules.errors import Refusal
from rules.underhive import players
from tests.rules.underhive.builders import (
    answer,
    asked,
    fighter,
    gang,
    lapse,
    member,
    now,
)


def test_an_invited_player_joins_only_by_saying_yes(game):
    guest = member(game)
    players.invite(game, gang(game), guest)
    assert asked(game)[0].owner == guest.id
    lapse(game)
    assert now(game, guest).teams == ()
    players.invite(game, gang(game), guest)
    answer(game, "yes")
    assert now(game, guest).teams == (gang(game).id,)


def test_a_player_who_leaves_passes_her_fighters_to_the_boss(game):
    guest = member(game, teams=(gang(game).id,))
    vex = fighter(game, player=guest.id, character=True)
    players.remove_player(game, gang(game), guest)
    assert (now(game, vex).player, now(game, guest).teams) == (gang(game).boss, ())


def test_an_old_boss_keeps_her_character_and_hands_over_the_hirelings(game):
    vex, mara, heir = fighter(game, character=True), fighter(game, "Mara"), member(game)
    players.hand_over_gang(game, gang(game), heir)
    assert (gang(game).boss, now(game, vex).player, now(game, mara).player) == (heir.id, vex.player, heir.id)


def test_a_fighter_passes_only_to_a_player_of_her_gang(game):
    with pytest.raises(Refusal, match="not in the gang"):
        players.hand_over_fighter(game, fighter(game), member(game))
