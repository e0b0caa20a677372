"""Loaded dice for the real bot."""

import random
from collections import defaultdict, deque

from rules.dice import KeyedDice


class Rig:
    """Rolls fall as rigged, by label, and otherwise from a seeded stream."""

    def __init__(self, monkeypatch):
        self._faces = defaultdict(deque)
        self._label = ""
        self._random = random.Random(1)
        throw = KeyedDice.throw

        def labelled(dice, count, sides, label, why=""):
            self._label = label
            return throw(dice, count, sides, label, why)

        monkeypatch.setattr(KeyedDice, "throw", labelled)
        monkeypatch.setattr(KeyedDice, "draw", lambda dice, count, sides: self._draw(count, sides))

    def __call__(self, **faces):
        """Queue faces, as in `rig(Hit=5, Serious_injury=(2, 2))`."""
        for label, given in faces.items():
            self._faces[label.replace("_", " ")].extend([given] if isinstance(given, int) else given)

    def _draw(self, count, sides):
        queue = self._faces[self._label]
        return [queue.popleft() if queue else self._random.randint(1, sides) for _ in range(count)]
