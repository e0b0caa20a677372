"""Sheets, and the list of them."""

from collections.abc import Iterable

from bot.party import access
from bot.party.tables import table_of
from bot.requests import Ref
from bot.store.visit import Visit
from bot.table.speech.views import likeness
from bot.ui.messages import Message, Page, leaf, lines
from bot.ui.telling import Voice, call, tell
from bot.ui.text import escape, small
from rules.party import sheets
from rules.party.sheets import Sheet, SheetAmended, SheetHandedOver, SheetMade

ROWS = 12


def section(title: str, items: Iterable[str]) -> str:
    """Give a line of a sheet, or none if it would be empty."""
    text = " · ".join(map(escape, items))
    return f"**{title}** {text}" if text else ""


def parts(voice: Voice, count: int) -> list[str]:
    """Give the lines of an event's words. They are empty once a player has had them erased."""
    return [*voice.words.split("\n"), *[""] * count][:count]


def _player(visit: Visit, sheet: Sheet) -> str:
    return "the group's" if sheet.is_shared else "NPC" if sheet.player is None else call(visit, sheet.player)


def card(visit: Visit, sheet: Sheet) -> str:
    return lines(
        f"**{escape(sheet.name)}** · {_player(visit, sheet)}",
        table_of(visit).card(visit, sheet),
        section("Note", filter(None, [sheet.notes])),
    )


class ShowSheet(Page):
    system: str
    sheet: Ref | None

    def show(self, visit: Visit) -> Message:
        table_of(visit, self.system)
        sheet = (
            access.played(visit, Sheet, None) if self.sheet is None else access.find(visit, Sheet, self.sheet)
        )
        return Message(card(visit, sheet), upload=likeness(visit, sheet.id))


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
            f"**{escape(each.name)}** · {_player(visit, each)}\n{small(escape(table.brief(each)))}"
            for each in page.items
        )
        return Message(lines(rows, page.footer), page.buttons)


@tell.register
def _(event: SheetMade, voice: Voice) -> str:
    """The sheet is shown only as it is made, since the log would show what it has since become."""
    made = f"**{voice.name(event.sheet)}** enters the story."
    if not voice.live:
        return made
    return lines(made, table_of(voice.visit).card(voice.visit, sheets.sheet(voice.visit, event.sheet)))


@tell.register
def _(event: SheetAmended, voice: Voice) -> str:
    said = f"{voice.name(event.sheet)} {event.fact} {voice.words}".rstrip().removesuffix(".")
    return f"{said}." + (f"\n{small(f'A ruling by {voice.author}')}" if event.ruled else "")


@tell.register
def _(event: SheetHandedOver, voice: Voice) -> str:
    player = "the GM" if event.player is None else voice.call(event.player)
    return f"{voice.name(event.sheet)} is now played by {player}."
