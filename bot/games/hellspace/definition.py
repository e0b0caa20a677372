"""What Hellspace adds to the bot."""

from bot.games.hellspace.actions import CreateCharacter
from bot.games.hellspace.guide import HellspaceGuide
from bot.games.hellspace.views import Hellspace
from bot.party.cast import PartyCast
from bot.party.joining import SheetJoining
from bot.party.party_game import PartyDefinition
from rules.hellspace.challenges import CalledChallenge
from rules.hellspace.tables import tables

HELLSPACE = PartyDefinition(
    key="hellspace",
    name="Hellspace",
    command_hint="/hellspace",
    joining=SheetJoining(
        lambda name, ideology: CreateCharacter(name, ideology, "", None, npc=False),
        "ideology",
        lambda: (each.name for each in tables().ideologies.values()),
    ),
    guide=HellspaceGuide(),
    cast=PartyCast(own_call=CalledChallenge),
    party=Hellspace(),
    packages={
        "bot.games.hellspace": "actions commands news views",
        "rules.hellspace": "challenges characters",
    },
)
