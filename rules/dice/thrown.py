"""Dice that land on faces, and keep a record of them."""

import hashlib
import hmac
import random
from abc import abstractmethod
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from rules.bounds import Count, Positive
from rules.dice.interface import Chart, Dice, T
from rules.errors import Refusal
from rules.references import SafeText
from rules.value import Value

# So that no imported or edited sheet can hang the bot.
MOST_AT_ONCE = 10_000


class Roll(Value):
    """Some dice as they fell. A `kept` roll repeats an earlier one, and drew nothing."""

    label: SafeText
    sides: Positive
    faces: tuple[Count, ...]
    why: SafeText = ""
    kept: bool = False


class ThrownDice(Dice):
    """Dice that land on actual faces. Subclasses supply the faces, and every one goes into `rolls`."""

    def __init__(self) -> None:
        self.rolls: list[Roll] = []
        self._kept: list[Roll] = []

    @abstractmethod
    def draw(self, count: int, sides: int) -> list[int]:
        """Return fresh faces."""

    def throw(self, count: int, sides: int, label: str, why: str = "") -> tuple[int, ...]:
        """Roll and record some dice, and return the faces in the order that they fell."""
        if count > MOST_AT_ONCE:
            raise Refusal(f"One roll can have up to {MOST_AT_ONCE:,} dice.")
        for index, old in enumerate(self._kept):
            if (old.label, old.sides, len(old.faces)) == (label, sides, count):
                del self._kept[index]
                self.rolls.append(Roll(label, sides, old.faces, why, kept=True))
                return old.faces
        faces = tuple(self.draw(count, sides))
        if faces:
            self.rolls.append(Roll(label, sides, faces, why))
        return faces

    @contextmanager
    def replaying(self, rolls: Iterable[Roll]) -> Iterator[None]:
        """Within a block, reuse each of `rolls` once, where the same roll is asked for. Others are fresh."""
        outside, self._kept = self._kept, list(rolls)
        try:
            yield
        finally:
            self._kept = outside

    def continue_with(self, rolls: Iterable[Roll]) -> None:
        """Reuse these rolls instead, for the rest of the current `replaying` block."""
        self._kept = list(rolls)

    def take(self) -> tuple[Roll, ...]:
        """Hand over the rolls made since the last call."""
        rolls, self.rolls = self.rolls, []
        return tuple(rolls)

    def pool(self, count: int, label: str, *, sides: int = 6) -> tuple[int, ...]:
        return tuple(sorted(self.throw(count, sides, label), reverse=True))

    def total(self, count: int, label: str, *, sides: int = 6) -> int:
        return sum(self.throw(count, sides, label))

    def die(self, label: str, *, sides: int = 6, why: str = "") -> int:
        return self.throw(1, sides, label, why)[0]

    def at_least(self, target: int, label: str) -> bool:
        if not 1 < target <= 6:
            return target <= 1
        return self.die(label, why=f"{target}+") >= target

    def at_most(self, target: int, label: str, *, count: int = 1, sides: int = 6) -> bool:
        return sum(self.throw(count, sides, label, f"{target} or less")) <= target

    def chart(self, chart: Chart[T], label: str) -> T:
        return chart[self.total(chart.count, label, sides=chart.sides)]

    def d66(self, label: str) -> int:
        tens, units = self.throw(2, 6, label, "D66")
        return 10 * tens + units


class RandomDice(ThrownDice):
    """The system's randomness, or a repeatable stream for a simulation when given a seed."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__()
        self._random = random.SystemRandom() if seed is None else random.Random(seed)

    def draw(self, count: int, sides: int) -> list[int]:
        return [self._random.randrange(sides) + 1 for _ in range(count)]


class ScriptedDice(ThrownDice):
    """Faces given ahead of time."""

    def __init__(self, *faces: int) -> None:
        super().__init__()
        self.left = deque(faces)

    def draw(self, count: int, sides: int) -> list[int]:
        if count > len(self.left):
            raise LookupError(f"The script has no face for {count}d{sides} after {self.rolls}")
        faces = [self.left.popleft() for _ in range(count)]
        if not all(1 <= face <= sides for face in faces):
            raise ValueError(f"A d{sides} can't show {faces}")
        return faces


class KeyedDice(ThrownDice):
    """A stream that anyone can recompute once its secret is opened.

    A draw is HMAC-SHA256 of "cause:counter". The few values that would favour low faces are skipped.
    """

    def __init__(self, secret: bytes, cause: str, counter: int) -> None:
        super().__init__()
        self._secret = secret
        self._cause = cause
        self.counter = counter

    def draw(self, count: int, sides: int) -> list[int]:
        fair = 2**256 - 2**256 % sides
        faces: list[int] = []
        while len(faces) < count:
            digest = hmac.digest(self._secret, f"{self._cause}:{self.counter}".encode(), "sha256")
            self.counter += 1
            if (value := int.from_bytes(digest)) < fair:
                faces.append(value % sides + 1)
        return faces


def commitment(secret: bytes) -> str:
    """Return the hash that is posted before a secret is used."""
    return hashlib.sha256(secret).hexdigest()


def joint_commitment(*digests: str) -> str:
    """Return one hash that fixes several seals at once."""
    return commitment("".join(digests).encode(errors="replace"))
