"""What each field of the catalogue may hold, so that no house rule can stall a roll or overflow a post.

A field is listed by its name, or as "Class.name" where one name has two meanings.
"""

from collections.abc import Mapping
from typing import TypeVar, get_args

from rules.underhive.catalogue import Kind
from rules.underhive.effects import HIGHEST, Stats
from rules.underhive.injuries import ESCAPED, FATES

T = TypeVar("T")

# A key has to fit in a button's 100 characters, beside its request.
LONGEST_KEY = 24
MOST_ENTRIES = 300
# Discord's limit on a select, through which categories and territories are chosen.
MOST_OPTIONS = 25
# The characters that a campaign's house rules may take up, as stored.
MOST_STORED = 100_000

# Words that stand where a key does, and mean something else.
RESERVED = {
    "items": {*get_args(Kind)},
    "skills": {*Stats._fields, "skill"},
    "categories": {*Stats._fields},
    "injuries": {*FATES, ESCAPED},
}

TEXTS = {"name": 40, "Package.name": 60, "Mode.name": 20, "text": 200}

ANY_NUMBER = (0, 3)
NUMBERS = {
    **dict.fromkeys(("cost", "price", "credits", "ally_budget"), (0, 10_000)),
    **{f"Stats.{stat}": (0, most) for stat, most in HIGHEST._asdict().items()},
    **dict.fromkeys(("bonus", "to_hit", "hard_to_hit", "melee_initiative", "ammo_bonus"), (-3, 3)),
    **dict.fromkeys(("short", "long"), (0, 100)),
    **dict.fromkeys(("most_dice", "spoils_on", "blast", "follow_up"), (0, 6)),
    **dict.fromkeys(("dodge", "ward", "aura", "tough_hide"), (0, 5)),
    **dict.fromkeys(("save_mod", "melee_save_mod"), (-6, 0)),
    "strength": (0, 10),
    "ammo": (0, 7),
    "gun_percent": (0, 500),
    "save": (2, 7),
    "hands": (1, 2),
    "from_count": (1, 6),
    "xp": (0, 400),
    "free_advances": (0, 10),
    "most": (0, 200),
    "to": (0, 66),
}

ANY_LIST = 12
LISTS = {"may_buy": 100, "uses": 30, "modes": 6, "followers": 6, "resist": 3, "splits_into": 3, "stats": 2}

# Numbers that may be rolled: the least and the most that each may come to.
AMOUNTS = {"damage": (1, 20), "count": (1, 12), "rare": (0, 2000), "income": (0, 2000), "hired_xp": (0, 400)}
# Those that may be "", for none.
OPTIONAL = {"rare", "hired_xp"}

# Fields that name an entry, and the section that it is in.
REFERENCES = {
    **dict.fromkeys(("needs", "kit", "may_buy", "pistols", "uses", "items"), "items"),
    **dict.fromkeys(("inflicts", "cures"), "marks"),
    **dict.fromkeys(("mends", "classic", "result"), "injuries"),
    **dict.fromkeys(("role", "followers", "splits_into"), "roles"),
    **dict.fromkeys(("categories", "free_categories", "rolls_on", "mastery"), "categories"),
    "skills": "skills",
    "spoils_to": "lands",
}
# Those that may hold a reserved word of that section instead.
OR_RESERVED = {"uses": set(get_args(Kind)), "result": set(FATES)}


def limit(limits: Mapping[str, T], owner: type, name: str, otherwise: T) -> T:
    return limits.get(f"{owner.__name__}.{name}", limits.get(name, otherwise))
