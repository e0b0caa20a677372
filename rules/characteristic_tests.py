"""How a test of a characteristic came out, in terms that every game shares."""

from rules.references import Id, SafeText
from rules.value import Value


class Outcome(Value):
    """The result of a test. A better roll has a higher `margin`. `grade` is any finer result, in words."""

    passed: bool
    margin: int
    grade: SafeText = ""
    helper: Id | None = None


def compare(one: Outcome, other: Outcome) -> int:
    """Return 1 if `one` wins an opposed test, -1 if it loses, and 0 for a tie. A pass beats a failure."""
    ours, theirs = (one.passed, one.margin), (other.passed, other.margin)
    return 0 if ours == theirs else 1 if ours > theirs else -1
