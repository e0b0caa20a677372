import pytest

from rules import deadlines
from rules.dice import RandomDice
from rules.errors import Refusal
from rules.play import Play, RecordedEvent
from rules.underhive.battle.combat.declarations import Declared, ReplayMarker
from rules.underhive.battle.rounds import replaying
from rules.underhive.battle.rounds.flow import TimeUp
from rules.underhive.battle.state import events
from rules.underhive.battle.state.orders import Plan, Step
from rules.underhive.battle.turn.fighter_actions import Fight, Fire
from rules.underhive.wounds import Result
from tests.rules.underhive.battle.maps import do, loaded, put
from tests.rules.underhive.builders import battle, fighter, foe, told


@pytest.fixture
def lapsed(game):
    """A battle, and the events in which the clock then had Vex hit Grub on a 3."""
    fight = battle(game, fighter(game, kit=["lasgun"]), foe(game), turn=1)
    fork = Play(game, game.catalogue, deadlines.due(game, fight, TimeUp()), RandomDice(1))
    with loaded(fork, Hit=3, Wound=1):
        TimeUp().fire(fork, fight.id)
    return fight, fork.events


def test_a_shot_that_the_clock_made_is_played_again_on_its_dice(game, lapsed):
    fight, telling = lapsed
    [shot] = replaying.attacks(telling)
    replaying.replay(game, fight, [telling], shot, range=20)
    assert [each.result for each in told(game, events.Struck)] == [Result.MISS]
    assert not game.all(ReplayMarker)


def test_an_attack_whose_cause_is_unknown_is_not_played_again(game, lapsed):
    fight, telling = lapsed
    [shot] = replaying.attacks(telling)
    causeless = [each for each in telling if not isinstance(each.event, events.TimeRanOut)]
    with pytest.raises(Refusal, match="can't be played again"):
        replaying.replay(game, fight, [causeless], shot, range=20)


def test_each_of_a_fighters_attacks_in_an_entry_is_numbered_from_one():
    first, other, second = Fire(1, 2), Fire(2, 1), Fight(1, 2)
    entry = [RecordedEvent(Declared(each)) for each in (first, other, second)]
    assert replaying.attacks(entry) == {(1, 1): first, (2, 1): other, (1, 2): second}


def test_an_attack_that_no_longer_follows_leaves_nothing_behind(game):
    vex, grub = fighter(game, kit=["lasgun"]), foe(game, kit=["lasgun"])
    fight = battle(game, vex, grub, fighter(game, "Nix"), foe(game, "Skiv"))
    put(game, grub, plan=Plan((Step("shoot", target=vex.id),)))
    first = Play(game, game.catalogue, 0, game.dice)
    do(first, Fire(vex.id, grub.id, 30), Hit=1)
    with loaded(game, Hit=4, Wound=1):
        replaying.replay(game, fight, [first.events, []], (vex.id, 1), range=5)
    assert (told(game, events.Marked)[0], list(game.all(ReplayMarker))) == (
        events.Marked(grub.id, "pinned"),
        [],
    )
