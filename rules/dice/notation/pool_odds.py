"""Exact odds for one pool.

Most pools treat each die alike, then keep a run of the highest or lowest, then score what is left.
For those, the modifiers that roll are run once over every face, and algebra does the rest.
Any other pool is rolled once for each way that it can fall.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile
from math import comb
from operator import itemgetter
from typing import Any

from rules.dice.exact import OverBudget, odds_by_weight, ways_to_total
from rules.dice.interface import D66, Dice
from rules.dice.notation.evaluation import evaluate
from rules.dice.notation.modifiers import COMPARISONS, TOO_MANY_REROLLS, DiceSource, Die, settle
from rules.dice.notation.tree import FATE, Modifier, Number, Pool, counts_successes
from rules.dice.notation.weights import Budget, Weights, mapped, repeat, slot_width, unpack
from rules.errors import Refusal

_WEIGHT = itemgetter(1)


def _no_draw(count: int, sides: int) -> Sequence[int]:
    raise AssertionError("Only modifiers that throw nothing may use this cup.")


def settle_values(values: Iterable[Number], modifiers: Sequence[Modifier]) -> tuple[Number, list[Die]]:
    """Apply modifiers that throw no more dice."""
    dice = list(map(Die, values))
    return settle(dice, modifiers, DiceSource(_no_draw)), dice


def pool_weights(pool: Pool, budget: Budget) -> Weights:
    if not pool.count:
        return {0: 1}
    if not pool.modifiers and pool.sides not in (66, FATE):
        budget.spend(pool.count * pool.sides * (1 + slot_width(pool.sides, pool.count) / 200))
        return dict(enumerate(ways_to_total(pool.count, pool.sides), pool.count))
    every_face = pool.faces
    budget.spend(3 * len(every_face) * (1 + sum([len(selectors) for _, selectors in pool.modifiers])))
    shaping = list(takewhile(_shapes_each_die, pool.modifiers))
    rest = pool.modifiers[len(shaping) :]
    ranking = list(takewhile(_keeps_a_run, rest))
    exploding = rest[0] if rest and rest[0].action == "explode once" and not _by_rank(rest[0]) else None
    scoring = rest[1:] if exploding else rest[len(ranking) :]
    if not all(map(_scores_each_die, scoring)):
        return _enumerate(pool, budget)
    die: Weights = dict.fromkeys(every_face, 1)
    for modifier in shaping:
        die = _shape(die, modifier, every_face)
    if exploding:
        return repeat(_score_with_explosion(die, exploding, scoring, every_face, budget), pool.count, budget)
    if ranking:
        return _ranked(die, pool.count, ranking, scoring, budget)
    return repeat(mapped(die, _scores(die, scoring).__getitem__) if scoring else die, pool.count, budget)


def _ranked(
    die: Weights, count: int, ranking: list[Modifier], scoring: tuple[Modifier, ...], budget: Budget
) -> Weights:
    """Return the weights of a pool that keeps a run of its dice. The lowest die has rank 0."""
    ranks = range(count)
    for action, ((test, number),) in ranking:
        cut = max(0, len(ranks) - number) if test == "h" else number
        ranks = ranks[cut:] if (test == "h") == (action == "keep") else ranks[:cut]
    if not ranks:
        return {0: 1}
    # Start from the end that the kept dice are nearer to.
    from_top = count - ranks.start < ranks.stop
    first, stop = (count - ranks.stop, count - ranks.start) if from_top else (ranks.start, ranks.stop)
    faces: list[Any] = sorted(die.items(), reverse=from_top)
    if scoring:
        scores = _scores(die, scoring)
        faces = [(scores[value], weight) for value, weight in faces]
    return (
        _first_rank(faces, count, budget) if stop == 1 else _sum_of_ranks(faces, count, first, stop, budget)
    )


def _by_rank(modifier: Modifier) -> bool:
    return not dict(modifier.selectors).keys() <= COMPARISONS.keys()


def _shapes_each_die(modifier: Modifier) -> bool:
    return modifier.action in ("reroll", "reroll once", "minimum", "maximum") and not _by_rank(modifier)


def _keeps_a_run(modifier: Modifier) -> bool:
    action, selectors = modifier
    return action in ("keep", "drop") and len(selectors) == 1 and selectors[0].test not in COMPARISONS


def _scores_each_die(modifier: Modifier) -> bool:
    return modifier.action in ("keep", "drop", "minimum", "maximum", "count", "subtract") and not _by_rank(
        modifier
    )


def _scores(values: Iterable[Number], modifiers: tuple[Modifier, ...]) -> dict[Number, int]:
    """Return what a die of each value adds to the total."""
    dice = settle_values(values, modifiers)[1]
    if counts_successes(modifiers):
        return {die.face: die.success - die.failure for die in dice}
    return {die.face: int(die.value) if die.kept else 0 for die in dice}


def _chosen(values: Iterable[Number], modifier: Modifier) -> set[Number]:
    return {it for it in values for test, number in modifier.selectors if COMPARISONS[test](it, number)}


def _shape(die: Weights, modifier: Modifier, faces: Sequence[int]) -> Weights:
    """Return the weights of one die after a reroll, a minimum or a maximum."""
    if modifier.action in ("minimum", "maximum"):
        return mapped(die, _scores(die, (modifier,)).__getitem__)
    chosen = _chosen({*die, *faces}, modifier)
    if not (rerolled := sum([die.get(value, 0) for value in chosen])):
        return die
    # Rerolling until a face stands makes all the faces that stand equally likely.
    landings = faces if modifier.action == "reroll once" else [face for face in faces if face not in chosen]
    if not landings:
        raise Refusal(TOO_MANY_REROLLS)
    shaped = {value: weight * len(landings) for value, weight in die.items() if value not in chosen}
    for face in landings:
        shaped[face] = shaped.get(face, 0) + rerolled
    return shaped


def _score_with_explosion(
    die: Weights, exploding: Modifier, scoring: tuple[Modifier, ...], faces: Sequence[int], budget: Budget
) -> Weights:
    """Return the weights of what one die scores, with the one more that it may add."""
    scores = _scores({*die, *faces}, scoring)
    extra = mapped(dict.fromkeys(faces, 1), scores.__getitem__)
    chosen = _chosen(die, exploding)
    budget.spend(len(chosen) * len(extra))
    weights: Counter[Number] = Counter()
    for value, weight in die.items():
        for added, share in extra.items() if value in chosen else [(0, len(faces))]:
            weights[scores[value] + added] += weight * share
    return weights


def _first_rank(faces: list[tuple[int, int]], count: int, budget: Budget) -> Weights:
    """Score the one die that ranks first: no die has an earlier face, and not all have a later one."""
    later = sum(map(_WEIGHT, faces))
    budget.spend(len(faces) * (1 + slot_width(later, count) / 50))
    weights: dict[Number, int] = {}
    ways = later**count
    for score, weight in faces:
        later -= weight
        rest = later**count
        weights[score] = weights.get(score, 0) + ways - rest
        ways = rest
    return weights


def _sum_of_ranks(faces: list[tuple[int, int]], count: int, first: int, stop: int, budget: Budget) -> Weights:
    """Sum the dice from rank `first` up to `stop`, given each face's score and weight in rank order.

    Faces are dealt out in turn. `dealt[n]` holds the packed totals with n dice given a face so far.
    """
    later = sum(map(_WEIGHT, faces))
    width = slot_width(later, count)
    lowest, highest = min(faces)[0], max(faces)[0]
    slots = (highest - lowest) * (stop - first) + 1
    step = 1 + width / 50 + slots * width * (1 + width / 16) / 2000
    budget.spend(slots + len(faces) * stop * (stop + 3) / 2 * step)
    dealt, finished = [1] + [0] * (stop - 1), 0
    # For so many dice dealt: those left, the first rank to count, and the numbers more that would not finish.
    stages = [(done, count - done, max(done, first), range(1, stop - done)) for done in reversed(range(stop))]
    for score, weight in faces:
        shift = (score - lowest) * width * 8
        later -= weight
        for done, left, start, short in stages:
            if not (totals := dealt[done]):
                continue
            # All the ways for the dice left, less those that fall short of the last rank kept.
            enough = (weight + later) ** left - later**left
            for more in short:
                ways = comb(left, more) * weight**more
                enough -= ways * later ** (left - more)
                dealt[done + more] += totals * ways << shift * max(0, done + more - start)
            finished += totals * enough << shift * (stop - start)
    return unpack(finished, lowest * (stop - first), width)


class _EveryOutcome(DiceSource):
    """A dice source for exact odds, which charges the budget for each new size of throw."""

    def __init__(self, dice: Dice, budget: Budget, paid: set[int]) -> None:
        def draw(count: int, sides: int) -> Sequence[int]:
            if count not in paid:
                paid.add(count)
                budget.spend(comb(count + sides - 1, count), 3 + count * min(count, sides) / 20)
            return dice.pool(count, "", sides=sides)

        super().__init__(draw)

    def d66(self, count: int) -> Sequence[int]:
        return [D66[face - 1] for face in self.draw(count, len(D66))]


def _enumerate(pool: Pool, budget: Budget) -> Weights:
    if any(action in ("explode", "compound", "reroll") for action, _ in pool.modifiers):
        raise OverBudget  # There may be no last branch.
    paid: set[int] = set()

    def total(dice: Dice) -> Number:
        cup = _EveryOutcome(dice, budget, paid)
        result = evaluate(pool, cup, [])
        budget.spend(5 + cup.effort())
        return result

    return odds_by_weight(total)
