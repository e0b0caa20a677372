"""Characters and NPCs. Each game has one kind of sheet, and a campaign holds only its own game's."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import KW_ONLY, replace
from itertools import chain
from typing import Annotated, Any, TypeVar

from rules import choices, names
from rules.audience import Audience
from rules.errors import Refusal, Unchanged
from rules.play import Event, Play
from rules.references import Id, MemberId, Name, Notes, Use
from rules.state import Life, Record, State

Game = Play[Any]

MOST_LINES = 60


class Sheet(Record, tag="Sheet"):
    """A character sheet. With no player it is the GM's. A retired one is kept so that the log can name it.

    `encounter` is the fight that it is in. Keeping that here stops an undo from pulling a sheet out of one.
    """

    table = "sheets"

    name: Name
    player: Annotated[MemberId, Use.PLAYER] | None
    _: KW_ONLY
    notes: Notes = ""
    retired: bool = False
    encounter: Id | None = None
    revealed: bool = False

    @property
    def incapacity(self) -> str:
        """Why this one can't act, such as "dead". Empty when nothing stops her."""
        return ""

    @property
    def is_character(self) -> bool:
        """Whether it is a person, and not a thing such as a vehicle."""
        return True

    @property
    def life(self) -> Life:
        if self.retired or not self.is_character:
            return ""
        return "dead" if self.incapacity == "dead" else "alive"

    @property
    def is_shared(self) -> bool:
        """Whether every player may play it."""
        return False

    @property
    def audience(self) -> Audience:
        """Who may read it. An NPC's numbers, gear and note are the GM's until she reveals them."""
        return None if self.revealed else audience_for(self.player)


def audience_for(player: int | None) -> Audience:
    """Return the audience of a sheet that is being made."""
    return () if player is None else None


S = TypeVar("S", bound=Sheet)
T = TypeVar("T")


class SheetMade(Event, tag="SheetMade"):
    sheet: int


class SheetRevealed(Event, tag="SheetRevealed"):
    sheet: int


class SheetAmended(Event, tag="SheetAmended"):
    """A sheet changed. `fact` is the game's own text. A player's, such as an item's name, goes in `words`."""

    sheet: int
    fact: str
    ruled: bool = False


class SheetHandedOver(Event, tag="SheetHandedOver"):
    sheet: int
    player: int | None


def derived(state: State, derive: Callable[[Collection[Sheet]], list[T]]) -> list[T]:
    """As `State.derived`, for whichever kind of sheet this campaign has."""
    return [*chain.from_iterable(state.derived(kind, derive) for kind in state.kinds(Sheet))]


def in_story(sheets: Iterable[S]) -> list[S]:
    return [each for each in sheets if not each.retired]


def everyone(state: State) -> list[Sheet]:
    return derived(state, in_story)


def roster(state: State, kind: type[S]) -> list[S]:
    return list(state.derived(kind, in_story))


def party(state: State, kind: type[S]) -> list[S]:
    """Return the players' characters."""
    return [each for each in roster(state, kind) if each.player is not None and each.is_character]


def _players(sheets: Iterable[Sheet]) -> list[int]:
    return [each.player for each in in_story(sheets) if each.player is not None and each.is_character]


def has_character(state: State, member: int) -> bool:
    """Return whether a member has a character of her own, alive or not. NPCs and vehicles don't count."""
    return member in derived(state, _players)


def _find(state: State, id: int) -> Sheet | None:
    return next(filter(None, (state.find(kind, id) for kind in state.kinds(Sheet))), None)


def sheet(state: State, id: int) -> Sheet:
    return _find(state, id) or state.get(Sheet, id)


def is_secret(state: State, id: int) -> bool:
    """Return whether a sheet is secret. One whose creation was undone counts as secret."""
    found = _find(state, id)
    return found is None or found.audience is not None


def new_name(state: State, typed: str) -> str:
    return names.new_name(typed, (each.name for each in everyone(state)))


def spare_name(state: State, stem: str) -> str:
    return names.spare_name(stem, (each.name for each in everyone(state)))


def new_line(typed: str, lines: Iterable[str]) -> str:
    """Check the name of something to be written on a sheet beside `lines`."""
    if len(taken := list(lines)) >= MOST_LINES:
        raise Refusal(f"A sheet has room for {MOST_LINES} of those. Drop one first.")
    return names.new_name(typed, taken)


def enter(game: Game, made: S) -> S:
    """Add a sheet to the campaign. If it is secret, only its name is posted."""
    game.put(made)
    with game.among(made.audience):
        game.emit(SheetMade(made.id))
    if made.audience is not None:
        game.emit(SheetAmended(made.id, "enters the story"))
    return made


def change(game: Game, old: S, **changes: Any) -> S:
    """Change some facts, and keep any others that have changed since `old` was read."""
    return game.put(replace(game.get(type(old), old.id), **changes))


def amend(game: Game, old: S, fact: str, words: str = "", **changes: Any) -> S:
    """Change a sheet in a way that the whole table can see."""
    if (new := change(game, old, **changes)) == old:
        raise Unchanged
    game.emit(SheetAmended(old.id, fact), words=words)
    return new


def write(game: Game, old: S, fact: str, words: str = "", **changes: Any) -> S:
    """Change a sheet, and show the change only to those who may read it."""
    with game.among(old.audience):
        return amend(game, old, fact, words, **changes)


def reveal(game: Game, old: Sheet) -> None:
    if old.audience is None:
        raise Refusal(f"{old.name}'s sheet is open to the table already.")
    change(game, old, revealed=True)
    game.emit(SheetRevealed(old.id))


def overrule(game: Game, old: S, facts: Iterable[str], **changes: Any) -> None:
    """Apply a GM's edit. For a secret sheet, only its going down or getting up is posted."""
    if (new := change(game, old, **changes)) == old:
        raise Unchanged
    with game.among(old.audience):
        game.emit(SheetAmended(old.id, f"is set to {', '.join(facts)}", ruled=True))
    if old.audience is not None and new.incapacity != old.incapacity:
        game.emit(SheetAmended(old.id, f"is {new.incapacity or 'up again'}", ruled=True))


def require_able(actor: Sheet) -> None:
    if actor.incapacity:
        raise Refusal(f"{actor.name} is {actor.incapacity}, and can't do that.")


def rename(game: Game, old: Sheet, typed: str) -> None:
    name = names.new_name(typed, (each.name for each in everyone(game) if each.id != old.id))
    amend(game, old, "is the new name of", old.name, name=name)


def hand_over(game: Game, old: Sheet, player: int | None) -> None:
    if old.player == player:
        raise Refusal(f"{old.name} is in those hands already.")
    new = change(game, old, player=player)
    for choice in choices.pending(game, old):
        game.put(replace(choice, owner=player, audience=new.audience))
    game.emit(SheetHandedOver(old.id, player))


def retire(game: Game, old: Sheet) -> None:
    choices.withdraw_all(game, old)
    amend(game, old, "leaves the story", retired=True)
