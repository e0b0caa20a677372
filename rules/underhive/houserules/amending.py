"""Laying a GM's file over a campaign's catalogue. All of it is taken, or none."""

import json
import re
from typing import Any, get_args

from rules.errors import Refusal
from rules.names import fold
from rules.state import State
from rules.underhive.catalogue import Catalogue, Kind, Row, standard
from rules.underhive.effects import Stats
from rules.underhive.houserules import consistency, records, shapes, values
from rules.underhive.houserules.shapes import SECTIONS, TABLES, Plain
from rules.underhive.houserules.values import Place, word
from rules.underhive.injuries import ESCAPED, FATES

MOST_FAULTS = 12
MOST_ENTRIES = 300
# A key has to fit in a button's 100 characters, beside its request.
LONGEST_KEY = 24
# Words that stand where a key does, and mean something else.
RESERVED = {
    "items": {*get_args(Kind)},
    "skills": {*Stats._fields, "skill"},
    "categories": {*Stats._fields},
    "injuries": {*FATES, ESCAPED},
}

# What a GM may well call a section.
ALIASES = {
    **dict.fromkeys(("weapons", "gear", "armour", "equipment"), "items"),
    **dict.fromkeys(("classes", "creatures"), "roles"),
    **dict.fromkeys(("powers", "mutations"), "skills"),
    "territories": "lands",
    "conditions": "marks",
}

_KEY = re.compile(rf"[a-z][a-z0-9_]{{0,{LONGEST_KEY - 1}}}")
_ROLLS = re.compile(r"([0-9]{1,2})(?: ?- ?([0-9]{1,2}))?")


def amended(catalogue: Catalogue, file: Plain) -> Catalogue:
    """Return the catalogue with a file applied, or refuse with each fault's entry and field."""
    top = Place({})
    given = _parts(file, top)
    kept = {section: _kept(catalogue, section, given.get(section, {}), top) for section in SECTIONS}
    top = Place({section: _keys(kept[section], given.get(section, {})) for section in SECTIONS}, top.faults)
    parts: Plain = {name: _section(name, kept[name], given.get(name, {}), top.at(name)) for name in SECTIONS}
    for name in TABLES:
        parts[name] = _table(name, getattr(catalogue, name), given.get(name, []), top.at(name))
    _refuse(top.faults)
    result = Catalogue(**parts)
    _refuse(_dangling(catalogue, result, top) or list(consistency.faults(result)))
    return result


