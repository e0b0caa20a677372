"""What a roster's headings mean, whatever a club calls its columns."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import groupby, zip_longest

from bot.games.underhive.rosters import cells
from bot.games.underhive.rosters.cells import squash, words_in
from bot.games.underhive.rosters.grid import Cell, Grid
from bot.games.underhive.rosters.vocabulary import by_word
from bot.games.underhive.words import HEADINGS
from rules.errors import Refusal
from rules.names import tidy
from rules.underhive.effects import STAT_NAMES
from rules.value import Value

MOST_COLUMNS = 100
NO_HEADINGS = (
    "No row has both a Name heading and a Class heading (or Type, or Rank). Put them above the fighters,"
    " with one fighter to a row. /roster export shows the layout."
)
LATER_EDITION = (
    "That roster is for the current edition of Necromunda (2017 and later), with characteristics such as 3+."
    " This campaign plays the classic edition, whose profiles, weapons and skills are different,"
    " so nothing was imported."
)

_FIELDS = by_word(
    {
        "name": "name, fighter, fighter name, fighter's name, model, model name, ganger name, character,"
        " character name, member, gang member, miniature",
        "class": "class, type, rank, role, fighter type, ganger type, model type, position",
        "origin": "started as",
        **{
            stat: f"{short}, {name}" for short, (stat, name) in zip(HEADINGS, STAT_NAMES.items(), strict=True)
        },
        "xp": "xp, exp, experience, experience points, total xp, current xp, total exp, xp total, exp points",
        "due": "advances due",
        "kit": "weapon, equipment, equip, gear, wargear, kit, item, armour, armor, grenade, ammo, melee,"
        " ranged, melee weapon, ranged weapon, primary, secondary, primary weapon, secondary weapon, pistol,"
        " sidearm, weapon name, main weapon, close combat, hand to hand, hth, ccw, gun, loadout, armament,"
        " basic weapon, special weapon, heavy weapon, other equipment, weaponry",
        "skills": "skill, power, psychic power, wyrd power, mutation, abilities",
        "injuries": "injury, injuries, serious injuries, lasting injuries, serious injury",
        "traits": "advances, advancements",
        "notes": "note, comment, remarks, background",
        "status": "status, state, condition, fate",
        "dead": "dead, deceased, kia, retired",
        "alive": "alive, active",
        "gang": "gang, gang name",
        "house": "house, gang type, gang house, faction",
        "credits": "credits, creds, gang credits, cash",
        "stash": "stash, gang stash",
        "lands": "territory, territories, turf",
        "worth": "cost, worth, value, total, total cost, total value, rating, points, pts, price, base cost",
        "profile": "range, rng, short, long, l, short range, long range, to hit, hit, acc, accuracy, dam,"
        " dmg, damage, d, save, sv, save mod, save modifier, mod, ap, ammo roll,"
        " am, weapon strength, weapon str",
        "later": "cl, cool, wil, wp, willpower",
    }
) | by_word({"move": "move, mv, mov", "strength": "str", "initiative": "init, ini", "attacks": "att, atk"})
_RATING = re.compile(r"[0-9] ?\+?|auto.*", re.IGNORECASE)
_BEST_NAMES = words_in("name, fighter name, ganger name, character name")

TRAITS = ("kit", "skills", "injuries")
# A fighter may have these in several columns, and on several rows.
LISTS = (*TRAITS, "traits", "notes")
OF_THE_GANG = ("gang", "house", "credits", "stash", "lands")
_OF_A_FIGHTER = {"class", "xp", *STAT_NAMES, *TRAITS, "traits"}
_KNOWN_BY_LAST_WORD = ("kit", "injuries", "worth")


class Column(Value):
    """A roster's column. `field` is "other" under a heading that means nothing here, and empty under none."""

    field: str
    heading: str


@lru_cache(maxsize=4096)
def field_of(heading: str) -> str | None:
    """Return the field that a heading means, ignoring numbers and brackets: "Weapon 2", "Move (m)"."""
    bare = re.sub(r"\(.*\)|\d", "", heading) if len(heading) <= 60 else ""
    if found := _field(bare):
        return found
    parts = {_field(part) for part in re.split(r"[&/,+]|\band\b", bare, flags=re.IGNORECASE)}
    if len(parts) == 1:
        return parts.pop()
    if parts == {"name", "class"}:
        return "name"
    return "traits" if parts <= {*LISTS, "wounds"} else None


