"""Writing out a table that the engine rolls on."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from bot.features.guides import Topic
from bot.ui.messages import lines
from bot.ui.text import small
from rules.dice import Chart

T = TypeVar("T")


def banded(rows: Iterable[tuple[int, str]], rolls: Sequence[int]) -> list[str]:
    """Format a table of rolls. Each row holds the highest of `rolls` that gives it."""
    found, below = [], rolls[0] - 1
    for highest, text in rows:
        lowest = next((each for each in rolls if each > below), highest)
        found.append(f"**{lowest}{f'-{highest}' if highest > lowest else ''}** {text}")
        below = highest
    return found


def chart(name: str, table: Chart[T], words: Callable[[T], str] = str, note: str = "") -> Topic:
    dice = f"{table.count if table.count > 1 else ''}D{table.sides}"
    rows = banded(
        ((highest, words(row)) for highest, row in table.rows),
        range(table.count, table.count * table.sides + 1),
    )
    return Topic(name, "Table", lines(f"Roll {dice}.", rows, note and small(note)))


def grid(rows: Iterable[Iterable[object]]) -> str:
    """Line figures up in columns."""
    cells = [[str(each) for each in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return lines("```", (" ".join(map(str.rjust, row, widths)) for row in cells), "```")
