"""Sheets, and the list of them."""

from collections.abc import Iterable

from bot.party import access
from bot.party.actions import RevealSheet
from bot.party.tables import THIS_GAME, table_of
from bot.requests import Ref
from bot.store.visit import Visit
from bot.table.speech.views import likeness
from bot.ui.messages import Button, Message, Page, leaf, lines
from bot.ui.telling import Voice, call, tell
from bot.ui.text import escape, small
from rules.party import sheets
from rules.party.sheets import Sheet, SheetAmended, SheetHandedOver, SheetMade, SheetRevealed

ROWS = 12


def section(title: str, items: Iterable[str]) -> str:
    """Give a line of a sheet, or none if it would be empty."""
    text = " · ".join(map(escape, items))
    return f"**{title}** {text}" if text else ""


def ending(reason: str) -> str:
    """End a sentence with a player's reason, if she gave one."""
    return f": {reason}" if reason else "."


def _player(visit: Visit, sheet: Sheet) -> str:
    return "the group's" if sheet.is_shared else "NPC" if sheet.player is None else call(visit, sheet.player)


def card(visit: Visit, sheet: Sheet) -> str:
    """Give a sheet's body, as far as the caller may know it."""
    if not visit.sees(sheet.audience):
        return lines(section("Now", [table_of(visit).glance(sheet)]), small("Only the GM can see the rest."))
    return lines(table_of(visit).card(visit, sheet), section("Note", filter(None, [sheet.notes])))


def _heading(visit: Visit, sheet: Sheet) -> str:
    return f"**{escape(sheet.name)}** · {_player(visit, sheet)}"


class ShowSheet(Page):
    system: str
    sheet: Ref | None

    def show(self, visit: Visit) -> Message:
        table_of(visit, self.system)
        sheet = (
            access.played(visit, Sheet, None) if self.sheet is None else access.find(visit, Sheet, self.sheet)
        )
        may_reveal = visit.is_gm and sheet.audience is not None
        reveal = [Button("Reveal to all", RevealSheet(THIS_GAME, sheet.id))] if may_reveal else []
        return Message(lines(_heading(visit, sheet), card(visit, sheet)), reveal, likeness(visit, sheet.id))


class ShowSheets(Page):
    system: str
    page: int = 0

    def show(self, visit: Visit) -> Message:
        table = table_of(visit, self.system)
        everyone = sorted(sheets.everyone(visit), key=lambda each: each.player is None)
        if not everyone:
            return Message(f"Nobody is here yet. Make a character with `/{table.command} create`.")
        page = leaf(everyone, self.page, lambda number: ShowSheets(self.system, number), ROWS)
        rows = (
            lines(_heading(visit, each), small(escape(table.summary(visit, each)))) for each in page.items
        )
        return Message(lines(rows, page.footer), page.buttons)


def _card_if_live(voice: Voice, sheet: int) -> str:
    """The log leaves a sheet out, since it would show what the sheet has since become."""
    return card(voice.visit, sheets.sheet(voice.visit, sheet)) if voice.live else ""


@tell.register
def _(event: SheetMade, voice: Voice) -> str:
    made = "enters the story" if voice.told.audience is None else "has a sheet that only the GM can see"
    return lines(f"**{voice.name(event.sheet)}** {made}.", _card_if_live(voice, event.sheet))


@tell.register
def _(event: SheetRevealed, voice: Voice) -> str:
    opened = f"{voice.author} opens **{voice.name(event.sheet)}**'s sheet to the table."
    return lines(opened, _card_if_live(voice, event.sheet))


@tell.register
def _(event: SheetAmended, voice: Voice) -> str:
    said = f"{voice.name(event.sheet)} {event.fact} {voice.words}".rstrip().removesuffix(".")
    return f"{said}." + (f"\n{small(f'A ruling by {voice.author}')}" if event.ruled else "")


@tell.register
def _(event: SheetHandedOver, voice: Voice) -> str:
    player = "the GM" if event.player is None else voice.call(event.player)
    return f"{voice.name(event.sheet)} is now played by {player}."
