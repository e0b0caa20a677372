"""How /test rolls a number, which each table decides for itself."""

from typing import Annotated

from pydantic import Field

from rules.bounds import Signed
from rules.characteristic_tests import Outcome
from rules.dice import ThrownDice
from rules.play import Event
from rules.state import Record, State

MOST_DICE, MOST_SIDES = 10, 100


class RollRule(Record, tag="FreeformRollRule"):
    """How tests are rolled: dice plus number must reach `target`, or with none, roll the number or less."""

    count: Annotated[int, Field(ge=1, le=MOST_DICE)] = 1
    sides: Annotated[int, Field(ge=2, le=MOST_SIDES)] = 20
    target: Signed | None = 10

    def roll(self, dice: ThrownDice, name: str, score: int) -> Outcome:
        if self.target is None:
            needs = f"{max(0, score)} or less"
        else:
            needs = f"{max(1, self.target - score)}+: {self.target} to reach, at {score:+}"
        total = sum(dice.throw(self.count, self.sides, name, needs))
        margin = score - total if self.target is None else total + score - self.target
        return Outcome(margin >= 0, margin)


class RollRuleSet(Event, tag="FreeformRollRuleSet"):
    in_chronicle = False

    count: int
    sides: int
    target: int | None


def rule_of(state: State) -> RollRule:
    return state.first(RollRule) or RollRule(0)
