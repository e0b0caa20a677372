"""What Freeform adds to the bot."""

from bot.features.registry import Game
from bot.games.freeform.guide import FreeformGuide
from bot.games.freeform.views import Freeform

GAME = Game(
    key="freeform",
    name="Freeform",
    command_hint="/freeform",
    guide=FreeformGuide(),
    cast=Freeform(),
    packages={
        "bot.games.freeform": "actions commands views",
        "rules.freeform": "characters testing",
    },
)
