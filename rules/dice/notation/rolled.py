"""Roll what a player typed."""

from rules.dice.entropy import system_faces
from rules.dice.notation import formatting
from rules.dice.notation.evaluation import roll_formula
from rules.dice.notation.grammar import parse, without_labels
from rules.dice.notation.modifiers import DiceSource
from rules.dice.notation.tree import Formula
from rules.dice.thrown import ThrownDice


class Rolled:
    """A finished roll. With repeats or several rolls, `total` is the sum of `totals`."""

    __slots__ = ("_formula", "_next", "_repeats", "total")

    def __init__(self, formula: Formula, cup: DiceSource) -> None:
        self._formula = formula
        self._repeats = repeats = roll_formula(formula, cup)
        self._next = Rolled(formula.next, cup) if formula.next else None
        self.total = sum(self.totals) if self._next or formula.repeats > 1 else repeats[0][0]

    @property
    def totals(self) -> tuple[int, ...]:
        return (*(total for total, _, _ in self._repeats), *(self._next.totals if self._next else ()))

    @property
    def reason(self) -> str:
        return "; ".join(filter(None, (self._formula.reason, self._next.reason if self._next else "")))

    @property
    def expression(self) -> str:
        """The text without its reason. Given the same faces, it rolls the same again."""
        return (
            f"{self._formula.expression}; {self._next.expression}" if self._next else self._formula.expression
        )

    @property
    def bare(self) -> str:
        """The expression without its labels, and so with no free text at all."""
        return without_labels(self.expression)

    def markdown(self, escape: formatting.Escape) -> str:
        """Return the total, the dice and the reason, in lines short enough to post."""
        text = formatting.markdown(self._formula, self._repeats, escape)
        return f"{text}\n{self._next.markdown(escape)}" if self._next else text

    def __str__(self) -> str:
        text = formatting.plain(self._formula, self._repeats)
        return f"{text}\n{self._next}" if self._next else text

    def __repr__(self) -> str:
        return f"<Rolled {self}>"


def roll(text: str, dice: ThrownDice | None = None) -> Rolled:
    """Roll with these dice, which record every face, or else with the system's randomness."""
    formula = parse(text)
    cup = DiceSource(system_faces if dice is None else lambda count, sides: dice.throw(count, sides, "roll"))
    return Rolled(formula, cup)
