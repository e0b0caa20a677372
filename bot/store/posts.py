"""A public message, as it is stored until it has been sent."""

import json
import zlib
from typing import Any

from pydantic_core import to_jsonable_python

from rules.tagged import Tagged
from rules.value import Value


class Upload(Tagged, tag="Upload"):
    """A picture or other file. It holds all that its reader may see, and is made only as it is sent."""

    @property
    def filename(self) -> str:
        raise NotImplementedError

    @property
    def alt(self) -> str:
        return ""

    @property
    def card(self) -> str:
        """Text to show in an embed, with this picture as its thumbnail."""
        return ""

    def render(self) -> bytes:
        """Make the file. This runs off the event loop."""
        raise NotImplementedError


class TypedText(Upload, tag="TypedText"):
    filename = "what-you-typed.txt"
    text: str

    def render(self) -> bytes:
        return self.text.encode(errors="replace")


class Card(Value):
    """How to lay a message out: its news as plain content, and the rest in an embed.

    `byline` and `footer` are plain text. `portrait` is a WebP in base 64.
    """

    colour: str = ""
    byline: str = ""
    portrait: str = ""
    footer: str = ""
    # Lines of the text: the one to lead with in place of the first, and others for the notification.
    headline: str = ""
    news: tuple[str, ...] = ()
    # Of the events that share a post, the first with the most weight leads it.
    weight: int = 0
    # Keeps the whole post out of an embed, if this event leads it.
    plain: bool = False


class Persona(Value):
    """What a webhook posts under a character's name, in place of the card. It takes the card's portrait."""

    name: str
    prose: str
    dice: str = ""


class Post(Value):
    """One Discord message. `marker` ends its text or footer, and finds it after an uncertain attempt."""

    lane: str
    text: str
    marker: str
    components: list[dict[str, Any]]
    # The scene whose status post this is.
    board: str | None = None
    upload: Upload | None = None
    # The public entry that it reports.
    entry: int | None = None
    # The user who gets it as a DM, with a pointer to its lane.
    to: int | None = None
    card: Card | None = None
    persona: Persona | None = None
    # The message that this takes the place of. With no persona, that message is deleted.
    revises: int | None = None

    def checksum(self) -> int:
        """Return a checksum of what a reader sees, apart from the marker."""
        shown = to_jsonable_python([self.text, self.components, self.upload, self.card])
        return zlib.crc32(json.dumps(shown, sort_keys=True).encode())
