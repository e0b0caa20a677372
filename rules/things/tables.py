"""Reading a random table as people paste it: with dice ranges, with weights, or as a plain list."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, groupby

from rules import names
from rules.dice import roll
from rules.dice.interface import D66
from rules.errors import Refusal
from rules.things.records import Row
from rules.things.table_columns import SPAN, lines_of_columns

MOST_ROWS = 200
LONGEST = 4000
MOST_INLINE = 5

INLINE = re.compile(r"\[\[(.+?)\]\]")
_RANGED = re.compile(rf"[(\[]?({SPAN})(?:[)\].:=]+|(?= ))[-–—:= ]*(.+)", re.IGNORECASE)
_WEIGHTED = (
    re.compile(r"(?P<weight>\d{1,4}) ?(?:[x×*](?= )|%)[-: ]*(?P<text>.+)", re.IGNORECASE),
    re.compile(
        r"(?P<text>.+?)(?: [x×*] ?| \((?=\d+%?\))|: ?| (?=\d+%))(?P<weight>\d{1,4})%?\)?", re.IGNORECASE
    ),
)
_DICE = re.compile(r"(?<![\w\[])(\d{0,2})d(\d{1,4}|%)(?![\w\]])", re.IGNORECASE)
_COMMON_SIDES = (4, 6, 8, 10, 12, 20)
# "3 or less" and "6+" run to the ends of the dice.
_OR_LESS, _OR_MORE = ("less", "lower"), ("+", "more", "higher")


def read(text: str) -> tuple[str, list[Row]]:
    """Return a table's dice and its rows, or refuse with the cause."""
    lines = _lines(names.at_most(LONGEST, text, "A table"))
    heading = ""
    if len(lines) > 2 and not _RANGED.fullmatch(lines[0]) and all(map(_RANGED.fullmatch, lines[1:3])):
        heading = lines.pop(0)
    if not 2 <= len(lines) <= MOST_ROWS:
        raise Refusal(
            f"A table needs 2 to {MOST_ROWS} rows, and that has {len(lines)}. "
            "Put each on its own line, or a semicolon between them."
        )
    for line in lines:
        _check_inline(line)
    first = _RANGED.fullmatch(lines[0]) and not _WEIGHTED[0].fullmatch(lines[0])
    if first and (
        2 * len([*filter(_RANGED.fullmatch, lines)]) > len(lines) or not lines[0].split()[0].isdigit()
    ):
        return _by_range(lines, heading)
    return _by_weight(lines)


def written(rows: Iterable[Row]) -> str:
    """Return a table's rows as text."""
    return "\n".join(f"{_span(row.low, row.high)}: {row.text}" for row in rows)


def _die(sides: int) -> str:
    """Return notation for an even roll from 1 to `sides`. 66 takes two dice, as a d66 is tens and units."""
    return "(d6-1)*11+d11" if sides == 66 else f"d{sides}"


def _span(low: int, high: int) -> str:
    return f"{low}" if low == high else f"{low}-{high}"


def _lines(text: str) -> list[str]:
    text = re.sub(r"^```\w*\s*$", "", text.removeprefix("\ufeff"), flags=re.MULTILINE)
    lines = lines_of_columns(text) or text.strip().splitlines()
    if len(lines) == 1:
        lines = _split(lines[0])
    cells = (names.tidy(line.replace("|", " ").replace("**", "")) for line in lines)
    return [re.sub(r"^[-*•] ", "", line) for line in cells if line.strip("-:= ")]


def _split(line: str) -> list[str]:
    """Split one line into rows, at separators or row numbers. Discord turns line breaks into spaces."""
    for mark in (";", "\\n", "| |", "|"):
        if len(parts := re.split(rf"{re.escape(mark)}(?![^\[]*\]\])", line)) > 1:
            return parts
    if dice := re.match(rf"(\d*d\d+) (?={SPAN}[.:)]? )", line, re.IGNORECASE):
        return [dice[1], *_split(line[dice.end() :])]
    rows: list[str] = []
    last = None
    for piece in re.split(rf"(?<![-–—,&\d])(?<!\bto)(?<!\bor),? (?={SPAN}[.:)]? )", line):
        ranged = _RANGED.fullmatch(piece)
        numbers = [int(each) for each in re.findall(r"\d+", ranged[1])] if ranged else []
        follows = numbers and (last is None or numbers[0] in (last + 1, last + 5 if last % 10 == 6 else last))
        if not rows or follows or len(numbers) > 1 or re.match(r"\d+[.:)] ", piece):
            rows.append(piece)
            last = numbers[-1] if numbers else last
        else:
            rows[-1] += f" {piece}"
    numbered = len(rows) > 1 and (rows[0][0].isdigit() or _DICE.search(rows[0]))
    return rows if numbered else line.split(",")


