"""The turn clock with players who are asleep, late or gone."""

import pytest

from rules import deadlines
from rules.play import HOUR
from rules.underhive.battle import events
from rules.underhive.battle.deeds import Wait
from rules.underhive.battle.pace.clock import QuietHours
from rules.underhive.battle.records import Body
from tests.rules.underhive.battle.maps import arena, battle_of, do, loaded, pass_until, put
from tests.rules.underhive.builders import fighter, foe, told, up


@pytest.fixture
def vex(game):
    return fighter(game)


@pytest.fixture
def grub(game):
    return foe(game)


def ring(game, which=min):
    deadline = which(game.all(deadlines.Deadline), key=lambda each: each.at)
    game.now = deadline.at
    with loaded(game, 3):
        deadlines.ring(game, deadline)


def time_out(game):
    ring(game, max)


@pytest.mark.parametrize("turn", [1, None])
def test_a_turn_that_comes_in_quiet_hours_pings_when_they_end(game, vex, grub, turn):
    game.put(QuietHours(game.new_id(), vex.player, "UTC", 22, 8))
    arena(game, {vex: "A1", grub: "A9"}, turn=turn)
    assert told(game, events.TurnCame)[-1].hushed == (vex.player,)
    ring(game)
    assert (game.now, told(game, events.TurnCame)[-1].hushed, up(game)) == (8 * HOUR, (), ["Vex"])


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
