"""What the features of every game need to know about one game's characters.

A character is a record, such as a fighter or a sheet. `rules.references.name_of` and `player_of` return her
name and her player, and `rules.portraits.portrait_of` her picture.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from bot.core.requests import Action, Ref
from bot.core.systems import SYSTEMS
from bot.store.context import CampaignContext
from bot.ui.matching import match_all
from bot.ui.messages import SelectOption
from rules.audience import Audience, Member
from rules.calls import Called
from rules.characteristic_tests import Outcome
from rules.errors import Refusal
from rules.names import fold
from rules.references import name_of, player_of
from rules.state import Record

R = TypeVar("R", bound=Record)


class Cast(Generic[R]):
    """One game's characters. This class itself serves a game that has none."""

    kind: type[R] = Record  # type: ignore[assignment]
    # With a question of the game's own for a called test, each player gets a post with her answers.
    call_question: ClassVar[type[Called] | None] = None
    # What `join_options` are, such as "class".
    join_option_name: ClassVar[str] = ""

    def everyone(self, ctx: CampaignContext) -> Sequence[R]:
        """Return the characters and NPCs who are in the story."""
        return ctx.derived(self.kind, self._in_story)

    def party(self, ctx: CampaignContext) -> Sequence[R]:
        """Return the players' own characters."""
        return ctx.derived(self.kind, self.party_among)

    def names(self, ctx: CampaignContext) -> Sequence[str]:
        """Return every name in the story, with the party's first."""
        return ctx.derived(self.kind, self._names)

    def is_in_story(self, character: R) -> bool:
        raise NotImplementedError

    def _in_story(self, every: Collection[R]) -> list[R]:
        return list(filter(self.is_in_story, every))

    def party_among(self, every: Collection[R]) -> list[R]:
        return [each for each in self._in_story(every) if player_of(each) is not None]

    def _names(self, every: Collection[R]) -> list[str]:
        return list(dict.fromkeys(map(name_of, [*self.party_among(every), *self._in_story(every)])))

    def find(self, ctx: CampaignContext, ref: Ref) -> R:
        """Return anyone in the story."""
        raise Refusal("This game has no characters.")

    def playable(self, ctx: CampaignContext, ref: Ref | None) -> R:
        """Return a character that the caller may act for. With no name it is her own."""
        raise Refusal("This game has no characters.")

    def speaker(self, ctx: CampaignContext, name: str | None) -> R:
        """Return a character that the caller may speak as."""
        return self.playable(ctx, name)

    def speaker_names(self, ctx: CampaignContext) -> list[str]:
        return []

    def audience(self, character: R) -> Audience:
        """Return who may read her numbers. Dice that would show them are rolled among these."""
        raise NotImplementedError

    def numbers(self, ctx: CampaignContext, character: R) -> Mapping[str, int]:
        """Return her numbers by name, as everyone in `ctx.audience` may know them. One may have two names."""
        raise NotImplementedError

    def tests(self, ctx: CampaignContext, character: R) -> Sequence[str]:
        """Return the names of what she can test."""
        raise NotImplementedError

    def test_named(self, ctx: CampaignContext, character: R, typed: str) -> str:
        """Return the one of `tests` that is meant, or refuse."""
        raise NotImplementedError

    def opposing(self, ctx: CampaignContext, character: R, stat: str, typed: str | None) -> str:
        """Return what she tests to oppose `stat`: what was typed, or else the same."""
        return typed or stat

    def roll_test(
        self, ctx: CampaignContext, character: R, stat: str, modifier: int, near: Sequence[R]
    ) -> Outcome:
        """Roll a test, and emit nothing. A modifier above 0 helps, and so may those who are `near`."""
        raise NotImplementedError

    def incapacity(self, character: R) -> str:
        """Return why she can do nothing, such as "dead". It is empty when nothing stops her."""
        raise NotImplementedError

    def is_fighting(self, character: R) -> bool:
        raise NotImplementedError

    def hand_over(self, ctx: CampaignContext, character: R, player: Member | None) -> None:
        """Hand her to another player, or with none to the GM."""
        raise NotImplementedError

    def stock_npcs(self, ctx: CampaignContext) -> Mapping[str, Callable[[str, int], None]]:
        """Return the game's ready-made NPCs.

        Each is added by a call with a name and her place in a group. An empty name is left to the game.
        """
        return {}

    def enter(self, ctx: CampaignContext, draft: R, name: str, team: str) -> R:
        """Add an NPC who was made on a copy of the campaign. `team` names her gang, in a game with gangs."""
        raise NotImplementedError

    def begin_story(self, ctx: CampaignContext) -> None:
        """Set up whatever the characters of a new story share."""

    def join_options(self, ctx: CampaignContext) -> list[SelectOption]:
        """Return the one choice that must be made before a character can play, if there is any."""
        return []

    def creation(self, ctx: CampaignContext, name: str, option: str) -> Action:
        """Return the action that makes the caller a character, when she presses Join."""
        raise Refusal(f"Make a character with {SYSTEMS[ctx.campaign.system].command_hint}.")

    def leave_story(self, ctx: CampaignContext, heir: Member | None) -> None:
        """Pass all that the caller plays in the party to another player, or else to the GM."""
        raise Refusal("Ask the GM to hand your characters to someone else.")


def named_or_party(
    ctx: CampaignContext, cast: Cast[Any], typed: str, among: Collection[int] | None = None
) -> list[Record]:
    """Read a list of names. With none, or "all", it is the players' characters, or those `among` some."""
    if fold(typed) in ("", "all", "everyone"):
        found = [each for each in cast.party(ctx) if among is None or each.id in among]
    else:
        found = match_all(typed, cast.everyone(ctx), "character")
    if not found:
        raise Refusal("That is nobody. Name a character, or wait until the players have made theirs.")
    return found
