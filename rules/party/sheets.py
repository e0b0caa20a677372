"""Characters and NPCs. Each game has one kind of sheet, and a campaign holds only its own game's."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, replace
from typing import Any, TypeVar

from rules import choices, names
from rules.errors import Refusal
from rules.play import Event, Play
from rules.state import Record, State

Game = Play[Any]

MOST_LINES = 60


class Sheet(Record):
    """With no player it is the GM's. A retired sheet is kept so that the log can still name it.

    `fray` is the fight that it is in. Keeping that here stops an undo from pulling a sheet out of one.
    """

    table = "sheets"

    name: str
    player: int | None
    _: KW_ONLY
    notes: str = ""
    retired: bool = False
    fray: int | None = None

    @property
    def trouble(self) -> str:
        """Why this one can't act, such as "dead". Empty when nothing stops her."""
        return ""

    @property
    def is_character(self) -> bool:
        """False for a thing, such as a vehicle."""
        return True

    @property
    def is_shared(self) -> bool:
        """Whether every player may play it."""
        return False


S = TypeVar("S", bound=Sheet)


class SheetMade(Event):
    sheet: int


class SheetAmended(Event):
    """`fact` is in the game's own words. Any that are a player's, such as an item's name, are told apart."""

    sheet: int
    fact: str
    ruled: bool = False


class SheetHandedOver(Event):
    sheet: int
    player: int | None


def everyone(state: State) -> list[Sheet]:
    return [each for kind in Sheet.__subclasses__() for each in state.all(kind) if not each.retired]


def roster(state: State, kind: type[S]) -> list[S]:
    return [each for each in state.all(kind) if not each.retired]


def party(state: State, kind: type[S]) -> list[S]:
    """Give the players' characters."""
    return [each for each in roster(state, kind) if each.player is not None and each.is_character]


def sheet(state: State, id: int) -> Sheet:
    found = (state.find(kind, id) for kind in Sheet.__subclasses__())
    return next(filter(None, found), None) or state.get(Sheet, id)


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
    game.put(made)
    game.tell(SheetMade(made.id))
    return made


def change(game: Game, old: S, **changes: Any) -> S:
    """Change some facts, and keep any others that have changed since `old` was read."""
    return game.put(replace(game.get(type(old), old.id), **changes))


def amend(game: Game, old: S, fact: str, words: str = "", **changes: Any) -> S:
    """Change a sheet on the record."""
    if (new := change(game, old, **changes)) == old:
        raise Refusal("That is how things stand already, so nothing changed.")
    game.tell(SheetAmended(old.id, fact), words=words)
    return new


def overrule(game: Game, old: S, facts: Iterable[str], **changes: Any) -> None:
    """The GM's last word."""
    if change(game, old, **changes) == old:
        raise Refusal("That is how things stand already, so nothing changed.")
    game.tell(SheetAmended(old.id, f"is set to {', '.join(facts)}", ruled=True))


def require_able(actor: Sheet) -> None:
    if actor.trouble:
        raise Refusal(f"{actor.name} is {actor.trouble}, and can't do that.")


def rename(game: Game, old: Sheet, typed: str) -> None:
    name = names.new_name(typed, (each.name for each in everyone(game) if each.id != old.id))
    amend(game, old, "is the new name of", old.name, name=name)


def hand_over(game: Game, old: Sheet, player: int | None) -> None:
    if old.player == player:
        raise Refusal(f"{old.name} is in those hands already.")
    change(game, old, player=player)
    for choice in choices.pending(game, old):
        game.put(replace(choice, owner=player))
    game.tell(SheetHandedOver(old.id, player))


def retire(game: Game, old: Sheet) -> None:
    for choice in choices.pending(game, old):
        choices.withdraw(game, choice)
    amend(game, old, "leaves the story", retired=True)
