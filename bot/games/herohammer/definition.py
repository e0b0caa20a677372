"""What HeroHammer adds to the bot."""

from bot.features.registry import Game
from bot.games.herohammer.guide import HeroHammerGuide
from bot.games.herohammer.party_game import HeroHammer

GAME = Game(
    key="herohammer",
    name="HeroHammer",
    command_hint="/hero",
    guide=HeroHammerGuide(),
    cast=HeroHammer(),
    packages={
        "bot.games.herohammer": "import_validation news options party_game",
        "bot.games.herohammer.play": "actions commands views",
        "bot.games.herohammer.sheets": "actions commands craft_commands gm_commands views",
        "rules.herohammer": (
            "action_points attacks building checks crafting hero_actions heroes phases presence"
            " recovery reloading sessions turn_order wounds"
        ),
    },
)