def _field(text: str) -> str | None:
    word = squash(text)
    return _FIELDS.get(word) or (_FIELDS.get(word.removesuffix("s")) if len(word) > 3 else None)


def are_headings(row: list[Cell], is_class: Callable[[str], object]) -> bool:
    """Return whether a row is headings. One with a class, like "Name: Vex, Type: Ganger", is not."""
    texts = [cell.text for cell in row if cell.text]
    fields = set(map(field_of, texts))
    if "name" in fields:
        return bool(fields & _OF_A_FIGHTER) and not any(map(is_class, texts))
    return "class" in fields and len(fields & _OF_A_FIGHTER) > 1 and "ganger" in map(squash, texts)


def are_subheadings(row: list[Cell]) -> bool:
    fields = [field_of(cell.text) for cell in row if cell.text]
    return 2 * sum(map(bool, fields)) > max(2, len(fields)) and not any(":" in cell.text for cell in row)


def combined(upper: list[Cell], lower: list[Cell]) -> list[str]:
    """Return one heading for each column of two rows, where the upper one may span several columns."""
    headings, group = [], ""
    for above, below in zip_longest(*([cell.text for cell in row] for row in (upper, lower)), fillvalue=""):
        group = above or group
        listed = field_of(group) in LISTS and below and (field_of(below) == "name" or below.isdigit())
        if listed:
            headings.append(group)
        elif field_of(below) or not field_of(above):
            headings.append(below or above)
        else:
            headings.append(above)
    return headings


def columns_of(headings: list[str], body: Grid, is_class: Callable[[str], object]) -> list[Column]:
    def values(at: int) -> list[str]:
        return [row[at].text for row in body if at < len(row) and not cells.is_blank(row[at].text)]

    def classes_in(at: int) -> int:
        return sum(1 for text in values(at) if is_class(text))

    fields = [field_of(heading) or ("other" if heading else "") for heading in headings]
    if "name" not in fields and "ganger" in map(squash, headings):
        fields[list(map(squash, headings)).index("ganger")] = "name"
    for at, heading in enumerate(headings):
        if squash(heading) == "ammo" and any(map(_RATING.fullmatch, values(at))):
            fields[at] = "profile"
        elif fields[at] == "wounds" and any(len(text) > 4 and text[:3].isalpha() for text in values(at)):
            fields[at] = "injuries"
        elif fields[at] == "other" and (last := field_of(heading.split()[-1])) in _KNOWN_BY_LAST_WORD:
            fields[at] = last
    _find_weapon_strength(fields)
    # Beside a W, a column of Wounds is for those lost in a game.
    if "w" in map(squash, headings):
        _keep_best(fields, "wounds", lambda at: squash(headings[at]) == "w")
    _keep_best(fields, "name", lambda at: squash(headings[at]) in _BEST_NAMES)
    _keep_best(fields, "class", classes_in)
    for at, field in enumerate(fields):
        if field in ("other", "status") and "class" not in fields and 2 * classes_in(at) > len(values(at)):
            fields[at] = "class"
    found = [Column(field, tidy(heading[:30])) for field, heading in zip(fields, headings, strict=True)]
    for field in (*STAT_NAMES, "xp", "due", "origin"):
        if len(same := [each.heading for each in found if each.field == field]) > 1:
            raise Refusal(f"The columns {same[0]} and {same[1]} mean the same. Rename or remove one.")
    return found


def _find_weapon_strength(fields: list[str]) -> None:
    """Assign an S or Str after a weapon to the weapon, unless it is among the characteristics."""
    start = 0
    for is_figure, group in groupby(list(fields), key=lambda field: field in ("profile", "strength")):
        end = start + len(list(group))
        among_stats = {*fields[max(0, start - 1) : start], *fields[end : end + 1]} & {"bs", "toughness"}
        by_weapon = (
            fields[start - 1] == "kit" or "profile" in fields[start:end] or "strength" in fields[:start]
        )
        if is_figure and by_weapon and "kit" in fields[:start] and not among_stats:
            fields[start:end] = ["profile"] * (end - start)
        start = end


def _keep_best(fields: list[str], field: str, score: Callable[[int], int]) -> None:
    """Turn all but the best of one field's columns into "other"."""
    same = [at for at, each in enumerate(fields) if each == field]
    if len(same) > 1:
        for at in sorted(same, key=score, reverse=True)[1:]:
            fields[at] = "other"
