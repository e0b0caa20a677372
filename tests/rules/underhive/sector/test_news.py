"""What the gazette is told, who wins a prize, and whom a brisk phase waits for."""

import pytest

from rules import choices
from rules.underhive import advancement
from rules.underhive.battle.state.records import Battle
from rules.underhive.catalogue import Card
from rules.underhive.records import Settings
from rules.underhive.sector import pace, turns
from rules.underhive.sector.cards.records import PlayedCard
from rules.underhive.sector.deck import prizes
from rules.underhive.sector.records import Confrontation, current_turn
from rules.underhive.sector.seasons import news
from tests.rules.underhive.builders import change, fighter, foe, gang, new_game, now
from tests.rules.underhive.sector.builders import order, until


def test_the_gazette_has_this_turns_fights_and_fallen_and_the_earlier_wins():
    game = new_game(seed=1, turns=12)
    cats, dogs = gang(game), gang(game, "Sump Dogs")
    until(game, "assessment")
    turn = change(game, current_turn(game), number=3)
    for number, winner in ((1, cats), (2, cats), (2, dogs), (3, dogs)):
        game.put(Battle(game.new_id(), "", (cats.id, dogs.id), number, over=True, winner=winner.id))
    fates = {"dead": {"status": "dead"}, "captive": {"status": "captive", "captor": dogs.id}, "hurt": {}}
    for name, facts in fates.items():
        fighter(game, name, out_in_turn=3, **facts)
    fighter(game, "Mended", out_in_turn=2)
    issue = news.gather(game, turn, news.fights_in(game, turn), [])
    assert (issue.issue, issue.turns_left, issue.earlier_wins) == (3, 9, (2, 1))
    assert issue.fights == (news.Fight("", dogs.id, cats.id, dogs.id, fought=True),)
    assert [(game.named(each.fighter), each.fate) for each in issue.casualties] == [(it, it) for it in fates]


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


@pytest.mark.parametrize(("kind", "called", "idle"), [("stepped", 2, False), ("brisk", 0, True)])
def test_only_a_brisk_phase_with_nothing_to_decide_calls_nobody(game, vex, grub, kind, called, idle):
    game.put(Settings(game.new_id(), pace=kind))
    assert (len(pace.concerned(game, current_turn(game))), turns.is_idle(game)) == (2, False)
    turn = change(game, current_turn(game), phase="action")
    assert (len(pace.concerned(game, turn)), turns.is_idle(game)) == (called, idle)
    change(game, turn, held="action")
    assert not turns.is_idle(game)


def test_a_brisk_assessment_rolls_the_advances_that_are_left_and_takes_each_default(game):
    game.put(Settings(game.new_id(), pace="brisk"))
    vex = fighter(game, xp=61)
    order(game, vex, "stay")
    turns.advance(game, by=None)
    assert (advancement.advances_due(now(game, vex), game.catalogue), list(choices.pending(game, vex))) == (
        0,
        [],
    )
