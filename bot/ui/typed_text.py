"""Handing back what someone typed, when a refusal would otherwise lose it."""

from bot.store.posts import TypedText
from bot.ui.messages import MESSAGE_LIMIT, Message, lines
from bot.ui.text import escape, size
from rules.errors import Refusal


def refusal_message(refusal: Refusal) -> Message:
    """Return the cause, with any text that was typed in a block to copy, or in a file if it is long."""
    cause = escape(str(refusal))
    if not refusal.typed.strip():
        return Message(cause)
    whole = lines(cause, f"```\n{refusal.typed}\n```")
    if "```" not in refusal.typed and size(whole) <= MESSAGE_LIMIT:
        return Message(whole)
    return Message(lines(cause, "What you typed is in this file."), upload=TypedText(refusal.typed))
