"""Exact odds, from the same rules that roll. Nothing here needs a campaign."""

from collections import defaultdict
from fractions import Fraction
from itertools import product

from rules.dice import Dice, odds
from rules.dice.exact import odds_by_weight
from rules.underhive import melee, psychic, shooting
from rules.underhive.battle.rivers import liquids
from rules.underhive.wounds import Blow, Guard, Result, strikes

Odds = dict[str, Fraction]


def of_shot(
    bs: int, blow: Blow, guard: Guard, *, shots: int = 1, sustained: int = 0, ducks: tuple[int, ...] = ()
) -> Odds:
    found = odds(_burst, bs, blow, guard, shots, sustained, ducks)
    return {result.name.lower(): found.get(result, Fraction(0)) for result in Result}


def _burst(
    dice: Dice, bs: int, blow: Blow, guard: Guard, shots: int, sustained: int, ducks: tuple[int, ...]
) -> Result:
    return dice.sub(
        shooting.shot, bs, blow, guard, dice.total(sustained, "Shots", sides=3) if sustained else shots, ducks
    )


def of_melee(attacker: melee.Duellist, defender: melee.Duellist) -> Odds:
    """By the hits won, which are below zero when the defender wins."""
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
    found = odds(psychic.focus, leadership, shadow=shadow)
    return {
        ("success" if success else "failure") + "_perils" * perils: found.get(
            psychic.Focus(success, perils), Fraction(0)
        )
        for perils in (False, True)
        for success in (True, False)
    }


def of_river(liquid: str, toughness: int) -> Odds:
    """For one recovery phase in it. The flames on burning sewage are a hit of their own."""
    found = odds(lambda dice: liquids.soak(dice, liquids.LIQUIDS[liquid].hazards, toughness).outcome)
    return {outcome: found.get(outcome, Fraction(0)) for outcome in liquids.OUTCOMES}
