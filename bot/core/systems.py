"""What the lower layers know of the installed games. `bot.installing` fills the tables."""

from collections.abc import Callable
from dataclasses import KW_ONLY
from typing import Any

from rules.errors import Refusal
from rules.play import AfterAnswer, Event, Play, do_nothing
from rules.state import State
from rules.value import Value


class System(Value):
    _: KW_ONLY
    # Stored with each campaign.
    key: str
    name: str
    # The commands that a player is pointed to, such as "/hero".
    command_hint: str
    catalogue: Callable[[State], Any] = lambda state: None
    # Refuses imported records that hold rules which no upload could have made.
    validate_import: Callable[[State], None] = lambda state: None
    # Turns on the settings that new campaigns have and older ones lack.
    begin: Callable[[Play[Any]], None] = lambda play: None
    # Runs when the GM ends a campaign, as to post a finale.
    end: Callable[[Play[Any]], None] = lambda game: None
    # Asked after every change. If the game is waiting for nobody, `move_on` plays on.
    is_idle: Callable[[Play[Any]], bool] = lambda game: False
    move_on: Callable[[Play[Any]], None] = lambda game: None
    after_answer: AfterAnswer = do_nothing
    # Has the game's bots answer whatever waits on them.
    play_bots: Callable[[Play[Any]], None] = lambda game: None
    # Tells the players what an undo has changed for them, where the entry itself can't.
    after_undo: Callable[[Any], None] = lambda ctx: None
    opens_turn: Callable[[Event], bool] = lambda event: False


SYSTEMS: dict[str, System] = {}
# The key of the game to which a stored class, a request class or a command belongs. Shared ones are absent.
OWNERS: dict[object, str] = {}


def require_system(played: str, needed: str | None) -> None:
    """Refuse what needs another game than the one being played."""
    if needed and needed != played:
        here = SYSTEMS[played]
        raise Refusal(
            f"That is for {SYSTEMS[needed].name}. This campaign plays {here.name}: use {here.command_hint}."
        )
