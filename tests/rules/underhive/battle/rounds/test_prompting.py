"""Who is called to a turn, and when."""

from dataclasses import replace

import pytest

from rules import deadlines
from rules.play import HOUR
from rules.underhive.battle.rounds import prompting
from rules.underhive.battle.rounds.clock import QuietHours
from rules.underhive.battle.rounds.prompting import BattleStalled, QuietHoursEnd, TellGm, TurnReminder
from rules.underhive.battle.state import events
from rules.underhive.battle.turn.fighter_actions import Wait
from tests.rules.underhive.builders import battle, fighter, foe, member, play, told


def due(game):
    return {type(each.alarm).__name__: each.at / HOUR for each in game.all(deadlines.Deadline)}


def ring(game, kind):
    [deadline] = [each for each in game.all(deadlines.Deadline) if isinstance(each.alarm, kind)]
    game.now = deadline.at
    deadlines.fire_deadline(game, deadline)
    return game.events[-1].event


def test_a_call_names_each_fighter_her_player_and_the_deadline(game):
    vex = fighter(game)
    game.now = 5 * HOUR
    fight = battle(game, vex, foe(game), turn=1)
    call = events.TurnCame(
        fight.id, fight.step, ((vex.id, vex.player),), reminder=False, by=53 * HOUR, unpinged=()
    )
    assert (told(game, events.TurnCame), due(game)) == ([call], {"TurnReminder": 41, "TimeUp": 53})
    assert (ring(game, TurnReminder), due(game)) == (replace(call, reminder=True), {"TimeUp": 53})


def test_nobody_is_pinged_again_for_a_turn_that_she_was_told_of(game):
    vex, nix, npc = fighter(game), fighter(game, "Nix"), fighter(game, "Scum", player=None)
    battle(game, vex, nix, npc, foe(game))
    play(game, Wait(vex.id))
    assert [each.unpinged for each in told(game, events.TurnCame)] == [(), (nix.player, prompting.GM)]
    assert prompting.GM == 0


@pytest.mark.parametrize(
    ("hour", "hours", "morning"),
    [(23, 48, {"QuietHoursEnd": 32}), (12, 48, {}), (32, 48, {}), (23, 1, {"QuietHoursEnd": 32})],
)
def test_only_a_call_in_her_quiet_hours_is_held_for_the_morning(game, hour, hours, morning):
    vex = fighter(game)
    game.put(QuietHours(game.new_id(), vex.player, "UTC", 22, 8))
    game.now = hour * HOUR
    battle(game, vex, foe(game), turn_hours=hours)
    assert due(game).items() - {("TurnReminder", due(game)["TurnReminder"])} == morning.items()


def test_the_morning_call_is_for_her_own_fighters_alone(game):
    vex, nix = fighter(game), fighter(game, "Nix", player=member(game).id)
    game.put(QuietHours(game.new_id(), vex.player, "UTC", 22, 8))
    fight = battle(game, vex, nix, foe(game), turn=1)
    assert ring(game, QuietHoursEnd) == events.TurnCame(
        fight.id, fight.step, ((vex.id, vex.player),), reminder=True, by=(48 + 10) * HOUR
    )


def test_in_a_story_the_gm_is_told_of_silent_players_half_a_clock_after_the_reminder(game):
    vex = fighter(game)
    fight = battle(game, vex, fighter(game, "Scum", player=None), foe(game), turn_hours=10)
    assert (ring(game, TurnReminder).by, due(game)) == (None, {"TellGm": 15})
    assert deadlines.next_due(game) is None
    assert ring(game, TellGm) == BattleStalled(fight.id, (vex.id,))


def test_the_gm_is_not_told_that_she_is_silent_herself(game):
    battle(game, fighter(game, player=None), foe(game))
    ring(game, TurnReminder)
    assert due(game) == {}


@pytest.mark.parametrize("turn", [1, None])
def test_an_undo_calls_the_turn_once_more(game, turn):
    battle(game, fighter(game), foe(game), turn=turn)
    for each in list(game.all(deadlines.Deadline)):
        each.resume(game)
    first, again = told(game, events.TurnCame)
    assert again == first


def test_reminders_are_no_deadline(game):
    vex = fighter(game)
    game.put(QuietHours(game.new_id(), vex.player, "UTC", 22, 8))
    battle(game, vex, foe(game))
    assert (len(due(game)), deadlines.next_due(game), BattleStalled.in_chronicle) == (2, None, False)


def test_a_morning_that_comes_with_the_reminder_needs_no_call_of_its_own(game):
    fight = battle(game, vex := fighter(game), foe(game))
    prompting.schedule_reminders(game, fight, 8 * HOUR, [QuietHours(1, vex.player, "UTC", 22, 8)])
    assert "QuietHoursEnd" not in due(game)
