"""What Warphammer 99,000 adds to the bot."""

from bot.features.registry import Game
from bot.games.warphammer.guide import WarphammerGuide
from bot.games.warphammer.views import Warphammer

GAME = Game(
    key="warphammer",
    name="Warphammer 99,000",
    command_hint="/warphammer",
    guide=WarphammerGuide(),
    cast=Warphammer(),
    packages={
        "bot.games.warphammer": "actions commands gm_commands import_validation news views",
        "rules.warphammer": "characters fighting recovery",
    },
)
