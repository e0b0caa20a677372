"""A character who is a name and some numbers."""

from collections.abc import Sequence

from rules.errors import Unchanged
from rules.freeform.numbers import Number, by_name
from rules.party import sheets
from rules.party.encounters import TurnOrder
from rules.party.sheets import Game, Sheet


class Character(Sheet, tag="FreeformSheet"):
    """A sheet of free numbers. None of them puts her `down`, since only the table knows what they mean."""

    numbers: tuple[Number, ...] = ()
    down: bool = False

    @property
    def incapacity(self) -> str:
        return "down" if self.down else ""

    @property
    def initiative(self) -> int:
        known = by_name(self.numbers)
        found = known.get("initiative") or known.get("init")
        return found.value if found else 0


class ByInitiative(TurnOrder, tag="ByInitiative"):
    """The highest Initiative goes first. Where nobody has one, that leaves one side and then the other."""

    def places(self, sheet: Sheet, round: int) -> Sequence[tuple[int, int]]:
        assert isinstance(sheet, Character)
        return () if sheet.down else ((0, -sheet.initiative),)


def create(game: Game, name: str, player: int | None, numbers: Sequence[Number]) -> Character:
    return sheets.enter(game, Character(game.new_id(), sheets.new_name(game, name), player, tuple(numbers)))


def edit(game: Game, sheet: Character, numbers: Sequence[Number], *, down: bool) -> None:
    """Change a sheet. Everyone sees who is down, and only those who may read it see the numbers."""
    if tuple(numbers) == sheet.numbers and down == sheet.down:
        raise Unchanged
    if tuple(numbers) != sheet.numbers:
        sheets.write(game, sheet, "now has", _differences(sheet.numbers, numbers), numbers=tuple(numbers))
    if down != sheet.down:
        sheets.amend(game, sheet, "is down" if down else "is up again", down=down)


def _differences(before: Sequence[Number], after: Sequence[Number]) -> str:
    old, new = by_name(before), by_name(after)
    changed = (
        f"{each} (was {old[key].amount})" if key in old else str(each)
        for key, each in new.items()
        if each != old.get(key)
    )
    gone = (f"no {each.name}" for key, each in old.items() if key not in new)
    return ", ".join((*changed, *gone)) or "the same numbers in a new order"
