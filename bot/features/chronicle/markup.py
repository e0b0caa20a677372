"""From the markdown of our own posts to HTML.

A CommonMark library would read some of what Discord shows as typed, such as "&amp;" or "1) ", as markup.
Players' text comes here with a backslash before each sign that means anything, and leaves escaped for HTML.
"""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from html import escape

from markupsafe import Markup

_INLINE = re.compile(
    r"\\(?P<typed>[^\w\s]|_)|(?P<mark>\*\*|__|~~|\*|`)|<@!?(?P<user>\d+)>|<(?P<channel>#\d+)>"
    r"|(?P<relative> \(<t:\d+:R>\))|<t:(?P<time>\d{1,11})(?::\w)?>|(?P<unsafe>[<>&])"
)
_TAGS = {"**": "b", "__": "u", "~~": "s", "*": "i", "`": "code"}
_BLOCKS = {"-# ": "small", "### ": "head", "## ": "head", "> ": "said", "- ": "item"}
_BLOCK = re.compile("|".join(_BLOCKS))


def html(text: str, people: Mapping[int, str]) -> Markup:
    """Convert a post to HTML. `people` gives the name to show for each Discord account."""
    paragraphs = []
    for line in text.split("\n"):
        found = _BLOCK.match(line)
        if (rest := line[found.end() :] if found else line).strip("` "):
            kind = f' class="{_BLOCKS[found[0]]}"' if found else ""
            paragraphs.append(f"<p{kind}>{_inline(rest, people)}</p>")
    return Markup("".join(paragraphs))


def _inline(line: str, people: Mapping[int, str]) -> str:
    opened: list[str] = []

    def translate(found: re.Match[str]) -> str:
        kind = found.lastgroup
        value = found[kind or 0]
        match kind:
            case "mark" if opened and opened[-1] == _TAGS[value]:
                return f"</{opened.pop()}>"
            case "mark":
                opened.append(_TAGS[value])
                return f"<{opened[-1]}>"
            case "user":
                person = people.get(int(value), "a player")
                return escape(person if line[: found.start()].strip("*_") else person[0].upper() + person[1:])
            case "time":
                return f"{day(int(value))}, {datetime.fromtimestamp(int(value), UTC):%H:%M}"
            case "channel":
                return "a thread"
            case "relative":
                return ""
        return escape(value)

    return _INLINE.sub(translate, line) + "".join(f"</{tag}>" for tag in reversed(opened))


def day(at: int) -> str:
    date = datetime.fromtimestamp(at, UTC)
    return f"{date.day} {date:%B %Y}"
