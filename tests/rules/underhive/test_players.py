from dataclasses import replace

import pytest

from rules import choices
from rules.audience import Member
from rules.errors import Refusal
from rules.play import DAY
from rules.underhive import players
from rules.underhive.advancement import PickCategory
from rules.underhive.players import HandedOver, PlayerMoved
from rules.underhive.territory import PickLand
from tests.rules.underhive.builders import (
    answer,
    asked,
    fighter,
    gang,
    lapse,
    member,
    now,
    told,
)


def boss(game):
    return game.get(Member, gang(game).boss)


def ask(game, subject, question, owner):
    choices.ask(game, subject, question, [choices.Option("any", "Any")], owner=owner)


def owners(game):
    return [each.owner for each in sorted(asked(game), key=lambda each: each.id)]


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


@pytest.mark.parametrize("character", [False, True])
def test_the_old_boss_stays_only_if_she_has_a_character(game, character):
    vex, nix, heir = fighter(game, character=character), fighter(game, "Nix"), member(game)
    cats = gang(game)
    players.hand_over_gang(game, cats, heir)
    assert [now(game, each).player for each in (vex, nix)] == [cats.boss if character else heir.id, heir.id]
    assert (cats.id in game.get(type(heir), cats.boss).teams) == character


@pytest.mark.parametrize("named", [False, True])
def test_a_boss_who_withdraws_leaves_her_place_to_whoever_stays(game, named):
    vex, cats = fighter(game, character=True), gang(game)
    other = member(game, teams=(cats.id,))
    players.withdraw(game, cats, game.get(type(other), cats.boss), other if named else None)
    assert (now(game, cats).boss, now(game, vex).player) == (other.id, other.id if named else None)


def test_an_invitation_stands_for_a_week_and_is_sent_once(game):
    guest = member(game)
    players.invite(game, gang(game), guest)
    assert told(game, choices.Asked)[0].by == 7 * DAY
    players.invite(game, gang(game), member(game))
    with pytest.raises(Refusal, match="invitation already"):
        players.invite(game, gang(game), guest)


def test_nobody_is_invited_to_her_own_gang_or_to_the_gms(game):
    with pytest.raises(Refusal, match="in Wildcats already"):
        players.invite(game, gang(game), boss(game))
    with pytest.raises(Refusal, match="is the GM's"):
        players.invite(game, replace(gang(game), boss=None), member(game))


def test_joining_and_leaving_are_told(game):
    cats, guest = gang(game), member(game, teams=(99,))
    players.invite(game, cats, guest)
    answer(game, "yes")
    players.remove_player(game, cats, now(game, guest))
    assert told(game, PlayerMoved) == [PlayerMoved(cats.id, guest.id, joined) for joined in (True, False)]
    assert now(game, guest).teams == (99,)


def test_neither_a_stranger_nor_the_boss_can_be_removed(game):
    for who, why in ((member(game), "not in Wildcats"), (boss(game), "needs its boss")):
        with pytest.raises(Refusal, match=why):
            players.remove_player(game, gang(game), who)


def test_a_gang_is_not_handed_to_its_own_boss(game):
    with pytest.raises(Refusal, match="boss of Wildcats already"):
        players.hand_over_gang(game, gang(game), boss(game))


def test_a_new_boss_takes_neither_a_characters_ally_nor_another_players_hireling(game):
    vex, other = fighter(game, character=True), member(game)
    kept = fighter(game, "Pup", patron=vex.id), fighter(game, "Nix", player=other.id)
    players.hand_over_gang(game, gang(game), member(game))
    assert tuple(now(game, each) for each in kept) == kept


def test_a_new_boss_takes_the_questions_for_the_boss_of_that_gang_alone(game):
    cats, dogs, heir = gang(game), gang(game, "Sump Dogs"), member(game)
    vex = fighter(game, character=True)
    ask(game, cats, PickLand(cats.id), cats.boss)
    ask(game, dogs, PickLand(dogs.id), dogs.boss)
    ask(game, vex, PickCategory(vex.id), cats.boss)
    players.hand_over_gang(game, cats, heir)
    assert owners(game) == [heir.id, dogs.boss, cats.boss]


def test_a_fighters_own_questions_go_with_her_and_the_gms_and_her_victors_stay(game):
    vex, guest, victor = fighter(game), member(game, teams=(gang(game).id,)), member(game)
    for owner in (vex.player, None, victor.id):
        ask(game, vex, PickCategory(vex.id), owner)
    players.hand_over_fighter(game, vex, guest)
    assert (now(game, vex).player, owners(game)) == (guest.id, [guest.id, None, victor.id])


def test_the_gm_can_stand_in_for_a_silent_player(game):
    vex = fighter(game)
    players.hand_over_fighter(game, vex, None)
    assert (now(game, vex).player, told(game, HandedOver)) == (None, [HandedOver(vex.id, None)])


def test_a_gang_whose_last_player_withdraws_is_the_gms(game):
    cats = gang(game)
    member(game)
    assert game.put(replace(member(game, teams=(cats.id,)), user=-1)).erased
    players.withdraw(game, cats, boss(game), None)
    assert now(game, cats).boss is None
