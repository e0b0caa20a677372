"""From in-character Markdown to HTML. It fetches nothing, and typed HTML stays text."""

import re
from collections.abc import Mapping
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup

from bot.features.chronicle import markup
from bot.features.speech.prose import STORED_MENTION
from bot.ui.text import escape

# Private characters stand in for a spoiler's ends while the rest is converted.
_OPEN, _CLOSE = "\ue000", "\ue001"
_SPOILER = re.compile(r"(?<!\\)\|\|(.+?)\|\|", re.DOTALL)
_SPOILER_ENDS = re.compile(f"{_OPEN}|{_CLOSE}")
_TEXT_OR_TAG = re.compile(r"(<[^>]*>)|[^<]+")
_DISCORD_ONLY = re.compile(
    r"<a?(?P<emoji>:\w+:)\d+>|<t:(?P<time>\d{1,11})(?::\w)?>"
    r"|<(?P<channel>#\d+)>|<(?P<account>@[!&]?\d+)>|^-# ",
    re.MULTILINE,
)


def _underline(_renderer: Any, tokens: Any, at: int, _options: Any, _env: Any) -> str:
    """Render a bold token's tag, which for `__text__` is an underline, as in Discord."""
    tag = "u" if tokens[at].markup == "__" else "b"
    return f"<{tag}>" if tokens[at].nesting > 0 else f"</{tag}>"


def _heading(_renderer: Any, tokens: Any, at: int, _options: Any, _env: Any) -> str:
    return '<p class="head">' if tokens[at].nesting > 0 else "</p>"


def _converter() -> MarkdownIt:
    converter = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("strikethrough")
    converter.disable(["image", "entity", "code", "lheading", "hr", "reference"])
    for end in ("open", "close"):
        converter.add_render_rule(f"strong_{end}", _underline)
        converter.add_render_rule(f"heading_{end}", _heading)
    return converter


_MARKDOWN = _converter()


def html(prose: str, people: Mapping[int, str]) -> Markup:
    """Convert stored prose. `people` gives the name to show for each member's id."""
    text = STORED_MENTION.sub(lambda found: escape(people.get(int(found[1]), "someone")), prose)
    text = _DISCORD_ONLY.sub(_in_words, _SPOILER_ENDS.sub("", text))
    converted = _MARKDOWN.render(_SPOILER.sub(rf"{_OPEN}\1{_CLOSE}", text))
    return Markup(_hide_spoilers(converted) if _OPEN in converted else converted)


def _in_words(found: re.Match[str]) -> str:
    if found["time"]:
        return markup.day(int(found["time"]))
    return found["emoji"] or {"channel": "a thread", "account": "someone"}.get(found.lastgroup or "", "")


def _hide_spoilers(converted: str) -> str:
    """Cover each run of text by itself, since a spoiler can cross tags and paragraphs."""
    hidden = False

    def cover(found: re.Match[str]) -> str:
        nonlocal hidden
        if found[1]:
            return _SPOILER_ENDS.sub("", found[1])
        shown = ""
        for piece in re.split(f"({_OPEN}|{_CLOSE})", found[0]):
            if piece in (_OPEN, _CLOSE):
                hidden = piece == _OPEN
            elif hidden and piece.strip():
                shown += f'<span class="spoiler" tabindex="0">{piece}</span>'
            else:
                shown += piece
        return shown

    return _TEXT_OR_TAG.sub(cover, converted)
