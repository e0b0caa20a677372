"""What Warphammer 99,000 adds to the bot."""

from bot.games.warphammer.actions import CreateCharacter
from bot.games.warphammer.guide import WarphammerGuide
from bot.games.warphammer.views import Warphammer
from bot.party.cast import PartyCast
from bot.party.joining import SheetJoining
from bot.party.party_game import PartyDefinition

WARPHAMMER = PartyDefinition(
    key="warphammer",
    name="Warphammer 99,000",
    command_hint="/warphammer",
    joining=SheetJoining(lambda name, _: CreateCharacter(name, None, npc=False)),
    guide=WarphammerGuide(),
    cast=PartyCast(),
    party=Warphammer(),
    packages={
        "bot.games.warphammer": "actions commands gm_commands import_validation news views",
        "rules.warphammer": "characters fighting recovery",
    },
)
