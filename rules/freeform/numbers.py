"""The named numbers of a sheet, and reading them as people write them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rules import names
from rules.errors import Refusal
from rules.party.sheets import MOST_LINES
from rules.references import OnImport, SafeText
from rules.value import Stored

LARGEST = 1_000_000
LONGEST_NAME = 30

Amount = Annotated[int, Field(ge=-LARGEST, le=LARGEST)]

# A number, perhaps out of a maximum, and perhaps with a modifier after it: 7, 7/12, 16 (+3).
_ENTRY = re.compile(
    r"[-•* ]*(?P<name>[^\W\d_](?:[^\W\d]|['’ ]|-(?=[^\W\d]))*+)[:= ]*"
    r"(?P<value>[-+]? ?\d{1,12})%?(?: ?/ ?(?P<most>\d{1,12}))?(?: ?\((?P<modifier>[-+]?\d{1,12})\))?"
    r"(?:\.?$|(?: ?[;|·]| ?,(?!\d{3}))[ ,;|]*| (?=[^\W\d_])(?!d\d))"
)


class Number(Stored):
    """A named number on a sheet. `most` is the maximum of one that runs down, such as hit points."""

    name: Annotated[SafeText, OnImport(lambda name: 0 < len(name) <= LONGEST_NAME)]
    value: Amount
    most: Amount | None = None

    @property
    def amount(self) -> str:
        return f"{self.value}" if self.most is None else f"{self.value}/{self.most}"

    def __str__(self) -> str:
        return f"{self.name} {self.amount}"


def read(text: str) -> list[Number]:
    """Read text such as "STR 16 (+3), HP: 7/12". The modifier in brackets becomes "STR mod"."""
    found: dict[str, Number] = {}
    for line in map(names.tidy, re.sub("[−–]", "-", text).splitlines()):
        while line:
            if not (entry := _ENTRY.match(line)):
                raise Refusal(
                    f'I can\'t read "{line[:30]}". Give each a name and a whole number, as in STR 3, HP 7/12.'
                )
            for number in _numbers_in(entry):
                if found.setdefault(names.fold(number.name), number) is not number:
                    raise Refusal(f"{number.name} is there twice. Give each number a name of its own.")
            line = line[entry.end() :]
    return _within_limit(found.values())


def _numbers_in(entry: re.Match[str]) -> list[Number]:
    name, most = entry["name"].strip(), entry["most"]
    found = [Number(name, int(entry["value"].replace(" ", "")), int(most) if most else None)]
    if entry["modifier"]:
        found.append(Number(f"{name} mod", int(entry["modifier"])))
    return found


def _within_limit(numbers: Iterable[Number]) -> list[Number]:
    if len(numbers := list(numbers)) > MOST_LINES:
        raise Refusal(f"A sheet has room for {MOST_LINES} numbers, and that makes {len(numbers)}.")
    for each in numbers:
        if len(each.name) > LONGEST_NAME:
            raise Refusal(f'A name can have {LONGEST_NAME} characters: "{each.name[:60]}" has more.')
        if max(abs(each.value), each.most or 0) > LARGEST:
            raise Refusal(f"{each.name} is too large: a number can go up to {LARGEST:,}.")
    return numbers


def by_name(numbers: Iterable[Number]) -> dict[str, Number]:
    return {names.fold(each.name): each for each in numbers}


def with_set(numbers: Sequence[Number], given: Iterable[Number]) -> list[Number]:
    """Set some numbers, or add them to the sheet. One that is given no maximum keeps its old one."""
    found = by_name(numbers)
    for key, new in by_name(given).items():
        old = found.get(key, new)
        found[key] = Number(old.name, new.value, old.most if new.most is None else new.most)
    return _within_limit(found.values())


def with_added(numbers: Sequence[Number], given: Iterable[Number]) -> list[Number]:
    """Add to some numbers, none of which rises past its maximum."""
    found = by_name(numbers)
    for key, change in by_name(given).items():
        if not (old := found.get(key)):
            known = ", ".join(each.name for each in numbers) or "no numbers yet"
            raise Refusal(f"There is no {change.name} to add to. The sheet has: {known}.")
        if change.most is not None:
            raise Refusal(f"To change the maximum of {old.name}, use the option set.")
        value = old.value + change.value
        found[key] = replace(old, value=value if old.most is None else min(value, max(old.most, old.value)))
    return _within_limit(found.values())
