"""What the chronicle needs to know about a game."""

from collections.abc import Callable
from typing import Any

from bot.store.context import CampaignContext
from bot.store.posts import Upload
from bot.ui.messages import Message
from rules.audience import Member
from rules.play import Event


class Chronicler:
    """A game's part in one chronicle. Its context has no caller, and so sees no secret."""

    # A path inside the package `bot`.
    template = "features/chronicle/chronicle.html"

    def __init__(self, ctx: CampaignContext) -> None:
        self.ctx = ctx

    def is_administration(self, event: Event) -> bool:
        return False

    def chapter_opened_by(self, event: Event) -> str | None:
        return None

    def ends_fight(self, event: Event) -> bool:
        return False

    def note(self, event: Event, shown: Message) -> Upload | None:
        """Take note of an event that is in the story, and return the picture that goes with it."""
        return None

    def part_played(self, member: Member) -> str:
        """Return what to call a player who has no character."""
        return "a player"

    def values(self, draw: Callable[[Upload], Any], *, up_to_date: bool) -> dict[str, Any]:
        """Return what the game's own template needs. `draw` turns a picture into a part of the page."""
        return {}
