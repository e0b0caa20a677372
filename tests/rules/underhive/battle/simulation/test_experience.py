"""No simulated battle pays XP for a foe who was Down. Set XP_BATTLES=200 and use -s for a larger sample."""

import os

from rules.dice import RandomDice
from rules.play import Play
from rules.state import State
from rules.underhive.advancement import XpGained
from rules.underhive.battle.setup.staging import Setup
from rules.underhive.battle.simulation.players import planner, rusher
from rules.underhive.battle.simulation.running import simulate
from rules.underhive.battle.state import events
from rules.underhive.catalogue import standard
from rules.underhive.wounds import Result
from tests.rules.underhive.builders import told

BATTLES = int(os.environ.get("XP_BATTLES", "4"))


def pay_for_hits_on_the_fallen(game):
    """Follow who is Down from the events alone, and list the XP of each attack on one of them."""
    down, paid = set(), []
    for event in (each.event for each in game.events):
        match event:
            case events.Struck() | events.Fought():
                victim = event.victim if isinstance(event, events.Struck) else event.loser
                if victim in down:
                    paid.append(event.xp)
                if event.result >= Result.DOWN:
                    down.add(victim)
            case events.OldInjuryTested(how="down"):
                down.add(event.fighter)
            case events.Recovered(result=Result.FLESH_WOUND) | events.Healed(got_up=True):
                down.discard(event.fighter)
    return paid


def test_no_xp_is_paid_for_a_foe_who_was_down():
    paid, most = [], []
    for seed in range(BATTLES):
        game = Play(State(), standard(), 0, RandomDice(seed), RandomDice(~seed))
        setup = Setup("gang_fight", "slag_market") if seed % 2 else Setup()
        simulate(8, seed, setup, (planner, rusher), mixed=seed % 4 > 1, game=game)
        paid += pay_for_hits_on_the_fallen(game)
        most.append(max((each.amount for each in told(game, XpGained)), default=0))
    print(f"{len(paid)} attacks on the fallen. Each battle's top earner: {sorted(most)}")
    assert set(paid) == {0}
