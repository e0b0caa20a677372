"""The games that a campaign can play. Each has a folder of the same name, whose requests work only in it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rules.errors import Refusal
from rules.state import State


@dataclass
class System:
    """A game that has a catalogue says how to get it as its folder is imported."""

    name: str
    commands: str
    catalogue: Callable[[State], Any] = lambda state: None
    # Refuses records that came from a file, if they hold rules that no upload could have made.
    vet: Callable[[State], None] = lambda state: None


SYSTEMS = {
    "underhive": System("Necromunda", "/character, /gang and /battle"),
    "herohammer": System("HeroHammer", "/hero"),
    "warphammer": System("Warphammer 99,000", "/warphammer"),
    "hellspace": System("Hellspace", "/hellspace"),
    "arkbound": System("Arkbound", "/arkbound"),
}


def require_system(played: str, asked: object) -> None:
    """Refuse a request, or a list of names, that comes from another game's folder."""
    folder = asked.__module__.replace("bot.games.", "bot.").split(".")[1]
    if folder in SYSTEMS and folder != played:
        here = SYSTEMS[played]
        raise Refusal(
            f"That is for {SYSTEMS[folder].name}. This campaign plays {here.name}: use {here.commands}."
        )
