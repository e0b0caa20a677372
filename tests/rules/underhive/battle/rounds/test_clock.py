"""The turn clock, with players who are prompt, asleep, late or gone."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from rules import deadlines
from rules.play import HOUR
from rules.underhive.battle.rounds import clock
from rules.underhive.battle.rounds.clock import QuietHours
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Body
from rules.underhive.battle.turn.fighter_actions import Wait
from tests.rules.underhive.battle.maps import (
    arena,
    at,
    battle_of,
    do,
    loaded,
    pass_until,
    put,
    walk,
)
from tests.rules.underhive.builders import fighter, foe, told, up


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun"])


@pytest.fixture
def grub(game):
    return foe(game, kit=["autogun"])


def fire(game, which=min):
    deadline = which(game.all(deadlines.Deadline), key=lambda each: each.at)
    game.now = deadline.at
    with loaded(game, 3):
        deadlines.fire_deadline(game, deadline)


def time_out(game):
    fire(game, max)


def victims(game):
    return [game.named(each.victim) for each in told(game, events.Struck)]


@pytest.mark.parametrize("turn", [1, None])
def test_a_turn_that_comes_in_quiet_hours_pings_when_they_end(game, vex, grub, turn):
    game.put(QuietHours(game.new_id(), vex.player, "UTC", 22, 8))
    arena(game, {vex: "A1", grub: "A9"}, turn=turn)
    assert told(game, events.TurnCame)[-1].unpinged == (vex.player,)
    fire(game)
    assert (game.now, told(game, events.TurnCame)[-1].unpinged, up(game)) == (8 * HOUR, (), ["Vex"])


def test_a_late_player_is_not_played_for_in_the_next_round(game, vex, grub):
    nix = fighter(game, "Nix")
    arena(game, {vex: "A1", grub: "A20", nix: "F1"}, turn=1)
    put(game, nix, body=Body(marks=("pinned",)))
    time_out(game)
    pass_until(game, vex)
    do(game, Wait(vex.id))
    do(game, Wait(grub.id))
    assert "Nix" in up(game)


def test_a_battle_that_nobody_plays_for_three_rounds_is_a_draw(game, vex, grub):
    arena(game, {vex: "A1", grub: "A20"}, turn=1)
    for _ in range(7):
        time_out(game)
    assert (battle_of(game).over, battle_of(game).winner, battle_of(game).round) == (True, None, 4)


def test_one_player_who_turns_up_keeps_a_battle_going(game, vex, grub):
    arena(game, {vex: "A1", grub: "A20"}, turn=1)
    while battle_of(game).round < 6:
        if up(game)[0] in ("Vex", "Onlooker"):
            time_out(game)
        else:
            do(game, Wait(battle_of(game).up[0]), 3)
    assert not battle_of(game).over


def test_the_clock_reminds_once_and_then_she_acts_cautiously(game, vex, grub):
    arena(game, {vex: "F1", grub: "F14"}, {"H2": "X"}, turn=1)
    fire(game)
    assert (game.now, told(game, events.TurnCame)[-1].reminder, up(game)) == (36 * HOUR, True, ["Vex"])
    fire(game)
    assert (game.now, at(game, vex), victims(game), up(game)) == (48 * HOUR, "H1", ["Grub"], ["Grub"])
    assert told(game, events.Automatic) == [events.Automatic(vex.id, "clock")]


def test_a_silent_player_costs_one_wait_a_round(game, vex, grub):
    arena(game, {vex: "F1", grub: "F14"}, turn=1)
    fire(game)
    fire(game)
    do(game, Wait(grub.id), 2)
    assert up(game) == ["Lookout"]


def test_a_move_does_not_wind_the_clock_back(game, vex, grub):
    arena(game, {vex: "F1", grub: "F14"}, turn=1)
    game.now = HOUR
    do(game, walk(vex, "F2"))
    assert told(game, events.TurnCame)[-1].by == 48 * HOUR


def test_in_a_story_the_clock_only_reminds(game, vex, grub):
    arena(game, {vex: "F1", grub: "F14"})
    fire(game)
    [waiting] = game.all(deadlines.Deadline)
    deadlines.fire_deadline(game, waiting)
    assert game.events[-1].event.tag == "BattleStalled"
    assert (up(game), list(game.all(deadlines.Deadline))) == (["Vex"], [])


@pytest.mark.parametrize(
    ("start", "due", "reminder"),
    [
        ("01 12:00", "03 12:00", "02 21:45"),
        ("01 23:00", "04 10:00", "03 19:15"),
        ("01 09:00", "03 10:00", "02 21:45"),
    ],
)
def test_the_clock_neither_reminds_nor_runs_out_in_quiet_hours(start, due, reminder):
    def tokyo(time):
        return int(
            datetime.fromisoformat(f"2027-03-{time}").replace(tzinfo=ZoneInfo("Asia/Tokyo")).timestamp()
        )

    quiet = [QuietHours(1, 1, "Asia/Tokyo", 22, 8)]
    assert clock.runs_out(tokyo(start), 48, quiet) == tokyo(due)
    assert clock.reminder(tokyo(start), tokyo(due), quiet) == tokyo(reminder)
