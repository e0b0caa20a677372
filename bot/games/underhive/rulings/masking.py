"""Which of a GM's edits could give away a cover, or the statistics of a hidden NPC."""

from bot.games.underhive.context import Context
from rules.audience import Audience
from rules.underhive import covers
from rules.underhive.effects import STAT_NAMES
from rules.underhive.records import Fighter, Gang

_ITEM_FACTS = ("Add item", "Remove item")
_MASKED_FACTS = (
    *_ITEM_FACTS,
    "Add skill",
    "Remove skill",
    "Class",
    "XP",
    "Credits",
    "Notes",
    *STAT_NAMES.values(),
)


def readers(ctx: Context, subject: Fighter | Gang | None, fact: str) -> Audience:
    """Return who may read the value of such an edit, and None for any other.

    Every character of a class that serves as a cover is treated alike, so that no post picks one out.
    """
    if not isinstance(subject, Fighter) or fact not in _MASKED_FACTS:
        return None
    if subject.cover or covers.is_hidden(subject):
        return covers.cover_audience(subject) if fact in _ITEM_FACTS else covers.readers(subject)
    is_a_cover = any(each.cover == subject.role for each in ctx.catalogue.roles.values())
    return covers.confidants(subject) if is_a_cover else None
