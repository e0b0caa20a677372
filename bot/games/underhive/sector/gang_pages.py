"""Pages about one gang's secrets. A button can't name a gang, so whoever has several is asked which."""

from dataclasses import replace

from bot.core.requests import Ref, UnknownRequest
from bot.games.underhive import lookup
from bot.games.underhive.context import Context
from bot.games.underhive.sector.actions import ReopenOrders
from bot.ui.messages import Button, Message, Page, Select, SelectOption, lines, paginate
from rules.underhive.records import Gang
from rules.underhive.sector import hexes
from rules.underhive.sector.records import current_turn

PAGE = 8


def open_to(ctx: Context) -> list[Gang]:
    """Return the gangs in play whose secrets the caller may know."""
    playing = (gang for gang in ctx.all(Gang) if gang.boss is not None or hexes.map_state_of(ctx, gang.id))
    return [gang for gang in playing if lookup.is_insider(ctx, gang.id)]


def back_to_orders(ctx: Context, gang: Gang) -> list[Button]:
    turn = current_turn(ctx)
    return [Button("Back to orders", ReopenOrders(gang.id))] if turn and turn.phase == "assessment" else []


class GangPage(Page, tag="GangPage"):
    gang: Ref | None = None
    page: int = 0
    picked: tuple[int, ...] = ()

    def about(self, ctx: Context, gang: Gang) -> Message:
        raise UnknownRequest

    def summary(self, ctx: Context, gang: Gang) -> str:
        """Return what the list of gangs says about each."""
        return ""

    def show(self, ctx: Context) -> Message:
        ref = self.picked[0] if self.picked else self.gang
        if ref is not None or len(lookup.my_gangs(ctx)) == 1 or not (gangs := open_to(ctx)):
            return self.about(ctx, lookup.own_gang(ctx, ref))
        shown = paginate(gangs, self.page, lambda to: replace(self, page=to), PAGE)
        options = [SelectOption(each.id, each.name) for each in shown.items]
        which = Select("Open a gang", type(self)(), options)
        rows = lines(self.summary(ctx, each) for each in shown.items)
        return Message(lines(rows or "Which gang?", shown.footer), [which, *shown.buttons])
