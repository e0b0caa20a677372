import pytest

from rules.dice import RandomDice
from rules.errors import Refusal
from rules.underhive.battle.field import squares
from rules.underhive.battle.setup import starting
from rules.underhive.battle.setup.staging import Setup
from rules.underhive.battle.state import events
from rules.underhive.battle.turn.fighter_actions import Flee, Use
from tests.rules.underhive.battle.maps import (
    battle_of,
    do,
    next_round,
    pass_until,
    put,
    rolls,
    walk,
)
from tests.rules.underhive.battle.scenarios.staged import begin, beside, credits
from tests.rules.underhive.builders import body, fighter, foe, now, told


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun"])


@pytest.fixture
def grub(game):
    return foe(game)


def test_a_hit_and_run_is_made_by_six_and_won_by_wrecking_the_still(game, vex, grub):
    game.dice = RandomDice(1)
    party = [vex, *(fighter(game, f"Raider {n}") for n in range(7))]
    starting.start(game, [*party, grub], setup=Setup("hit_and_run", "slag_market"))
    assert sum(now(game, each).battle is not None for each in party) == 6
    pass_until(game, vex)
    beside(game, vex, "still")
    do(game, Use(vex.id), 5)
    assert (battle_of(game).winner, credits(game, vex)) == (vex.gang, 50)


@pytest.mark.parametrize(("square", "won"), [("M1", True), ("M9", False)])
def test_loot_leaves_the_field_only_by_its_carriers_own_edge(game, vex, grub, square, won):
    begin(game, [vex, grub, fighter(game, "Skiv")], "hit_and_run")
    beside(game, vex, "loot")
    next_round(game)
    put(game, vex, at=squares.parse(square))
    do(game, Flee(vex.id), 1)
    assert (battle_of(game).winner == vex.gang) == won


def test_defenders_win_by_holding_out(game, vex, grub):
    begin(game, [vex, grub], "raid")
    while not battle_of(game).over:
        next_round(game, 1)
    assert (battle_of(game).round, battle_of(game).winner) == (10, grub.gang)


def test_in_a_raid_only_sentries_act_until_one_sees_an_intruder(game, vex):
    sleeper, grub = foe(game, "Sleeper"), foe(game)
    begin(game, [vex, sleeper, grub], "raid", Sentries=1)
    assert body(game, sleeper).marks == ("off_guard",)
    put(game, vex, at=squares.parse("A4"))
    put(game, grub, at=squares.parse("A14"))
    do(game, walk(vex, "A5"))
    assert (told(game, events.AlarmRaised)[-1].how, body(game, sleeper).marks) == ("seen", ())


def test_a_rescue_needs_a_captive(game, vex, grub):
    with pytest.raises(Refusal, match="needs a captive"):
        begin(game, [vex, grub], "rescue")


@pytest.mark.parametrize("field", ["slag_market", ""])
def test_a_captive_who_is_freed_and_gets_away_wins_the_rescue(game, vex, grub, field):
    captive = fighter(game, "Nix", status="captive", captor=grub.gang)
    begin(game, [grub, vex], "rescue", field)
    if field:
        beside(game, vex, "captive")
    do(game, Use(vex.id), 1)
    pass_until(game, captive, 1)
    if field:
        put(game, captive, at=squares.parse("A1"))
    do(game, Flee(captive.id), 1)
    assert (battle_of(game).winner, now(game, captive).status) == (vex.gang, "active")
    assert "scenario +5" in rolls(game, "Survived")[0].why
