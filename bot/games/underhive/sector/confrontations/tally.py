"""The wounds of a tabletop game, picked from lists before its form opens.

Nothing is stored until the form is sent, so the tally travels in custom ids: two letters for each wound,
which stand for the fighter who dealt it and the one who took it.
"""

import zlib
from collections import Counter
from collections.abc import Sequence
from string import ascii_lowercase, ascii_uppercase

from bot.core.requests import UnknownRequest
from bot.ui.messages import SELECT_LIMIT
from rules.underhive.records import Fighter

# As many as fit in a custom id. Any more are typed in the form.
MOST_WOUNDS = 20


class Tally:
    def __init__(self, sides: Sequence[Sequence[Fighter]], noted: str) -> None:
        self.sides = [
            dict(zip(letters, side[:SELECT_LIMIT], strict=False))
            for letters, side in zip((ascii_lowercase, ascii_uppercase), sides, strict=True)
        ]
        self.fighters = self.sides[0] | self.sides[1]
        self.noted = noted[: 2 * MOST_WOUNDS]

    @property
    def checksum(self) -> int:
        """A short number that changes if the letters come to stand for other fighters."""
        return zlib.crc32(repr([[each.id for each in side.values()] for side in self.sides]).encode()) % 1000

    @property
    def is_full(self) -> bool:
        return len(self.noted) == 2 * MOST_WOUNDS

    def fighter(self, letter: str) -> Fighter:
        if letter not in self.fighters:
            raise UnknownRequest
        return self.fighters[letter]

    def foes_of(self, letter: str) -> dict[str, Fighter]:
        return self.sides[1] if letter in self.sides[0] else self.sides[0]

    def victims(self) -> dict[int, str]:
        """Return whom each fighter wounded, by her id, as the form reads it: "Grub x2, Skiv"."""
        found: dict[int, Counter[str]] = {}
        for dealer, victim in zip(self.noted[::2], self.noted[1::2], strict=False):
            found.setdefault(self.fighter(dealer).id, Counter())[self.fighter(victim).name] += 1
        comma = "; " if any("," in each.name for each in self.fighters.values()) else ", "
        return {
            id: comma.join(name if times == 1 else f"{name} x{times}" for name, times in names.items())
            for id, names in found.items()
        }
