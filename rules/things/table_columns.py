"""Turning the pasted columns of a spreadsheet, a CSV file or a Markdown table into a random table's lines."""

import csv
import io
import re

from rules import names
from rules.errors import Refusal

SPAN = r"\d{1,4}(?: ?(?:[-‐‑–—−]|to|\.\.|,|or|&) ?\d{1,4}|\+| or (?:more|higher|less|lower))?"
_NUMBERS = re.compile(rf"{SPAN}%?", re.IGNORECASE)
_WEIGHTS = re.compile(r"(weight|chance|odds|frequency|percent)\w*( ?\(?%\)?)?|%", re.IGNORECASE)
_WEIGHT = re.compile(r"(\d{0,4})(?:\.0+)? ?(%?)")
_ROLLS = re.compile(r"\b(roll|dice|die|range|\d*d\d+)\b|\bd%", re.IGNORECASE)

Cells = list[str]


def lines_of_columns(text: str) -> list[str] | None:
    """Return a line for each row, after any heading. None means that no column is all rolls or weights."""
    for separator in "\t|;,":
        rows = _rows(text, separator)
        if weighted := _weighted(rows):
            return weighted
        for column in range(max(map(len, rows), default=0)):
            first = next((at for at, row in enumerate(rows) if _is_numbered(row, column)), len(rows))
            above, body = rows[:first], rows[first:]
            numbered = len(body) > 1 and all(_is_numbered(row, column) for row in body)
            if numbered and (lines := _lines(above, body, column, separator)):
                return lines
    return None


def _rows(text: str, separator: str) -> list[Cells]:
    lines = io.StringIO(text.replace("**", ""), newline="")
    try:
        rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:  # Its quotation marks are part of the words.
        rows = [line.split(separator) for line in lines.getvalue().splitlines()]
    return [list(map(names.tidy, row)) for row in rows if "".join(row).strip("-:= ")]


def _other_cells(row: Cells, column: int) -> str:
    return ", ".join(filter(None, row[:column] + row[column + 1 :]))


def _weighted(rows: list[Cells]) -> list[str]:
    """Return the rows under a heading such as Weight, without a last one that totals them."""
    places = (
        (at, column, cell) for at, row in enumerate(rows) if len(row) > 1 for column, cell in enumerate(row)
    )
    at, column = next(
        ((at, column) for at, column, cell in places if _WEIGHTS.fullmatch(cell)), (len(rows), 0)
    )
    # In "3, Chance" it is a result, and in "Roll, Result, Chance" the rolls decide.
    if any(_NUMBERS.fullmatch(cell) or _ROLLS.fullmatch(cell) for row in rows[at : at + 1] for cell in row):
        return []
    lines = []
    for row in rows[at + 1 :]:
        cell, text = "".join(row[column : column + 1]), _other_cells(row, column)
        if not (weight := _WEIGHT.fullmatch(cell)):
            raise Refusal(f'"{text[:30]}" has the weight "{cell[:10]}". Give it a whole number, such as 3.')
        if not text:
            raise Refusal(f'A row has the weight "{cell}", and no result beside it.')
        if row is not rows[-1] or text.lower() not in ("total", "sum"):
            lines.append(f"{weight[1] or 1}{weight[2] or 'x'} {text}")
    return lines


def _is_numbered(row: Cells, column: int) -> bool:
    return column < len(row) and bool(_NUMBERS.fullmatch(row[column])) and sum(map(bool, row)) > 1


def _lines(above: list[Cells], body: list[Cells], column: int, separator: str) -> list[str]:
    """Return a line for each row, or none if the numbers are only part of the words, as a price is."""
    label = above[-1][column] if above and column < len(above[-1]) else ""
    numbers = [row[column] for row in body]
    texts = [_other_cells(row, column) for row in body]
    pairs = zip(numbers, texts, strict=True)
    if separator == "," and not label and all(text[0].isdigit() for text in texts):
        return []
    if any(each.endswith("%") for each in numbers):
        return [f"{number} {text}" for number, text in pairs]
    leads = not any(cell for row in body for cell in row[:column])
    if leads or _ROLLS.search(label) or not "".join(numbers).isdigit():
        heading = " ".join(["Roll", label, *(cell for row in above for cell in row)])
        return [heading, *(f"{number}: {text}" for number, text in pairs)]
    return [", ".join(filter(None, row)) for row in body] if label and separator in "\t|" else []
