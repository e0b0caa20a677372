"""Who takes part in a campaign, and what each of them may see."""

from dataclasses import replace
from typing import Self

from rules.references import Id
from rules.state import Record
from rules.value import Value

# The members and teams who share a secret. None is the whole table, and () is the GM alone.
Audience = tuple[Id, ...] | None


class Member(Record, tag="Member"):
    """A person. Everything else names her by this record's id, never by her account."""

    table = "members"
    parent_field = "user"

    user: int
    gm: bool = False
    teams: tuple[Id, ...] = ()
    # Played by the game itself. Like an erased member, it has no account.
    bot: bool = False

    @property
    def scope(self) -> int:
        return self.id

    @property
    def erased(self) -> bool:
        """Whether her data was erased, which leaves a negative number in place of her account."""
        return self.user < 0

    def unmade(self) -> Self:
        return replace(self, gm=False, teams=())


class Viewer(Value):
    """Whoever a page, a list or a refusal is for."""

    keys: tuple[int, ...] = ()
    all_seeing: bool = False
    # Whether she reads what is for the GM alone. Where there are no teams, that is only the NPCs' side.
    runs_npcs: bool = False

    @classmethod
    def of(cls, member: Member | None, *, has_character: bool = False) -> "Viewer":
        """Return a member's viewpoint. A GM who plays a team or a character sees no other player's secret."""
        if member is None:
            return cls()
        runs_npcs = member.gm and not member.teams
        return cls((member.id, *member.teams), runs_npcs and not has_character, runs_npcs)

    def sees(self, audience: Audience) -> bool:
        if audience is None or self.all_seeing:
            return True
        return any(key in audience for key in self.keys) if audience else self.runs_npcs
