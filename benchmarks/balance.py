"""How open a season is: `python -m benchmarks.balance --first-seed 9000 --seasons 100`."""

import argparse
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from rules.underhive.sector import grid, hexes, simulation
from rules.underhive.sector.cards.records import objectives_won

GANGS, TURNS = 5, 12


class Season(NamedTuple):
    leader_held_on: bool
    # The winner's station, counted from the west, and in the order of choosing.
    station: int
    pick: int
    temperament: str
    turns_with_events: int
    objectives: int
    first_confrontation: int
    fewest_confrontations: int


def play(seed: int, absent: float, *, tabletop: bool) -> Season:
    chronicle, bases = simulation.Chronicle(), dict[str | None, str]()
    for game in simulation.play(simulation.founded(GANGS, seed), TURNS, absent, seed, at_a_table=tabletop):
        chronicle.note(game)
        bases = bases or {game.named(it.gang): it.base for it in game.all(hexes.GangMapState) if not it.force}
    fights = Counter(each[side] for each in chronicle.confrontations for side in ("attacker", "defender"))
    return Season(
        chronicle.leaders[TURNS // 2 - 1] == chronicle.winner,
        sorted(bases.values(), key=grid.place).index(bases[chronicle.winner]) + 1,
        list(bases).index(chronicle.winner) + 1,
        str(chronicle.standings[0]["temperament"]),
        len({each["turn"] for each in chronicle.events}),
        objectives_won(game).total(),
        min((int(str(each["turn"])) for each in chronicle.confrontations), default=TURNS + 1),
        min(fights[gang] for gang in bases),
    )


def shares(values: Iterable[object]) -> str:
    counted = Counter(map(str, values))
    return ", ".join(f"{name}: {count / counted.total():.0%}" for name, count in sorted(counted.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=9000)
    parser.add_argument("--seasons", type=int, default=100)
    parser.add_argument("--absent", type=float, default=0)
    parser.add_argument("--tabletop", action="store_true", help="make up the results of battles")
    given = parser.parse_args()
    seeds = range(given.first_seed, given.first_seed + given.seasons)
    seasons = [play(seed, given.absent, tabletop=given.tabletop) for seed in seeds]
    count = len(seasons)
    print(f"The half-time leader wins: {sum(each.leader_held_on for each in seasons) / count:.0%}")
    print(f"Wins by station, from the west: {shares(each.station for each in seasons)}")
    print(f"Wins by order of choosing a station: {shares(each.pick for each in seasons)}")
    print(f"Wins by temperament: {shares(each.temperament for each in seasons)}")
    print(f"Turns with an event: {sum(each.turns_with_events for each in seasons) / count / TURNS:.0%}")
    print(f"Objectives won in a season: {sum(each.objectives for each in seasons) / count:.1f}")
    print(f"A confrontation by turn 3: {sum(each.first_confrontation <= 3 for each in seasons) / count:.0%}")
    print(f"Four or more for every gang: {sum(it.fewest_confrontations >= 4 for it in seasons) / count:.0%}")


if __name__ == "__main__":
    main()
