"""What the shared commands need to know about each game."""

from collections.abc import Sequence
from typing import Any, ClassVar, Generic

from bot.requests import Request
from bot.store.visit import Visit
from bot.systems import require_system
from bot.ui.messages import Button
from rules.errors import Refusal
from rules.party.frays import BySides, Pace
from rules.party.sheets import S

# What a button gives for its game, since it can only be pressed in its own campaign.
THIS_GAME = ""


class Table(Generic[S]):
    """One game. Text that comes from here is ready to post, except for the summaries and `weapons`."""

    known: ClassVar[dict[str, "Table[Any]"]] = {}
    system: ClassVar[str]
    command: ClassVar[str]
    # What the attack command can be told, and the turn's panel can't.
    extras: ClassVar[str] = ""
    pace: ClassVar[Pace] = BySides()

    def __init_subclass__(cls) -> None:
        Table.known[cls.system] = cls()

    def card(self, visit: Visit, sheet: S) -> list[str]:
        """Give the body of a sheet."""
        raise NotImplementedError

    def brief(self, sheet: S) -> str:
        """Sum up how someone is doing, on one line."""
        raise NotImplementedError

    def glance(self, sheet: S) -> str:
        """Sum up what anyone could tell by looking, with no numbers."""
        return self.brief(sheet)

    def summary(self, visit: Visit, sheet: S) -> str:
        """Sum someone up, as far as the caller may know."""
        return self.brief(sheet) if visit.sees(sheet.audience) else self.glance(sheet)

    def moment(self, round: int, segment: int) -> str:
        return f"Round {round}"

    def weapons(self, visit: Visit, sheet: S) -> Sequence[str]:
        """List what she could attack with now."""
        return ()

    def attack(self, sheet: S, weapon: int, step: int) -> Request:
        """Give the request to which a target is added by picking it."""
        raise NotImplementedError

    def hits_many(self, visit: Visit, sheet: S, weapon: int) -> bool:
        return False

    def other_moves(self, visit: Visit, sheet: S, step: int) -> list[Button]:
        return []


def table_of(visit: Visit, system: str = THIS_GAME) -> Table[Any]:
    """Give the campaign's game. A command names its own, and is refused in any other."""
    table = Table.known.get(system or visit.campaign.system)
    if table is None:
        raise Refusal("That button is from another game, so nothing changed.")
    require_system(visit.campaign.system, table)
    return table
