"""Which of a GM's edits could give away a gang's secret, a cover, or the statistics of a hidden NPC."""

from bot.games.underhive.context import Context
from rules.audience import Audience
from rules.underhive import covers
from rules.underhive.catalogue import WEAPONS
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
    """Return who may read an edit to a cover or a hidden NPC, and None for any other edit.

    Every character of a class that serves as a cover is treated alike, so that no post picks one out.
    """
    if not isinstance(subject, Fighter) or fact not in _MASKED_FACTS:
        return None
    if subject.cover or covers.is_hidden(subject):
        return covers.cover_audience(subject) if fact in _ITEM_FACTS else covers.readers(subject)
    is_a_cover = any(each.cover == subject.role for each in ctx.catalogue.roles.values())
    return covers.confidants(subject) if is_a_cover else None


def is_secret(ctx: Context, subject: Fighter | Gang | None, fact: str, value: str) -> bool:
    """Return whether a fact, by its name, is one that rivals can't read from the subject's sheet."""
    if fact in _ITEM_FACTS:
        kinds = {each.kind for each in ctx.catalogue.items.values() if each.name == value}
        on_show = bool(kinds) and kinds <= {*WEAPONS, "armour"}
        return not (on_show and isinstance(subject, Fighter))
    return fact in ("Credits", "Notes", "Add territory", "Remove territory")
