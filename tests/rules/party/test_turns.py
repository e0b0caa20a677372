"""Whose turn it is, and turns that run out, as docs/parties.md has them."""

import pytest

from rules import deadlines
from rules.errors import Refusal, StaleButton
from rules.party import sheets, turns
from rules.party.encounters import BySides, EncounterPaused, SheetsMoved, TurnCame
from rules.party.sheets import SheetAmended
from rules.play import DAY
from tests.rules.party.cast import fight, person, prompt, up, wait_out
from tests.support.games import told


class Narrated(BySides):
    """Says when each turn ends and each round closes. The Ogre's turns need no player."""

    def begin(self, game, sheet):
        if game.named(sheet) == "Ogre":
            self.end(game, sheet)
        return game.named(sheet) != "Ogre"

    def end(self, game, sheet):
        game.emit(SheetAmended(sheet, game.named(sheet)))

    def close_round(self, game, members):
        game.emit(SheetAmended(0, "round"))


def test_a_side_acts_in_any_order_and_then_the_other(game, kira, bix, ogre):
    begun = fight(game, [kira, bix], [ogre])
    both = (kira.id, 101), (bix.id, 102)
    assert prompt(game) == TurnCame(begun.id, begun.step, 1, 0, both, DAY, fresh=True)
    turns.pass_turns(game, [bix], words="Not me.")
    assert (game.events[-2].event, game.events[-2].words) == (SheetsMoved((bix.id,), "passed"), "Not me.")
    turns.pass_turns(game, [kira])
    assert (up(game), prompt(game).round) == (["Ogre"], 1)
    turns.pass_turns(game, [ogre])
    assert (up(game), prompt(game).round, prompt(game).segment) == (["Kira", "Bix"], 2, 0)


def test_those_still_to_act_keep_their_buttons_and_their_deadline(game, kira, bix, ogre):
    begun = fight(game, [kira, bix], [ogre])
    game.now = 500
    turns.pass_turns(game, [bix], begun.step)
    assert prompt(game) == TurnCame(begun.id, begun.step, 1, 0, ((kira.id, 101),), DAY, fresh=False)
    turns.pass_turns(game, [kira], begun.step)
    assert (prompt(game).by, prompt(game).fresh) == (500 + DAY, True)


def test_something_that_takes_no_turn_is_set_in_the_fight_and_pings_nobody(game, kira, bix, ogre):
    begun = fight(game, [kira], [ogre])
    with turns.involving(game, bix, ogre):
        game.emit(SheetAmended(ogre.id, "roars"))
    assert (game.events[-1].scene, len(told(game, TurnCame))) == (begun.scene, 1)


def test_acting_out_of_turn_is_refused_with_who_is_up(game, kira, bix, ogre):
    fight(game, [kira, bix], [ogre])
    with pytest.raises(Refusal, match=r"not Ogre's turn\. The fight is waiting for Kira, Bix\."):
        turns.require_turn(game, ogre)


def test_a_button_counts_once_and_only_in_the_turn_it_was_drawn_for(game, kira, bix, ogre):
    step = fight(game, [kira, bix], [ogre]).step
    turns.pass_turns(game, [kira], step)
    for actors in ([kira], [], [person(game, "Bystander")]):
        with pytest.raises(StaleButton):
            turns.pass_turns(game, actors, step)
    for each in (bix, ogre):
        turns.pass_turns(game, [each])
    with pytest.raises(StaleButton):
        turns.pass_turns(game, [kira], step)


def test_outside_a_fight_anyone_may_act_and_nobody_can_pass(game, kira):
    with turns.acting(game, kira):
        game.emit(SheetAmended(kira.id, "waves"))
    assert game.events[-1].scene is None
    with pytest.raises(Refusal, match="not in a fight"):
        turns.pass_turns(game, [kira])


def test_the_order_moves_on_when_whoever_is_up_goes_down(game, kira, bix, ogre):
    fight(game, [kira, bix], [ogre])
    turns.pass_turns(game, [kira])
    with turns.involving(game, bix):
        sheets.change(game, bix, down=True)
    assert up(game) == ["Ogre"]


@pytest.mark.parametrize(
    "give_up", [lambda game, kira: turns.pass_turns(game, [kira]), lambda game, _: wait_out(game)]
)
def test_a_turn_that_needs_no_player_is_played_out_and_the_round_closes(game, kira, ogre, give_up):
    fight(game, [kira], [ogre], order=Narrated())
    give_up(game, kira)
    assert [each.fact for each in told(game, SheetAmended)[1:]] == ["Kira", "Ogre", "round"]
    assert (up(game), prompt(game).round) == (["Kira"], 2)


def test_a_turn_passes_at_its_deadline(game, kira, bix, ogre):
    fight(game, [kira, bix], [ogre])
    turns.pass_turns(game, [kira])
    wait_out(game)
    assert told(game, SheetsMoved)[-1] == SheetsMoved((bix.id,), "lapsed")
    assert (up(game), prompt(game).by) == (["Ogre"], 2 * DAY)


@pytest.mark.parametrize("someone_acted", [False, True])
def test_after_four_missed_turns_in_a_row_the_clock_stops(game, kira, ogre, someone_acted):
    fight(game, [kira], [ogre])
    if someone_acted:
        wait_out(game)
        turns.pass_turns(game, [ogre])
    for _ in range(4):
        wait_out(game)
    assert not told(game, EncounterPaused)
    wait_out(game)
    assert (game.events[-1].event, list(game.all(deadlines.Deadline))) == (EncounterPaused(), [])


def test_a_stopped_clock_starts_again_when_somebody_acts(game, kira, bix, ogre):
    fight(game, [kira, bix], [ogre])
    for _ in range(5):
        wait_out(game)
    turns.pass_turns(game, [kira])
    assert (up(game), prompt(game).by, prompt(game).fresh) == (["Bix"], 6 * DAY, True)


def test_a_turn_that_an_undo_brings_back_is_announced_again(game, kira, ogre):
    fight(game, [kira], [ogre])
    [deadline] = game.all(deadlines.Deadline)
    deadline.resume(game)
    first, again = told(game, TurnCame)
    assert again == first


def test_a_list_of_more_than_twelve_names_is_cut_short():
    names = list("ABCDEFGHIJKLM")
    assert turns.short_list(names[:12]) == names[:12]
    assert turns.short_list(names) == [*names[:10], "3 more"]
