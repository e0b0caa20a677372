"""What Hellspace adds to the bot."""

from bot.features.registry import Game
from bot.games.hellspace.guide import HellspaceGuide
from bot.games.hellspace.views import Hellspace

GAME = Game(
    key="hellspace",
    name="Hellspace",
    command_hint="/hellspace",
    guide=HellspaceGuide(),
    cast=Hellspace(),
    packages={
        "bot.games.hellspace": "actions commands views",
        "rules.hellspace": "challenges characters",
    },
)
