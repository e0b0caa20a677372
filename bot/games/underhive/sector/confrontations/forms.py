"""The form for a tabletop game, and reading what was typed in it."""

import re
from collections.abc import Iterator

from bot.ui.matching import match, match_all
from bot.ui.messages import TextField
from rules.errors import Refusal
from rules.names import fold
from rules.underhive.records import Fighter
from rules.underhive.sector.action.tabletop import Result

BLANKS = (
    TextField("out", "Went Out, with any D66: Grub = 34, Skiv"),
    TextField("wounds", "Wounding hits: Vex > Grub x2, Nix > Skiv"),
    TextField("survival", "Any D6 rolled for XP: Vex = 5, Nix = 2"),
    TextField("missed", "Anyone listed who did not take part"),
)
WHAT = "fighter in this confrontation"

_ROLL = re.compile(r"(.+?)\s*[=:]\s*([0-9]{1,3})")
_WOUND = re.compile(r"(.+?)\s*(?:-?>|→)\s*(.+?)(?:\s+[x×]\s?([1-9]))?", re.IGNORECASE)


def read(
    fighters: list[Fighter], winner: int | None, out: str, wounds: str, survival: str, missed: str
) -> Result:
    away = match_all(missed, fighters, WHAT)
    casualties, survivors = _rolls(out, fighters), _rolls(survival, fighters)
    if None in survivors.values():
        raise Refusal("Give each roll for XP after its fighter, like Vex = 5.")
    return Result(
        winner,
        tuple(each.id for each in fighters if each not in away),
        tuple(casualties),
        tuple(_wounds(wounds, fighters)),
        {id: roll for id, roll in casualties.items() if roll is not None},
        {id: roll for id, roll in survivors.items() if roll is not None},
    )


def _entries(text: str, fighters: list[Fighter]) -> Iterator[str]:
    """Split at commas and lines, except a line with a fighter whose name has a comma."""
    awkward = [fold(each.name) for each in fighters if "," in each.name]
    for line in text.splitlines():
        parts = [line] if any(name in fold(line) for name in awkward) else re.split("[,;]", line)
        yield from filter(None, map(str.strip, parts))


def _rolls(text: str, fighters: list[Fighter]) -> dict[int, int | None]:
    rolls: dict[int, int | None] = {}
    for entry in _entries(text, fighters):
        found = None if any(fold(each.name) == fold(entry) for each in fighters) else _ROLL.fullmatch(entry)
        fighter = match(found[1] if found else entry, fighters, WHAT)
        if fighter.id in rolls:
            raise Refusal(f"{fighter.name} is listed twice in one box. A fighter has only one such roll.")
        rolls[fighter.id] = int(found[2]) if found else None
    return rolls


def _wounds(text: str, fighters: list[Fighter]) -> Iterator[tuple[int, int]]:
    for entry in _entries(text, fighters):
        if not (found := _WOUND.fullmatch(entry)):
            raise Refusal(f'"{entry[:60]}" does not say who wounded whom. Write it like Vex > Grub.')
        dealer, victim, times = found.groups()
        yield from [(match(dealer, fighters, WHAT).id, match(victim, fighters, WHAT).id)] * int(times or 1)
