"""The form for a tabletop game, and reading what was filled in."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from bot.ui.matching import match, match_all
from bot.ui.messages import SELECT_LIMIT, PickField, SelectOption, TextField
from rules.errors import Refusal
from rules.names import fold
from rules.underhive.records import Fighter
from rules.underhive.sector.action.tabletop import Result

WHAT = "fighter in this confrontation"
LONGEST = 4000

_TIMES = re.compile(r"(.+?)\s+[x×]\s?([1-9][0-9]?)", re.IGNORECASE)
_NUMBER = re.compile(r"[0-9]{1,3}")


def fields(sides: Mapping[str, Sequence[Fighter]], victims: Mapping[int, str]) -> list[TextField | PickField]:
    """Return the form's fields, given each gang's name and fighters, and the wounds that were picked."""
    everyone = [each for side in sides.values() for each in side]
    rows = "\n".join(f"{each.name}: " for each in everyone)
    wounds = "\n".join(f"{each.name}: {victims.get(each.id, '')}" for each in everyone)
    out: list[TextField | PickField] = [
        PickField("fallen", f"Went Out: {gang}", _picks(side)) for gang, side in sides.items() if side
    ]
    if any(len(side) > SELECT_LIMIT for side in sides.values()):
        out = [TextField("out", "Went Out, with commas between")]
    missed: TextField | PickField = PickField("absent", "Did not take part", _picks(everyone))
    if not 0 < len(everyone) <= SELECT_LIMIT:
        missed = TextField("missed", "Did not take part, with commas between")
    return [
        *out,
        TextField("wounds", "Whom each wounded, like: Grub x2, Skiv", wounds, longest=LONGEST),
        TextField("survival", "Any dice rolled: injury D66, and D6 for XP", rows, longest=LONGEST),
        missed,
    ]


def _picks(fighters: Sequence[Fighter]) -> list[SelectOption]:
    return [SelectOption(each.id, each.name) for each in fighters]


def named(fighters: list[Fighter], ticked: Collection[int], typed: str) -> list[int]:
    """Return the fighters who were ticked or, in a gang too large for that, typed."""
    if not set(ticked) <= {each.id for each in fighters}:
        raise Refusal("Someone who was ticked is no longer in this confrontation. Open /confront again.")
    return list(dict.fromkeys([*ticked, *(each.id for each in match_all(typed, fighters, WHAT))]))


def read(
    fighters: list[Fighter], winner: int | None, out: list[int], missed: list[int], wounds: str, dice: str
) -> Result:
    """Return the game's result. In `dice`, two digits are an injury roll, and one is the roll for XP."""
    injuries: dict[int, int] = {}
    survival: dict[int, int] = {}
    for fighter, typed in _rows(dice, fighters):
        for word in re.findall(r"[^\s,;]+", typed):
            if not _NUMBER.fullmatch(word):
                raise Refusal(f"Give only numbers after {fighter.name}, like 34 for an injury or 5 for XP.")
            rolls = injuries if len(word) > 1 else survival
            if fighter.id in rolls:
                raise Refusal(f"{fighter.name} has two rolls of one kind. A fighter has only one of each.")
            rolls[fighter.id] = int(word)
        if fighter.id in injuries and fighter.id not in out:
            raise Refusal(f"{fighter.name} has an injury roll, but is not ticked as Out.")
    present = tuple(each.id for each in fighters if each.id not in missed)
    return Result(winner, present, tuple(out), tuple(_wounds(wounds, fighters)), injuries, survival)


def _rows(text: str, fighters: list[Fighter]) -> Iterator[tuple[Fighter, str]]:
    """Yield each line that was filled in, as its fighter and what follows her name."""
    longest_first = sorted(fighters, key=lambda each: -len(each.name))
    for line in filter(None, map(str.strip, text.splitlines())):
        # A name may have a colon of its own.
        fighter = next((each for each in longest_first if line.startswith(f"{each.name}:")), None)
        name, colon, rest = line.partition(":")
        if fighter:
            rest = line.removeprefix(f"{fighter.name}:")
        elif not colon:
            raise Refusal(f'"{line[:60]}" needs a fighter and a colon first, as the form had them.')
        if rest.strip():
            yield fighter or match(name, fighters, WHAT), rest.strip()


def _wounds(text: str, fighters: list[Fighter]) -> Iterator[tuple[int, int]]:
    with_commas = [fold(each.name) for each in fighters if "," in each.name]
    for dealer, typed in _rows(text, fighters):
        separator = ";" if any(name in fold(typed) for name in with_commas) else "[,;]"
        for entry in filter(None, map(str.strip, re.split(separator, typed))):
            name, times = found.groups() if (found := _TIMES.fullmatch(entry)) else (entry, 1)
            yield from [(dealer.id, match(name, fighters, WHAT).id)] * int(times)