def _check_inline(line: str) -> None:
    if len(rolls := INLINE.findall(line)) > MOST_INLINE:
        raise Refusal(f'A row can have {MOST_INLINE} rolls, and "{line[:30]}" has more.')
    for notation in rolls:
        try:
            roll(notation)
        except Refusal as refusal:
            raise Refusal(f"[[{notation[:30]}]] can't be rolled. {refusal}") from refusal


def _by_weight(lines: Sequence[str]) -> tuple[str, list[Row]]:
    found = [_WEIGHTED[0].fullmatch(line) or _WEIGHTED[1].fullmatch(line) for line in lines]
    texts = [each["text"] if each else line for each, line in zip(found, lines, strict=True)]
    weights = [int(each["weight"]) if each else 1 for each in found]
    if ranged := next((line for line in lines if re.match(r"\d+[-–]\d+:? ", line)), None):
        raise Refusal(f'"{ranged[:30]}" has a range, and other rows have none. Give every row its numbers.')
    if 0 in weights:
        raise Refusal(f'"{texts[weights.index(0)][:30]}" has a weight of 0, so it would never come up.')
    if all(each and "%" in each[0] for each in found) and sum(weights) != 100:
        raise Refusal(f"The percentages add up to {sum(weights)}, and not to 100.")
    rows = zip(accumulate(weights), weights, texts, strict=True)
    return _die(sum(weights)), [Row(high - weight + 1, high, text) for high, weight, text in rows]


def _by_range(lines: Sequence[str], heading: str) -> tuple[str, list[Row]]:
    spans: list[str] = []
    rows: list[Row] = []
    for line in lines:
        if found := _RANGED.fullmatch(line):
            spans.append(found[1].lower())
            rows.append(_row(found[1], found[2]))
        elif line[0].islower():  # A long row, as a page wrapped it.
            rows[-1] = replace(rows[-1], text=f"{rows[-1].text} {line}")
        else:
            raise Refusal(f'"{line[:30]}" needs both a number and a result, as the other rows have.')
    if not _DICE.search(heading) and any(span.endswith(_OR_LESS + _OR_MORE) for span in spans):
        raise Refusal("With a row such as 6+, I can't tell the dice. Put them on a first line, such as 2d6.")
    dice, totals = _dice(heading, min(row.low for row in rows), max(row.high for row in rows), rows)
    for at, (span, row) in enumerate(zip(spans, rows, strict=True)):
        if span.endswith(_OR_LESS):
            rows[at] = replace(row, low=min(row.low, totals[0]))
        elif span.endswith(_OR_MORE):
            rows[at] = replace(row, high=max(row.high, totals[-1]))
    _require_each_total_once(dice, totals, rows)
    return dice, sorted(rows, key=lambda row: row.low)


def _row(span: str, text: str) -> Row:
    digits = re.findall(r"\d+", span)
    low, high = int(digits[0]), int(digits[-1])
    if digits[-1] == "00" and (low or len(digits) == 1):
        low, high = low or 100, 100
    if high < low or (re.search(r",|&|or \d", span) and high != low + 1):
        raise Refusal(f'"{span}" is not a range. Write it from low to high, as in 2-4.')
    return Row(low, high, text)


def _dice(heading: str, low: int, high: int, rows: Sequence[Row]) -> tuple[str, Sequence[int]]:
    """Return the dice that the heading names, or else those that the rows suggest, with their totals."""
    if named := _DICE.search(heading):
        count, sides = int(named[1] or 1), 100 if named[2] == "%" else int(named[2])
    elif low == 11 and all(row.low in D66 and row.high in D66 for row in rows):
        count, sides = 1, 66
    elif low > 1 and high % low == 0 and high // low in _COMMON_SIDES:
        count, sides = low, high // low
    else:
        count, sides = 1, high + 1 if low == 0 else high
    if not count or not sides or count * sides > 10_000:
        raise Refusal("A table's dice can total from 1 to 10,000.")
    if count == 1 and low == 0:
        return f"{_die(sides)}-1", range(sides)
    if (count, sides) == (1, 66) and low > 10:
        return "d66", D66
    return f"{count}d{sides}" if count > 1 else _die(sides), range(count, count * sides + 1)


def _require_each_total_once(dice: str, totals: Sequence[int], rows: Sequence[Row]) -> None:
    hits = {total: sum(row.low <= total <= row.high for row in rows) for total in totals}
    faults = {
        "There is a gap: no row has {}.": [total for total in totals if not hits[total]],
        "Rows overlap: more than one has {}.": [total for total in totals if hits[total] > 1],
        "Those dice can't roll {}.": sorted({end for row in rows for end in (row.low, row.high)} - set(hits)),
    }
    if found := [fault.format(_runs(numbers)) for fault, numbers in faults.items() if numbers]:
        raise Refusal(f"I read that as a {dice} table. {' '.join(found)} For weights, write 3x Rats.")


def _runs(numbers: Sequence[int]) -> str:
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return ", ".join([_span(run[0], run[-1]) for run in runs][:10])
