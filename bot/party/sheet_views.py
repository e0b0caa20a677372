"""Sheets, and the list of them."""

from collections.abc import Iterable

from bot.core.dispatch import case_of
from bot.core.requests import Ref
from bot.features.registry import game_of
from bot.features.things.notes import sheet_lines
from bot.party import access
from bot.party.actions import RevealSheet
from bot.party.party_game import THIS_GAME, party_game_of
from bot.store.context import CampaignContext
from bot.store.posts import Card
from bot.ui.cards import render_identity, sheet_card
from bot.ui.messages import Button, Message, Page, lines, paginate
from bot.ui.pictures import COLOURS
from bot.ui.rendering import RenderContext, mention_of, render_event
from bot.ui.text import escape, small
from rules.party import sheets
from rules.party.sheets import Sheet, SheetAmended, SheetHandedOver, SheetMade, SheetRevealed

ROWS = 12
GM_COLOUR = "#b3372f"


def section(title: str, items: Iterable[str]) -> str:
    """Return a line of a sheet, or none if it would be empty."""
    text = " · ".join(map(escape, items))
    return f"**{title}** {text}" if text else ""


def _player(ctx: CampaignContext, sheet: Sheet) -> str:
    return (
        "the group's" if sheet.is_shared else "NPC" if sheet.player is None else mention_of(ctx, sheet.player)
    )


def card(ctx: CampaignContext, sheet: Sheet) -> str:
    """Return a sheet's body, as far as the caller may know it."""
    game = party_game_of(ctx)
    if not ctx.sees(sheet.audience):
        return lines(section("Now", [game.glance(sheet)]), small("Only the GM can see the rest."))
    return lines(game.card(ctx, sheet), section("Note", filter(None, [sheet.notes])))


def _heading(ctx: CampaignContext, sheet: Sheet) -> str:
    return f"**{escape(sheet.name)}** · {_player(ctx, sheet)}"


class ShowSheet(Page, tag="ShowSheet"):
    system: str
    sheet: Ref | None

    def show(self, ctx: CampaignContext) -> Message:
        party_game_of(ctx, self.system)
        if self.sheet is None:
            sheet = access.playable_sheet(ctx, Sheet, None)
        else:
            sheet = access.find(ctx, Sheet, self.sheet)
        may_reveal = ctx.is_gm and sheet.audience is not None
        reveal = [Button("Reveal to all", RevealSheet(THIS_GAME, sheet.id))] if may_reveal else []
        text = lines(_heading(ctx, sheet), card(ctx, sheet), sheet_lines(ctx, sheet))
        return Message(text, reveal, card=sheet_card(ctx, sheet))


class ShowSheets(Page, tag="ShowSheets"):
    system: str
    page: int = 0

    def show(self, ctx: CampaignContext) -> Message:
        game = party_game_of(ctx, self.system)
        everyone = sorted(sheets.everyone(ctx), key=lambda each: each.player is None)
        if not everyone:
            return Message(f"Nobody is here yet. Make a character with `{game_of(ctx).command_hint} create`.")
        page = paginate(everyone, self.page, lambda number: ShowSheets(self.system, number), ROWS)
        rows = (lines(_heading(ctx, each), small(escape(game.summary(ctx, each)))) for each in page.items)
        return Message(lines(rows, page.footer), page.buttons)


def _card_if_live(view: RenderContext, sheet: int) -> str:
    """Return a sheet's body for a post, and nothing for the log, which would show it as it is today."""
    return card(view.ctx, sheets.sheet(view.ctx, sheet)) if view.live else ""


@case_of(render_event)
def show_sheet_made(event: SheetMade, view: RenderContext) -> str:
    made = "enters the story" if view.recorded.audience is None else "has a sheet that only the GM can see"
    return lines(f"**{view.name(event.sheet)}** {made}.", _card_if_live(view, event.sheet))


@case_of(render_event)
def show_sheet_revealed(event: SheetRevealed, view: RenderContext) -> str:
    opened = f"{view.author} opens **{view.name(event.sheet)}**'s sheet to the table."
    return lines(opened, _card_if_live(view, event.sheet))


@case_of(render_event)
def show_sheet_amended(event: SheetAmended, view: RenderContext) -> str:
    said = f"{view.name(event.sheet)} {event.fact} {view.words}".rstrip().removesuffix(".")
    return f"{said}." + (f"\n{small(f'A ruling by {view.author}')}" if event.ruled else "")


@case_of(render_event)
def show_sheet_handed_over(event: SheetHandedOver, view: RenderContext) -> str:
    player = "the GM" if event.player is None else view.ping(event.player)
    return f"{view.name(event.sheet)} is now played by {player}."


@case_of(render_identity)
def identify_sheet(sheet: sheets.Sheet, ctx: CampaignContext, scene: str | None) -> Card:
    """Return a sheet's card. Each player's character has a colour of her own, and the GM's share one."""
    if sheet.player is None:
        return Card(GM_COLOUR, sheet.name)
    place = sum(each.player is not None and each.id < sheet.id for each in sheets.everyone(ctx))
    return Card(COLOURS[place % len(COLOURS)], sheet.name)
