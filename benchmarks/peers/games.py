"""Time the four small games' odds against icepool, with cold caches."""

from functools import partial

import icepool

from benchmarks.peers.dice import cache_clearer, die, race
from rules.arkbound import shots
from rules.hellspace import challenges
from rules.herohammer import rolls
from rules.warphammer import damage


def hero(ocv: int, dcv: int) -> icepool.Die:
    target = min(17, max(3, 11 + ocv - dcv))
    return (3 @ die(6) <= target).if_else("hit", "miss")


def warphammer(blow: damage.Blow) -> icepool.Die:
    def result(face: int) -> icepool.Die | str:
        taken = face - blow.armour
        if taken <= blow.hp:
            return "hurt" if taken > 0 else "unharmed"
        war = blow.war + blow.hp - taken
        return (die(20) <= war).if_else("wounded", "critical") if war > 0 else "dead"

    return die(blow.die).map(result)


def hellspace(count: int) -> icepool.Die:
    return (
        die(6).highest(count).map(lambda face: "success" if face == 6 else "mess" if face > 3 else "crisis")
    )


def arkbound(shot: shots.Shot) -> icepool.Die:
    def result(face: int) -> str:
        taken = face + shot.damage_bonus - shot.armour
        return (
            "killed"
            if taken >= 2 * shot.toughness
            else "incapacitated"
            if taken >= shot.toughness
            else "wounded"
        )

    two, harm = 2 @ die(6), die(6).map(result)
    if shot.cover_guile is not None:
        harm = (two >= 10 - shot.cover_guile).if_else("miss", harm)
    return (two >= 10 - shot.precision).if_else(harm, "miss")


CASES = {
    "hero, OCV 5 v DCV 4": (rolls.odds_of, hero, 5, 4),
    "warphammer, d6": (damage.odds_of, warphammer, damage.Blow(6, 1, 3, 10)),
    "warphammer, d12 at no HP": (damage.odds_of, warphammer, damage.Blow(12, 0, 0, 18)),
    "hellspace, 2 dice": (challenges.odds_of, hellspace, 2),
    "hellspace, 18 dice": (challenges.odds_of, hellspace, 18),
    "arkbound, in the open": (shots.odds_of, arkbound, shots.Shot(2, 2.5)),
    "arkbound, armour and cover": (shots.odds_of, arkbound, shots.Shot(3, 3, 2, 1, 3)),
}


def time_odds(ours, model, *given) -> tuple[float, float]:
    def theirs() -> dict:
        found = model(*given)
        return dict(zip(found.outcomes(), found.probabilities(), strict=True))

    assert {name: chance for name, chance in ours(*given).items() if chance} == theirs()
    return race(partial(ours, *given), theirs, 1, cache_clearer())


def measure() -> list[tuple[str, float, float]]:
    """Return each case's name, our seconds and the peer's seconds."""
    return [(name, *time_odds(*case)) for name, case in CASES.items()]
