"""Wording that the map campaign's posts and panels share."""

from bot.ui.text import when
from rules.deadlines import NEVER

ROUTINES = {
    "hold": "work its territory and hold its claims",
    "expand": "work, hold its claims, and go for free land and any prize",
    "repeat": "hold its claims and repeat its last errands",
}


def deadline(closes: int | None) -> str:
    if closes is None:
        return "The clock is off."
    return f"Closes {when(closes)}" if closes < NEVER else "The clock is paused."
