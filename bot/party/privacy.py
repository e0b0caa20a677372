"""What is a player's own on a sheet, for /privacy."""

from dataclasses import replace

from bot.table.privacy.erasing import without
from rules.audience import Member
from rules.party.sheets import Sheet
from rules.state import State


@without.register
def _(record: Sheet, member: Member, state: State) -> Sheet:
    return replace(record, notes="") if record.player == member.id else record
