import pytest

from rules.errors import Refusal
from rules.underhive import party, players
from rules.underhive.records import Party
from tests.rules.underhive.builders import (
    asked,
    foe,
    gang,
    member,
    now,
)
from tests.rules.underhive.sector.builders import mapped


@pytest.fixture
def story(game):
    game.put(Party(game.new_id()))
    return game


def test_only_an_empty_gang_with_no_captives_is_disbanded(game):
    cats, empty = gang(game), gang(game, "Nobody")
    foe(game, status="captive", captor=cats.id)
    for refused, reason in ((cats, "holds captives"), (gang(game, "Sump Dogs"), "still has Grub")):
        with pytest.raises(Refusal, match=reason):
            party.disband(game, refused)
    party.disband(game, empty)
    assert (now(game, empty).disbanded, now(game, empty).boss) == (True, None)
    with pytest.raises(Refusal, match="already"):
        party.disband(game, now(game, empty))


def test_the_first_player_founds_the_partys_gang_and_the_next_joins_it(story):
    assert party.shared_gang(story) is None
    first, second = member(story), member(story)
    made = party.enter(story, first)
    assert party.enter(story, second) == made == party.shared_gang(story)
    assert (made.name, made.boss, now(story, second).teams) == ("Rust Jackals", first.id, (made.id,))


def test_a_gang_that_everyone_has_left_goes_to_the_next_to_come(story):
    first, second = member(story), member(story)
    party.enter(story, first)
    party.leave(story, now(story, first), None)
    assert party.enter(story, second).boss == second.id


def test_only_a_player_of_the_party_leaves_it_and_only_to_another(story):
    first, stranger = member(story), member(story)
    with pytest.raises(Refusal, match="You are not in"):
        party.leave(story, first, None)
    party.enter(story, first)
    with pytest.raises(Refusal, match="You are not in"):
        party.leave(story, stranger, None)
    with pytest.raises(Refusal, match="That player is not in"):
        party.leave(story, now(story, first), stranger)


def test_a_disbanded_gang_has_no_players_or_invitations_and_is_not_the_partys(story):
    first = member(story)
    made = party.enter(story, first)
    players.invite(story, made, member(story))
    party.disband(story, made)
    assert (now(story, first).teams, asked(story), party.shared_gang(story)) == ((), [], None)


def test_a_gang_on_the_map_is_not_disbanded():
    game = mapped()
    with pytest.raises(Refusal, match="part of the map campaign"):
        party.disband(game, gang(game))
