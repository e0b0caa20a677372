"""What each modifier does to a pool. They act from left to right, on the dice still kept."""

import operator
from collections.abc import Callable, Sequence

from rules.dice.notation import limits
from rules.dice.notation.tree import FATE, Modifier, Number, Selector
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
_TOO_MANY_EXPLOSIONS = (
    f"Dice can explode {limits.EXPLOSIONS} times in a row at most. Explode on fewer faces, as in 3d6e6."
)
_THROWING = {"reroll", "reroll once", "explode", "explode once", "explode one die", "compound"}
_VALUE: Callable[["Die"], Number] = operator.attrgetter("value")


class DiceSource:
    """The dice of one roll. `looks` counts each time that a selector examines one."""

    __slots__ = ("draw", "looks", "thrown")

    def __init__(self, draw: Draw) -> None:
        self.draw = draw
        self.thrown = self.looks = 0

    def throw(self, count: int, sides: int) -> Sequence[int]:
        self.thrown += count
        if self.thrown > limits.DICE:
            raise Refusal(TOO_MANY_REROLLS)
        if sides == FATE:
            return [face - 2 for face in self.draw(count, 3)]
        return self.d66(count) if sides == 66 else self.draw(count, sides)

    def effort(self) -> float:
        """Estimate the work done so far, in the steps of the odds' budget."""
        return (self.thrown + self.looks) / 4

    def d66(self, count: int) -> Sequence[int]:
        faces = self.draw(2 * count, 6)
        return [10 * tens + units for tens, units in zip(faces[::2], faces[1::2], strict=True)]


class Die:
    """One die of a pool. `value` is what `face` counts as, after any minimum, maximum or compounding."""

    __slots__ = ("compounded", "exploded", "face", "failure", "kept", "rerolled", "success", "value")

    def __init__(self, face: Number) -> None:
        self.face = self.value = face
        self.rerolled: tuple[Number, ...] = ()
        self.compounded: tuple[Number, ...] = ()
        self.kept = True
        self.exploded = self.success = self.failure = False


def settle(dice: list[Die], modifiers: Sequence[Modifier], cup: DiceSource, sides: int = 0) -> Number:
    """Apply the modifiers to the dice, adding any that explode, and return the pool's total."""
    kept = list(dice)
    successes = None
    for action, selectors in modifiers:
        chosen = select(kept, selectors, cup)
        if not chosen and action in _THROWING:
            continue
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
            case "compound":
                _compound(chosen, selectors, cup, sides)
            case "explode once" | "explode one die":
                fresh = _explode(chosen if action == "explode once" else chosen[:1], cup, sides)
                dice += fresh
                kept += fresh
            case "explode":
                dice += _chain_reaction(kept, chosen, selectors, cup, sides)
            case "minimum" | "maximum":
                bound = max if action == "minimum" else min
                for die in kept:
                    die.value = bound(die.value, selectors[0].number)
            case "count":
                for die in chosen:
                    die.success = True
                successes = len(chosen)
            case "subtract":
                for die in chosen:
                    die.failure = True
                return (successes or 0) - len(chosen)
    return sum(map(_VALUE, kept)) if successes is None else successes


def select(dice: list[Die], selectors: Sequence[Selector], cup: DiceSource) -> list[Die]:
    """Return the dice that any selector picks. Of equal dice, the first to fall is picked first."""
    chosen: list[Die] = []
    for test, number in selectors:
        cup.looks += len(dice) + 10
        if passes := COMPARISONS.get(test):
            for die in dice:
                if passes(die.value, number):
                    chosen.append(die)
        else:
            chosen += sorted(dice, key=_VALUE, reverse=test == "h")[:number]
    return chosen if len(selectors) == 1 else list(dict.fromkeys(chosen))


def _reroll(dice: list[Die], cup: DiceSource, sides: int) -> None:
    for die, face in zip(dice, cup.throw(len(dice), sides), strict=True):
        die.rerolled += (die.face,)
        die.face = die.value = face


def _explode(dice: list[Die], cup: DiceSource, sides: int) -> list[Die]:
    for die in dice:
        die.exploded = True
    return list(map(Die, cup.throw(len(dice), sides)))


def _chain_reaction(
    dice: list[Die], live: list[Die], selectors: Sequence[Selector], cup: DiceSource, sides: int
) -> list[Die]:
    """Explode the live dice, then any others that become chosen, once each. Return the new dice."""
    first_new = len(dice)
    spent: set[Die] = set()
    for _ in range(limits.EXPLOSIONS):
        spent.update(live)
        dice += _explode(live, cup, sides)
        if not (live := [die for die in select(dice, selectors, cup) if die not in spent]):
            return dice[first_new:]
    raise Refusal(_TOO_MANY_EXPLOSIONS)


def _compound(dice: list[Die], selectors: Sequence[Selector], cup: DiceSource, sides: int) -> None:
    """Roll each of these dice again and add the face to it, for as long as the new face is chosen too."""
    for _ in range(limits.EXPLOSIONS):
        added = dict(zip(_explode(dice, cup, sides), dice, strict=True))
        for extra, die in added.items():
            die.compounded += (extra.face,)
            die.value += extra.face
        if not (dice := [added[extra] for extra in select(list(added), selectors, cup)]):
            return
    raise Refusal(_TOO_MANY_EXPLOSIONS)