def validate_stored(state: State) -> None:
    """Judge the house rules of an imported campaign as an upload is judged."""
    proposed = [each.departures for each in state.all(records.Proposal)]
    for departures in proposed + [each.departures for each in state.all(records.HouseRules)]:
        try:
            file = json.loads(departures)
            sound = isinstance(file, dict) and not shapes.differing(
                amended(standard(), file), shapes.restored(file)
            )
        except (Refusal, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            sound = False
        if not sound or len(departures) > records.MOST_STORED:
            raise Refusal(
                "That export holds house rules that Hivepost can't accept, so nothing was imported."
            )


def _refuse(faults: list[str]) -> None:
    if faults := list(dict.fromkeys(faults)):
        more = [f"And {len(faults) - MOST_FAULTS} more."] if len(faults) > MOST_FAULTS else []
        listed = (f"• {fault}" for fault in faults[:MOST_FAULTS])
        raise Refusal(
            "\n".join(["Nothing changed. Put this right, and upload the file again:", *listed, *more])
        )


def _parts(file: Plain, top: Place) -> Plain:
    parts: Plain = {}
    for typed, part in file.items():
        name = ALIASES.get(word(typed), word(typed))
        if name in TABLES:
            parts.setdefault(name, []).extend(part if isinstance(part, list) else [part])
        elif name not in SECTIONS:
            top.at(typed).fault(f"There is no such section. {values.suggestion(name, [*SECTIONS, *TABLES])}")
        elif not isinstance(part, dict):
            top.at(typed).fault(f"Give each entry a table of its own, such as [{name}.my_entry].")
        else:
            for key, entry in part.items():
                _add(parts.setdefault(name, {}), name, word(key), entry, top.at(typed).at(key))
    return parts


def _add(entries: Plain, section: str, key: str, entry: Any, place: Place) -> None:
    if not isinstance(entry, dict):
        place.fault(f"A field has to be inside an entry. Start one with a line such as [{section}.my_entry].")
    elif not _KEY.fullmatch(key):
        place.fault(f"A key starts with a letter, and has up to {LONGEST_KEY} of a-z, 0-9 and _.")
    elif key in RESERVED.get(section, ()):
        place.fault("That key has a meaning of its own. Choose another.")
    elif key in entries:
        place.fault("This is given twice.")
    else:
        entries[key] = dict(entry)


def _kept(catalogue: Catalogue, section: str, given: Plain, top: Place) -> Plain:
    """Return a section's entries once `remove` and `reset` are done, and take those two out of `given`."""
    kept, usual = dict(getattr(catalogue, section)), getattr(standard(), section)
    for key, entry in list(given.items()):
        place = top.at(section).at(key)
        asked = [name for name in list(entry) if word(name) in ("remove", "reset")]
        orders = {word(name) for name in asked if values.read(bool, entry.pop(name), place.at(name))}
        if not orders:
            continue
        if key not in usual:
            kept.pop(key, None)
            del given[key]
        elif "remove" in orders:
            place.at("remove").fault("A standard entry can be changed or reset, but not removed.")
        else:
            kept[key] = usual[key]
    return kept


def _keys(kept: Plain, given: Plain) -> dict[str, str]:
    """Map each entry's key and its name to its key, since a file may use either."""
    names = {key: entry.name for key, entry in kept.items()}
    names |= {key: name for key, entry in given.items() if isinstance(name := entry.get("name"), str)}
    return {word(name): key for key, name in names.items()} | {key: key for key in (*kept, *given)}


def _section(section: str, kept: Plain, given: Plain, place: Place) -> Plain:
    entries, kind = dict(kept), SECTIONS[section]
    if len(kept | given) > MOST_ENTRIES:
        place.fault(f"A campaign can have up to {MOST_ENTRIES} of these, the standard ones included.")
        return entries
    for key, entry in given.items():
        if key in kept and entry == shapes.plain(kept[key]):
            continue
        old = shapes.full(kept[key]) if key in kept else shapes.defaults(kind)
        entries[key] = values.read(kind, entry, place.at(key), old | {"key": key})
    return entries


def _table(table: str, rows: tuple[Row, ...], given: list[Any], place: Place) -> tuple[Row, ...]:
    """Return a table in which each given row replaces the rolls that it names."""
    if not given:
        return rows
    kind, results, before = TABLES[table], shapes.by_roll(rows), len(place.faults)
    named: set[int] = set()
    for number, row in enumerate(given[: len(results) + 1]):
        here = place.at(number)
        if not isinstance(row, dict):
            here.fault(f"Give each row a table of its own, under a line [[{table}]].")
            continue
        data = values.table(row, ["roll", *shapes.fields_of(kind)], here)
        rolls = _rolls(data.pop("roll", None), kind.rolls, here.at("roll"))
        if twice := named.intersection(rolls):
            here.at("roll").fault(f"An earlier row has {min(twice)} too.")
        named.update(rolls)
        results |= dict.fromkeys(rolls, shapes.plain(values.read(kind, data, here, {"to": 0})))
    if len(place.faults) > before or results == shapes.by_roll(rows):
        return rows
    return shapes.build_table(table, shapes.table_rows(results))


def _rolls(value: Any, possible: tuple[int, ...], place: Place) -> list[int]:
    typed = str(int(value)) if type(value) in (int, float) and value in possible else value
    found = _ROLLS.fullmatch(fold(typed[:20])) if isinstance(typed, str) else None
    if found:
        low, high = map(int, found.groups(default=found[1]))
        if low in possible and high in possible and low <= high:
            return [roll for roll in possible if low <= roll <= high]
    first, *_, last = possible
    place.fault(
        f'Give a result that the dice can show, such as {last}, or a range, such as "{first}-{last}".'
    )
    return []


def _dangling(old: Catalogue, new: Catalogue, top: Place) -> list[str]:
    """Return a fault for each remaining reference to an entry that the file removed."""
    if not shapes.removed(old, new):
        return []
    for name, part in shapes.departures(new).items():
        if name in SECTIONS:
            for key, entry in part.items():
                values.spelled(SECTIONS[name], entry, top.at(name).at(key))
        else:
            _table(name, getattr(new, name), part, top.at(name))
    return top.faults
