"""Roll what a player typed."""

from rules.dice.entropy import system_faces
from rules.dice.notation import formatting
from rules.dice.notation.evaluation import roll_formula
from rules.dice.notation.grammar import parse, without_labels
from rules.dice.notation.modifiers import Cup
from rules.dice.notation.tree import Formula
from rules.dice.thrown import ThrownDice


class Rolled:
    """A finished roll. With repeats, `total` is the sum of `totals`."""

    __slots__ = ("_formula", "_repeats", "total")

    def __init__(self, formula: Formula, repeats: formatting.Repeats) -> None:
        self._formula = formula
        self._repeats = repeats
        self.total = repeats[0][0] if len(repeats) == 1 else sum(self.totals)

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(total for total, _ in self._repeats)

    @property
    def reason(self) -> str:
        return self._formula.reason

    @property
    def expression(self) -> str:
        """The text without its reason. Given the same faces, it rolls the same again."""
        return self._formula.expression

    @property
    def bare(self) -> str:
        """The expression without its labels, and so with no free text at all."""
        return without_labels(self.expression)

    def markdown(self, escape: formatting.Escape) -> str:
        """Give the total, the dice and the reason, in lines short enough to post."""
        return formatting.markdown(self._formula, self._repeats, self.total, escape)

    def __str__(self) -> str:
        return formatting.plain(self._formula, self._repeats, self.total)

    def __repr__(self) -> str:
        return f"<Rolled {self}>"


def roll(text: str, dice: ThrownDice | None = None) -> Rolled:
    """Roll with these dice, which record every face, or else with the system's randomness."""
    formula = parse(text)
    cup = Cup(system_faces if dice is None else lambda count, sides: dice.throw(count, sides, "roll"))
    return Rolled(formula, roll_formula(formula, cup))
