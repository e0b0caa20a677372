import pytest

from rules.underhive.catalogue import Card
from rules.underhive.sector.cards.records import PlayedCard
from rules.underhive.sector.deck import prizes
from rules.underhive.sector.records import Confrontation
from tests.rules.underhive.builders import change, fighter, foe, gang, now
from tests.rules.underhive.sector.builders import card, confront, npc, running


def test_of_two_gangs_at_a_prize_only_the_victor_holds_it(game, cats, dogs):
    played, card = PlayedCard(0, "x", 1, 1, spot="A9"), Card("x", "X", goal="hold")
    fighter(game, at="A9")
    assert prizes.winners(game, played, card) == [cats.id]
    foe(game, at="A9")
    assert prizes.winners(game, played, card) == []
    game.put(Confrontation(game.new_id(), "A9", cats.id, dogs.id, over=True, winner=dogs.id))
    assert prizes.winners(game, played, card) == prizes.victors_over(game, cats.id) == [dogs.id]


def test_a_prize_that_does_not_fit_in_the_stash_is_paid_at_its_price(game, cats):
    change(game, cats, stash=("club",) * 499)
    card = Card("x", "X", credits=40, items=("sword", "lasgun"))
    played = prizes.award(game, PlayedCard(0, "x", 1, 1), card, cats.id)
    assert (played.winners, now(game, cats).stash[-1], now(game, cats).credits) == (
        (cats.id,),
        "sword",
        40 + 25,
    )


def winners(game, goal, **facts):
    which = card(game, goal=goal)
    return prizes.winners(game, running(game, which, **facts), which)


def test_a_prize_is_held_beside_the_gms_gangs_but_not_by_two_victors_or_by_a_win_elsewhere(game, cats, dogs):
    scavvies = npc(game, "A9")
    fighter(game, at="A9")
    assert winners(game, "hold", spot="A9") == [cats.id]
    foe(game, at="A9")
    confront(game, "A1", cats, dogs, winner=cats.id)
    assert winners(game, "hold", spot="A9") == []
    for each in (cats, dogs):
        confront(game, "A9", each, scavvies, winner=each.id)
    assert winners(game, "hold", spot="A9") == []


@pytest.mark.parametrize(("goal", "field"), [("beat", "gang"), ("rout", "force")])
def test_a_bounty_is_won_once_by_each_players_gang_that_beats_its_target(game, cats, dogs, rats, goal, field):
    scavvies = npc(game, "A9")
    for rival, winner in ((cats, cats), (cats, cats), (rats, dogs), (rats, None), (scavvies, scavvies)):
        confront(game, "E6", rival, dogs, winner=winner and winner.id)
    assert winners(game, goal, **{field: dogs.id}) == [cats.id]
    assert winners(game, "") == []


def test_a_raid_is_won_by_attacking_a_gang_that_ranked_higher_and_winning(game, cats, dogs, rats):
    late = gang(game, "Late")
    confront(game, "A1", cats, dogs, winner=dogs.id)
    for attacker, defender in ((dogs, cats), (cats, rats), (rats, cats), (late, rats), (dogs, late)):
        confront(game, "A1", attacker, defender, winner=attacker.id)
    assert winners(game, "raid", ranks=(dogs.id, cats.id, rats.id)) == [rats.id, late.id]
