"""Simulated battles: `python -m benchmarks.battles soak|tactics [BATTLES] [FIRST SEED] [FIELD]`."""

import random
import sys
from collections import Counter

from rules.underhive.battle.field.generation import ready_made
from rules.underhive.battle.field.liquids import LIQUIDS
from rules.underhive.battle.scenarios import SCENARIOS
from rules.underhive.battle.setup.staging import Setup
from rules.underhive.battle.simulation.players import planner, rusher
from rules.underhive.battle.simulation.running import simulate


def any_battle(seed, game=None):
    """Play the scenarios in turn, on any field or none, with any river, gangs and players."""
    chance = random.Random(seed)
    scenario = list(SCENARIOS)[seed % len(SCENARIOS)]
    water = chance.choice(["river", "river", "lake", "river" if scenario == "bridge_ambush" else "pond"])
    wet = {
        "river": chance.choice(list(LIQUIDS)),
        "water": water,
        "current": "rolled" if water == "river" else "none",
    }
    field = chance.choice(["random", "random", "random", "", *ready_made()])
    setup = Setup(scenario, field, **(wet if chance.random() < 0.5 else {}))
    players = [chance.choice([planner, rusher, None]) for _ in range(chance.choice([2, 2, 2, 3, 5]))]
    return simulate(
        chance.randint(2, 20 // len(players)), seed, setup, players, mixed=chance.random() < 0.8, game=game
    )


def soak(battles=1000, first=0):
    ends = Counter()
    for seed in range(first, first + battles):
        try:
            ends["won" if any_battle(seed).winner else "drawn"] += 1
        except Exception as error:
            ends["FAILED"] += 1
            print(f"seed {seed}: {error!r}")
    print(dict(ends))


def mirrored(seed, field):
    """Play one field twice, with the same gang on both sides, and autopilot at each end in turn."""
    setup = Setup(field=field, seed=seed)
    for players, own in (((None, rusher), "Red"), ((rusher, None), "Blue")):
        winner = simulate(10, seed, setup, players).winner
        yield "won" if winner == own else "lost" if winner else "drawn"


def tactics(battles=400, first=0, field="random"):
    ends = Counter(end for seed in range(first, first + battles // 2) for end in mirrored(seed, field))
    print(f"{dict(ends)}: autopilot won {ends['won'] / (ends['won'] + ends['lost']):.1%} of decided fights")


if __name__ == "__main__":
    {"soak": soak, "tactics": tactics}[sys.argv[1]](*map(int, sys.argv[2:4]), *sys.argv[4:])
