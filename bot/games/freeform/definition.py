"""What Freeform adds to the bot."""

from bot.games.freeform.actions import CreateCharacter
from bot.games.freeform.guide import FreeformGuide
from bot.games.freeform.views import Freeform, FreeformCast
from bot.party.joining import SheetJoining
from bot.party.party_game import PartyDefinition

FREEFORM = PartyDefinition(
    key="freeform",
    name="Freeform",
    command_hint="/freeform",
    guide=FreeformGuide(),
    joining=SheetJoining(lambda name, _: CreateCharacter(name, "", npc=False)),
    cast=FreeformCast(),
    party=Freeform(),
    packages={
        "bot.games.freeform": "actions commands views",
        "rules.freeform": "characters testing",
    },
)
