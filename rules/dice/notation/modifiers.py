"""What each modifier does to a pool. They act from left to right, on the dice still kept."""

import operator
from collections.abc import Callable, Sequence

from rules.dice.notation import limits
from rules.dice.notation.tree import Modifier, Number, Selector
from rules.errors import Refusal

Draw = Callable[[int, int], Sequence[int]]

COMPARISONS: dict[str, Callable[[Number, Number], bool]] = {
    "=": operator.eq,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
TOO_MANY_REROLLS = (
    f"Rerolls and explosions took that roll past the limit of {limits.DICE:,} dice. "
    "Let more faces stand, as in 4d6rr1."
)
_VALUE: Callable[["Die"], Number] = operator.attrgetter("value")


class Cup:
    """The dice of one roll. `looks` counts each time that a selector examines one."""

    __slots__ = ("draw", "looks", "thrown")

    def __init__(self, draw: Draw) -> None:
        self.draw = draw
        self.thrown = self.looks = 0

    def throw(self, count: int, sides: int) -> Sequence[int]:
        self.thrown += count
        if self.thrown > limits.DICE:
            raise Refusal(TOO_MANY_REROLLS)
        if sides != 66:
            return self.draw(count, sides)
        return self.d66(count)

    def effort(self) -> float:
        """Estimate the work done so far, in the steps of the odds' budget."""
        return (self.thrown + self.looks) / 4

    def d66(self, count: int) -> Sequence[int]:
        faces = self.draw(2 * count, 6)
        return [10 * tens + units for tens, units in zip(faces[::2], faces[1::2], strict=True)]


class Die:
    """`value` is what `face` counts as, after any minimum or maximum."""

    rerolled: tuple[Number, ...] = ()
    kept = True
    exploded = False
    success = False

    def __init__(self, face: Number) -> None:
        self.face = self.value = face


def settle(dice: list[Die], modifiers: Sequence[Modifier], cup: Cup, sides: int = 0) -> Number:
    """Apply the modifiers to the dice, adding any that explode, and give the pool's total."""
    kept = list(dice)
    for action, selectors in modifiers:
        chosen = select(kept, selectors, cup)
        match action:
            case "keep" | "drop":
                picked, keeping = set(chosen), action == "keep"
                for die in kept:
                    die.kept = (die in picked) == keeping
                kept = [die for die in kept if die.kept]
            case "reroll once":
                _reroll(chosen, cup, sides)
            case "reroll":
                while chosen:
                    _reroll(chosen, cup, sides)
                    chosen = select(kept, selectors, cup)
            case "explode once":
                fresh = _explode(chosen[:1], cup, sides)
                dice += fresh
                kept += fresh
            case "explode":
                if chosen:
                    dice += _chain_reaction(kept, chosen, selectors, cup, sides)
            case "minimum" | "maximum":
                bound = max if action == "minimum" else min
                for die in kept:
                    die.value = bound(die.value, selectors[0].number)
            case "count":
                for die in chosen:
                    die.success = True
                return len(chosen)
    return sum(map(_VALUE, kept))


def select(dice: list[Die], selectors: Sequence[Selector], cup: Cup) -> list[Die]:
    """Among equal dice, the highest and the lowest are both the first that fell."""
    chosen: list[Die] = []
    for test, number in selectors:
        cup.looks += len(dice) + 10
        if passes := COMPARISONS.get(test):
            chosen += [die for die in dice if passes(die.value, number)]
        else:
            chosen += sorted(dice, key=_VALUE, reverse=test == "h")[:number]
    return chosen if len(selectors) == 1 else list(dict.fromkeys(chosen))


def _reroll(dice: list[Die], cup: Cup, sides: int) -> None:
    if dice:
        for die, face in zip(dice, cup.throw(len(dice), sides), strict=True):
            die.rerolled += (die.face,)
            die.face = die.value = face


def _explode(dice: list[Die], cup: Cup, sides: int) -> list[Die]:
    for die in dice:
        die.exploded = True
    return list(map(Die, cup.throw(len(dice), sides))) if dice else []


def _chain_reaction(
    dice: list[Die], live: list[Die], selectors: Sequence[Selector], cup: Cup, sides: int
) -> list[Die]:
    """Explode the live dice, then any others that come to be chosen, once each. Add and give the new dice."""
    first_new = len(dice)
    spent: set[Die] = set()
    for _ in range(limits.EXPLOSIONS):
        spent.update(live)
        dice += _explode(live, cup, sides)
        if not (live := [die for die in select(dice, selectors, cup) if die not in spent]):
            return dice[first_new:]
    raise Refusal(
        f"Dice can explode {limits.EXPLOSIONS} times in a row at most. Explode on fewer faces, as in 3d6e6."
    )
