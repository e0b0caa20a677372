"""Refusing a `.env` file whose settings would be skipped, or read as something other than what was typed."""

import re
from collections.abc import Collection
from pathlib import Path

from dotenv.parser import Binding, parse_stream

from bot.runtime.errors import StartupError

PATH = Path(".env")
ENCODING = "utf-8-sig"

# What Notepad and TextEdit make of the name.
_MISNAMED = (".env.txt", "env.txt", ".env.rtf")


def check_lines(names: Collection[str]) -> None:
    """Check the lines that set any of `names`. A refusal never quotes one, since it may hold a secret."""
    if not PATH.is_file():
        return
    setting = re.compile(rf"^[^\S\n]*(?:export +|set +|\$env:)?({'|'.join(names)})\b", re.I | re.M)
    with PATH.open(encoding=ENCODING) as file:
        for binding in parse_stream(file):
            text, first_line = binding.original
            if (found := setting.search(text)) and (fault := _fault_in(binding, found[1].upper())):
                line = first_line + text.count("\n", 0, found.start())
                raise StartupError(f"Can't read line {line} of .env: {fault}")


def check_name() -> None:
    """Refuse a file that was probably meant to be `.env`."""
    for name in _MISNAMED:
        if Path(name).is_file():
            raise StartupError(f"{name} is not read. Save it as plain text, named just .env.")


def _fault_in(binding: Binding, name: str) -> str | None:
    typed, value = binding.original.string, binding.value or ""
    unread = (binding.key or "").upper() != name
    # In quotes, the two backslashes that start a network path become one.
    halved = re.search(r"""=\s*["']\\\\[^\\]""", typed)
    if "\\" in typed and (unread or halved or re.search(r"[\x00-\x1f]", value)):
        return f"inside quotes, a backslash changes the next character. Write {name}=value with no quotes."
    if unread or re.search(r"^[“”„‘’]|\n.", value):
        return f"write it as {name}=value, on a line of its own and with no quotes."
    return None
