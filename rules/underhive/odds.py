"""Exact odds, from the same rules that roll. Nothing here needs a campaign."""

from collections import defaultdict
from fractions import Fraction
from itertools import product

from rules.dice import Dice, odds
from rules.dice.exact import odds_by_weight
from rules.underhive import melee, psychic, shooting
from rules.underhive.battle.field import liquids, shapes
from rules.underhive.wounds import Blow, Guard, Result, strikes

Odds = dict[str, Fraction]


def of_shot(
    bs: int,
    blow: Blow,
    guard: Guard,
    *,
    shots: int = 1,
    sustained: int = 0,
    ducks: tuple[int, ...] = (),
    then: tuple[shooting.Volley, ...] = (),
) -> Odds:
    """Return the odds of each result. `then` is what else is fired at the target, like a second pistol."""
    found = odds(_burst, shooting.Volley(bs, blow, shots, ducks), guard, sustained, then)
    return {result.name.lower(): found.get(result, Fraction(0)) for result in Result}


def _burst(
    dice: Dice, first: shooting.Volley, guard: Guard, sustained: int, then: tuple[shooting.Volley, ...]
) -> Result:
    if sustained:
        first = first._replace(shots=dice.total(sustained, "Shots", sides=3))
    return dice.sub(shooting.shoot, (first, *then), guard)


def of_stray_blast(radius: float, fired: float, *, thrown: bool) -> Fraction:
    """Return the chance that a blast which misses still hits its target, on open ground."""

    def catches(dice: Dice) -> bool:
        zone = shapes.by_rim(shooting.scatter(dice, fired, thrown=thrown) - radius)
        return zone == "inside" or (zone == "edge" and dice.at_least(4, "Edge"))

    return odds(catches).get(True, Fraction(0))


def of_melee(attacker: melee.Duellist, defender: melee.Duellist) -> Odds:
    """Return the odds of each number of hits won, which is negative when the defender wins."""
    attack = odds_by_weight(lambda dice: melee.swing(dice, "", attacker, defender))
    defence = odds_by_weight(lambda dice: melee.swing(dice, "", defender, attacker))
    leads: defaultdict[int, int] = defaultdict(int)
    for (mine, ways), (theirs, their_ways) in product(attack.items(), defence.items()):
        leads[mine - theirs] += ways * their_ways
    won: defaultdict[int, int] = defaultdict(int)
    for lead, ways in sorted(leads.items()):
        won[melee.hits_won(lead, attacker, defender)] += ways
    whole = sum(won.values())
    return {str(hits): Fraction(ways, whole) for hits, ways in won.items()}


def of_wounds(blows: tuple[Blow, ...], guard: Guard) -> dict[Result, Fraction]:
    return odds(lambda dice: dice.sub(strikes, blows, guard).result)


def of_power(leadership: int, *, shadow: bool = False) -> Odds:
    found = odds(psychic.roll_power, leadership, shadow=shadow)
    names = {(True, False): "success", (False, False): "failure"}
    names |= {(True, True): "success_perils", (False, True): "failure_perils"}
    return {name: found.get(psychic.PowerTest(*test), Fraction(0)) for test, name in names.items()}


def of_river(liquid: str, toughness: int) -> Odds:
    """Return the odds for one recovery phase in a liquid, leaving out the hit from any flames."""
    found = odds(lambda dice: liquids.soak(dice, liquids.LIQUIDS[liquid].hazards, toughness).outcome)
    return {outcome: found.get(outcome, Fraction(0)) for outcome in liquids.OUTCOMES}
