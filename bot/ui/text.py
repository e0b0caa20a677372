"""Turning players' text and the game's numbers into Discord's markdown."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping

from rules.deadlines import NEVER

_MARKUP = re.compile(r"[\\*_~`|<>\[\]#@]|:(?=\S)|^[-+]|(?<=^\d)\.|(?<=^\d\d)\.", re.MULTILINE)
_PING = re.compile(r"(?<!\\)<@!(\d+)>")
_MENTION = re.compile(r"(?<!\\)<@!?\d+>")


def escape(text: str) -> str:
    """Make text show as typed: no formatting, link, emoji code or mention."""
    if text.isascii() and text.replace(" ", "").isalnum():
        return text
    plain = _MARKUP.sub(r"\\\g<0>", text)
    return plain if plain.isascii() else "\n".join(map(isolate, plain.split("\n")))


def isolate(line: str) -> str:
    """Isolate right-to-left text, which would otherwise swap places with a number or a name beside it."""
    leftward = [way != "L" for way in map(unicodedata.bidirectional, line) if way in ("L", "R", "AL")]
    if not leftward or not (leftward[0] or leftward[-1]):
        return line
    opening = "\N{RIGHT-TO-LEFT ISOLATE}" if leftward[0] and leftward[-1] else "\N{LEFT-TO-RIGHT ISOLATE}"
    return f"{opening}{line}\N{POP DIRECTIONAL ISOLATE}"


def mention(user: int) -> str:
    """Mention a user without notifying her. A negative id is a member who has erased her data."""
    return f"<@{user}>" if user > 0 else "(a former player)"


def ping(user: int) -> str:
    """Mention a user, and notify her too. Escaped text can never take this form."""
    return f"<@!{user}>" if user > 0 else mention(user)


def has_mention(text: str) -> bool:
    return _MENTION.search(text) is not None


def has_ping(text: str) -> bool:
    return _PING.search(text) is not None


def pings(text: str) -> tuple[str, list[int]]:
    """Return text as Discord should get it, and the only users that it may notify."""
    users = dict.fromkeys(int(user) for user in _PING.findall(text))
    return _PING.sub(r"<@\1>", text), list(users)


def when(at: int) -> str:
    """Show a time in the reader's own zone."""
    return f"<t:{at}:f> (<t:{at}:R>)" if at < NEVER else "a time to be set (the clock is paused)"


def small(text: str) -> str:
    return f"-# {text}"


def quote(escaped: str) -> str:
    return "\n".join(f"> {line}" for line in escaped.splitlines())


def ending(reason: str) -> str:
    """End a sentence with a player's reason, if she gave one."""
    return f": {reason}" if reason else "."


def listing(items: Iterable[str], last: str = "and") -> str:
    *first, final = [*items] or ["nobody"]
    return f"{', '.join(first)} {last} {final}" if first else final


def applicable(phrases: Mapping[str, object]) -> list[str]:
    """Return the phrases whose conditions hold."""
    return [phrase for phrase, holds in phrases.items() if holds]


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def size(text: str) -> int:
    """Measure text in UTF-16 units, the strictest way that Discord might."""
    return len(text.encode("utf-16-le")) // 2


def clip(text: str, limit: int) -> str:
    if size(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * limit - 2].decode("utf-16-le", "ignore") + "…"


def split(text: str, limit: int) -> list[str]:
    """Cut text into pieces that fit, between lines where it can. Nothing is lost."""
    if size(text) <= limit:
        return [text]
    pieces: list[str] = []
    for line in (part for whole in text.split("\n") for part in _wrap(whole, limit)):
        if pieces and size(pieces[-1]) + 1 + size(line) <= limit:
            pieces[-1] += "\n" + line
        else:
            pieces.append(line)
    return [piece for piece in pieces if piece.strip()]


def _wrap(line: str, limit: int) -> Iterator[str]:
    prefix = next((mark for mark in ("-# ", "> ") if line.startswith(mark)), "")
    while size(line) > limit:
        head = clip(line, limit)[:-1]
        # Failing a space, never cut between a backslash and what it escapes. A run of them goes in pairs.
        hard_cut = len(head.rstrip("\\")) or len(head) // 2 * 2
        cut = head.rfind(" ") if " " in head[limit // 4 :] else hard_cut
        yield line[:cut]
        line = prefix + line[cut:].lstrip()
    yield line
