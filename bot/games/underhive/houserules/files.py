"""House rules as a TOML file, in and out."""

import json
import re
import tomllib

import tomli_w

from bot.store.posts import Upload
from rules.errors import Refusal
from rules.names import tidy
from rules.underhive.houserules import shapes
from rules.underhive.houserules.records import catalogue_from
from rules.underhive.houserules.shapes import Plain

LARGEST = 2**19
# tomllib's time grows with the square of a dotted key's length.
MOST_DOTS = 40

_HOW_TO_WRITE = (
    "Use straight quotes for text, plain digits for numbers, and no spaces in a key:"
    ' [items.nail_gun], name = "Nail gun", save = 5, playable = true'
)

PREAMBLE = """\
# Edit this file, or write a short one with only what you want to change. Then: /houserules upload
# An entry or a field that you leave out stays as it is. To clear a field, set it to 0, false, "" or [].
# In an entry, `reset = true` restores the standard, and `remove = true` removes one of your own.
# /houserules fields lists every field, with the values that it takes.
"""


def read(data: bytes) -> Plain:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("That file isn't UTF-8 text. Save it as plain text in UTF-8, and try again.") from None
    # Text that is pasted from a chat or a web page has no-break spaces, which look like any others.
    lines = re.split(r"\r\n?|\n", text.replace("\xa0", " "))
    for number, line in enumerate(lines, start=1):
        if line.count(".") > MOST_DOTS and not line.lstrip().startswith("#"):
            raise Refusal(f"Line {number} has more than {MOST_DOTS} full stops. Shorten it or split it.")
    try:
        file = tomllib.loads("\n".join(lines))
    except (ValueError, RecursionError) as error:
        raise Refusal(f"That isn't valid TOML, so nothing changed. {_cause(error, lines)}") from None
    if not file:
        raise Refusal("That file has no entries. Start from /houserules download.")
    return file


def _cause(error: Exception, lines: list[str]) -> str:
    if not isinstance(error, tomllib.TOMLDecodeError):
        return "A value is far too long, or too deeply nested."
    message, _, where = str(error).rpartition(" (at ")
    number = where.removeprefix("line ").partition(",")[0]
    if not number.isdigit():
        return f"{message[:200]}, at the end of the file."
    line = lines[int(number) - 1].strip()
    return f"{message[:200]}, in line {number}:\n{tidy(line[:100])}\n{_HOW_TO_WRITE}"


def write(data: Plain) -> str:
    parts = [PREAMBLE]
    for name, part in data.items():
        if name in shapes.TABLES:
            parts += [f"[[{name}]]\n{tomli_w.dumps(row)}" for row in part]
        else:
            parts += [tomli_w.dumps({name: {key: _no_nulls(entry)}}) for key, entry in part.items()]
    return "\n".join(parts)


def _no_nulls(entry: Plain) -> Plain:
    return {name: "" if value is None else value for name, value in entry.items()}


class RulesFile(Upload, tag="RulesFile"):
    """All of a campaign's data, or only where it departs from the standard."""

    departures: str
    whole: bool

    @property
    def filename(self) -> str:
        return "campaign-data.toml" if self.whole else "house-rules.toml"

    def render(self) -> bytes:
        data = shapes.whole(catalogue_from(self.departures)) if self.whole else json.loads(self.departures)
        return write(data).encode()
