"""What HeroHammer adds to the bot."""

from bot.games.herohammer.guide import HeroHammerGuide
from bot.games.herohammer.party_game import HeroHammer
from bot.games.herohammer.sheets.actions import CreateHero
from bot.party.cast import PartyCast
from bot.party.joining import SheetJoining
from bot.party.party_game import PartyDefinition

HEROHAMMER = PartyDefinition(
    key="herohammer",
    name="HeroHammer",
    command_hint="/hero",
    joining=SheetJoining(lambda name, _: CreateHero(name, "", dwarf=False, npc=False, replaces=None)),
    guide=HeroHammerGuide(),
    cast=PartyCast(),
    party=HeroHammer(),
    packages={
        "bot.games.herohammer": "import_validation news options party_game",
        "bot.games.herohammer.play": "actions commands views",
        "bot.games.herohammer.sheets": "actions commands craft_commands gm_commands views",
        "rules.herohammer": (
            "action_points attacks building checks crafting hero_actions heroes pace phases presence"
            " recovery reloading sessions wounds"
        ),
    },
)
