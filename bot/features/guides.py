"""What /todo, /recap, /help and /rules need to know about a game. Each game's folder has one `Guide`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from bot.store.context import CampaignContext
from bot.store.history import Entry
from bot.ui.messages import Button
from rules.play import Event
from rules.value import Value

# What /help offers between fights, in every game.
STORY_FOR_PLAYERS = (
    "`/say` posts in character, with rolls like `[[2d6]]`",
    "`/test` rolls from your sheet, and `/whisper` tells a secret",
    "`/notes` keeps items and conditions, and `/macro` saves a roll",
)
STORY_FOR_GMS = (
    "`/scene` opens a scene, and nudges whoever has not posted",
    "`/narrate` tells the story, and `/say` speaks as anyone",
    "`/test` calls for a roll, and `/whisper` tells a secret",
    "`/npc`, `/table`, `/handout` and `/clock` keep what you prepare",
    "`/chronicle` gives the story so far as one page",
)


class TodoItem(Value):
    """Something that waits on the caller, or that a GM should know is waiting on `others`."""

    text: str
    button: Button
    by: int | None = None
    others: bool = False


class Advice(Value):
    """Where the game stands, what the caller might do next, and the commands that she is likely to want."""

    moment: str
    next_step: str
    commands: Sequence[str]
    buttons: Sequence[Button] = ()


class Topic(Value):
    """A page of the rulebook. `text` is ready to post. A house rule hides what the manual says of it."""

    name: str
    kind: str
    text: str
    house_rule: bool = False


class Guide:
    # Patterns for the game's pages under docs/.
    pages: ClassVar[tuple[str, ...]]
    # By topic, other things that players call it.
    nicknames: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    # Events that change a preference or read something. A recap doesn't count them as acting.
    housekeeping: ClassVar[tuple[type[Event], ...]] = ()

    def todo_items(self, ctx: CampaignContext) -> Iterable[TodoItem]:
        """Return the game's own to-do items. Pending choices are listed for every game elsewhere."""
        raise NotImplementedError

    def own_characters(self, ctx: CampaignContext) -> Iterable[int]:
        """Return the ids of the caller's characters."""
        raise NotImplementedError

    def all_own_characters(self, ctx: CampaignContext) -> Iterable[int]:
        """Return the ids of those whose news comes first in the caller's recap, the dead among them."""
        return self.own_characters(ctx)

    def without_replayed(self, entries: Sequence[Entry]) -> Sequence[Entry]:
        """Return these entries, oldest first, without the events that later play has replaced."""
        return entries

    def advice(self, ctx: CampaignContext) -> Advice:
        raise NotImplementedError

    def topics(self, catalogue: Any) -> Iterable[Topic]:
        """Describe the data that the engine plays by. Outside a campaign there is no catalogue."""
        return ()
