"""Freeform's help."""

from bot.party.guide import PartyGuide


class FreeformGuide(PartyGuide):
    pages = ("freeform.md", "parties.md")
    for_players = (
        "`/roll dice:d20+STR` rolls with a number from your sheet",
        "`/freeform edit` changes your numbers",
        "`/freeform fight pass` ends your turn",
    )
    for_gms = (
        "`/freeform create npc:True` makes a foe",
        "`/freeform fight start` sets the turn order",
        "`/freeform edit` changes any sheet",
    )
