"""How a feature or a game is defined, and the games that are installed."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, field
from typing import Any

from bot.core.systems import System
from bot.features.cast import Cast
from bot.features.chroniclers import Chronicler
from bot.features.guides import Guide
from bot.store.context import CampaignContext
from bot.ui.deadline_reminders import Reminder
from bot.ui.rendering import StatusPost
from rules.deadlines import Alarm
from rules.value import Value


class Feature(Value):
    _: KW_ONLY
    # For each package, the names of its modules that have a tagged class, a view or a command.
    packages: Mapping[str, str]
    # By the first half of a scene's key, such as "battle" in "battle:12".
    status_posts: Mapping[str, Callable[[CampaignContext, int], StatusPost]] = field(default_factory=dict)
    reminders: Mapping[type[Alarm], Reminder] = field(default_factory=dict)

    @property
    def modules(self) -> list[str]:
        return sorted(
            f"{package}.{name}" for package, names in self.packages.items() for name in names.split()
        )


class Game(Feature, System):
    """All that the bot knows of one game. Its requests and records are refused in other games' campaigns."""

    _: KW_ONLY
    guide: Guide
    chronicler: type[Chronicler] = Chronicler
    cast: Cast[Any] = field(default_factory=Cast)


GAMES: dict[str, Game] = {}


def game_of(ctx: CampaignContext) -> Game:
    return GAMES[ctx.campaign.system]


def cast_of(ctx: CampaignContext) -> Cast[Any]:
    return game_of(ctx).cast
