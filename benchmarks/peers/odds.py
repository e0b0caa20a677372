"""Time exact melee odds against icepool, with cold caches."""

import icepool

from benchmarks.peers.dice import cache_clearer, die, race
from rules.underhive.melee import Duellist
from rules.underhive.odds import Odds, of_melee

FIGHTS = {
    "1 die v 1": (Duellist(1, 3, 3), Duellist(1, 3, 3)),
    "2 dice v 1, charging": (Duellist(2, 4, 4, bonus=1), Duellist(1, 3, 3)),
    "3 dice v 2": (Duellist(3, 4, 3), Duellist(2, 5, 4)),
    "4 dice v 4": (Duellist(4, 6, 5), Duellist(4, 5, 6)),
    "5 dice v 3": (Duellist(5, 5, 4, bonus=2), Duellist(3, 6, 6)),
    "7 dice v 5, Frenzied": (Duellist(7, 6, 6, bonus=1), Duellist(5, 6, 4)),
    "9 dice v 9": (Duellist(9, 6, 6), Duellist(9, 6, 6)),
}


class Swing(icepool.MultisetEvaluator):
    """The best die, plus each further 6, less each 1. The state is the best die and the rest."""

    def initial_state(self, order, outcomes, *sizes):
        if order != icepool.Order.Descending:
            raise icepool.UnsupportedOrder
        return 0, 0

    def next_state(self, state, order, face, count):
        best, rest = state
        if not count:
            return state
        return best or face, rest + (count - 1) * (face == 6) - count * (face == 1)

    def final_outcome(self, final_state, order, outcomes, *sizes):
        return sum(final_state)


def by_evaluator(counts: list[int]) -> list[icepool.Die]:
    swing, d6 = Swing(), die(6)
    return [swing(d6.pool(count)) for count in counts]


def by_expanding(counts: list[int]) -> list[icepool.Die]:
    def swing(faces: tuple[int, ...]) -> int:
        return faces[-1] + faces[:-1].count(6) - faces.count(1)

    return [die(6).pool(count).expand().map(swing, star=False) for count in counts]


def time_melee(attacker: Duellist, defender: Duellist) -> tuple[float, float]:
    """icepool is timed both ways that its manual offers, and the quicker one counts."""
    edge = attacker.ws + attacker.bonus - defender.ws - defender.bonus
    tie = (attacker.initiative > defender.initiative) - (attacker.initiative < defender.initiative)
    times = []
    for swings in (by_evaluator, by_expanding):

        def theirs(swings=swings) -> Odds:
            attack, defence = swings([attacker.dice, defender.dice])
            hits = (attack - defence).map(lambda margin: margin + edge or tie)
            return dict(zip(map(str, hits.outcomes()), hits.probabilities(), strict=True))

        assert of_melee(attacker, defender) == theirs()
        times.append(race(lambda: of_melee(attacker, defender), theirs, 1, cache_clearer()))
    return min(times, key=lambda pair: pair[1])


def measure() -> list[tuple[str, float, float]]:
    """Return each case's name, our seconds and the peer's seconds."""
    return [(f"melee, {name}", *time_melee(*fighters)) for name, fighters in FIGHTS.items()]
