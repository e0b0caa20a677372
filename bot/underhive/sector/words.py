"""Wording that the map campaign's posts and panels share."""

from bot.ui.text import when
from rules.deadlines import NEVER


def deadline(closes: int | None) -> str:
    if closes is None:
        return "The clock is off."
    return f"Closes {when(closes)}" if closes < NEVER else "The clock is paused."
