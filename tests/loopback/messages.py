"""Messages and replies, as a test reads them."""

import asyncio
import time
from dataclasses import dataclass, field

EPHEMERAL, LOADING = 1 << 6, 1 << 7
_ONLY_CHILDREN = ("accessory", "component")


def parts_of(message):
    """Walk a message's components, however they are nested."""
    for part in (*(message.get("components") or ()), *filter(None, map(message.get, _ONLY_CHILDREN))):
        yield part
        yield from parts_of(part)


def text_of(message):
    """Join everything that a reader would see as text."""
    texts = [message.get("content"), *(part.get("content") for part in parts_of(message))]
    for embed in message.get("embeds") or ():
        texts += [embed.get("title"), embed.get("description")]
        texts += [row[key] for row in embed.get("fields", ()) for key in ("name", "value")]
        texts.append(embed.get("footer", {}).get("text"))
    return "\n".join(filter(None, texts))


@dataclass
class Reply:
    """The first response to an interaction. `message` and `followups` keep up with what comes after."""

    channel: dict
    message: dict | None
    type: int | None = None
    data: dict = field(default_factory=dict)
    followups: list = field(default_factory=list)
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    event: dict = field(default_factory=dict)
    began: float = field(default_factory=time.monotonic)
    seconds: float | None = None

    @property
    def age(self):
        return time.monotonic() - self.began

    @property
    def text(self):
        return text_of(self.message)

    @property
    def ephemeral(self):
        return bool(self.message["flags"] & EPHEMERAL)
