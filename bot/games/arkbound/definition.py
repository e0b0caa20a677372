"""What Arkbound adds to the bot."""

from bot.games.arkbound.actions import CreateCharacter
from bot.games.arkbound.guide import ArkboundGuide
from bot.games.arkbound.views import Arkbound
from bot.party.cast import PartyCast
from bot.party.joining import SheetJoining
from bot.party.party_game import PartyDefinition

ARKBOUND = PartyDefinition(
    key="arkbound",
    name="Arkbound",
    command_hint="/arkbound",
    joining=SheetJoining(
        lambda name, _: CreateCharacter(name, {}, ("Slug Pistol", "Light Armour"), npc=False)
    ),
    guide=ArkboundGuide(),
    cast=PartyCast(),
    party=Arkbound(),
    packages={
        "bot.games.arkbound": "actions commands news views",
        "rules.arkbound": "characters gunfight",
    },
)
