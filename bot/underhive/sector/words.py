"""Wording that the map campaign's posts and panels share."""

from bot.store.visit import Visit
from bot.ui.text import escape, when
from rules.deadlines import NEVER


def name_of(visit: Visit, id: int | None) -> str:
    """Give the name of a gang or a fighter, ready to be posted."""
    return escape(visit.named(id or 0) or "")


def deadline(closes: int | None) -> str:
    if closes is None:
        return "The clock is off."
    return f"Closes {when(closes)}" if closes < NEVER else "The clock is paused."
