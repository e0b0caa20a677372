"""What Arkbound adds to the bot."""

from bot.games.arkbound.actions import CreateCharacter
from bot.games.arkbound.guide import ArkboundGuide
from bot.games.arkbound.views import Arkbound
from bot.party.cast import PartyCast
from bot.party.joining import SheetJoining
from bot.party.party_game import PartyDefinition
from bot.party.speech import SPEAKERS

ARKBOUND = PartyDefinition(
    key="arkbound",
    name="Arkbound",
    command_hint="/arkbound",
    joining=SheetJoining(
        lambda name, _: CreateCharacter(name, {}, ("Slug Pistol", "Light Armour"), npc=False)
    ),
    guide=ArkboundGuide(),
    speakers=SPEAKERS,
    cast=PartyCast(),
    party=Arkbound(),
    modules=(
        "bot.games.arkbound.actions",
        "bot.games.arkbound.commands",
        "bot.games.arkbound.news",
        "bot.games.arkbound.views",
        "rules.arkbound.characters",
        "rules.arkbound.gunfight",
    ),
)
