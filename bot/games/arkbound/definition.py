"""What Arkbound adds to the bot."""

from bot.features.registry import Game
from bot.games.arkbound.guide import ArkboundGuide
from bot.games.arkbound.views import Arkbound

GAME = Game(
    key="arkbound",
    name="Arkbound",
    command_hint="/arkbound",
    guide=ArkboundGuide(),
    cast=Arkbound(),
    packages={
        "bot.games.arkbound": "actions commands views",
        "rules.arkbound": "characters gunfight",
    },
)
