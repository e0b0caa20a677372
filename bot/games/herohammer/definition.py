"""What HeroHammer adds to the bot."""

from bot.games.herohammer.guide import HeroHammerGuide
from bot.games.herohammer.party_game import HeroHammer
from bot.games.herohammer.sheets.actions import CreateHero
from bot.party.cast import PartyCast
from bot.party.joining import SheetJoining
from bot.party.party_game import PartyDefinition
from bot.party.speech import SPEAKERS

HEROHAMMER = PartyDefinition(
    key="herohammer",
    name="HeroHammer",
    command_hint="/hero",
    joining=SheetJoining(lambda name, _: CreateHero(name, "", dwarf=False, npc=False, replaces=None)),
    guide=HeroHammerGuide(),
    speakers=SPEAKERS,
    cast=PartyCast(),
    party=HeroHammer(),
    modules=(
        "bot.games.herohammer.import_validation",
        "bot.games.herohammer.news",
        "bot.games.herohammer.options",
        "bot.games.herohammer.party_game",
        "bot.games.herohammer.play.actions",
        "bot.games.herohammer.play.commands",
        "bot.games.herohammer.play.views",
        "bot.games.herohammer.sheets.actions",
        "bot.games.herohammer.sheets.commands",
        "bot.games.herohammer.sheets.craft_commands",
        "bot.games.herohammer.sheets.gm_commands",
        "bot.games.herohammer.sheets.views",
        "rules.herohammer.action_points",
        "rules.herohammer.attacks",
        "rules.herohammer.building",
        "rules.herohammer.checks",
        "rules.herohammer.crafting",
        "rules.herohammer.hero_actions",
        "rules.herohammer.heroes",
        "rules.herohammer.pace",
        "rules.herohammer.phases",
        "rules.herohammer.presence",
        "rules.herohammer.recovery",
        "rules.herohammer.reloading",
        "rules.herohammer.sessions",
        "rules.herohammer.wounds",
    ),
)
