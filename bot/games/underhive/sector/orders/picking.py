"""Ordering a party from a phone: choose who, and then one of the places that they can all get to."""

from dataclasses import replace
from math import ceil
from typing import Annotated

from pydantic import Field

from bot.core.requests import Action
from bot.games.underhive import lookup
from bot.games.underhive.context import Context
from bot.games.underhive.sector.actions import require_phase
from bot.games.underhive.sector.maps import pages, places
from bot.games.underhive.sector.orders import actions
from bot.ui.messages import ROW_WIDTH, SELECT_LIMIT, Button, Message, Page, Select, SelectOption, lines
from bot.ui.text import escape, listing, small
from rules.errors import Refusal
from rules.underhive.records import Fighter
from rules.underhive.sector import grid
from rules.underhive.sector.assessment import orders
from rules.underhive.sector.assessment.travel import TravelOptions
from rules.underhive.sector.hexes import Hex
from rules.underhive.sector.records import JOURNEYS, Journey, Order, Task

TASKS: dict[Task, str] = {
    "assault": "Assault",
    "scout": "Scout",
    "claim": "Claim",
    "move": "Move to",
    "maglev": "Maglev to",
    "work": "Work territory",
    "explore": "Explore",
    "rarities": "Seek rare items",
    "recruit": "Recruit",
    "forage": "Forage",
    "stay": "Stay",
}
PROMPTS: dict[Journey, str] = {
    "claim": "Scout or claim",
    "assault": "Assault",
    "move": "Move on foot",
    "maglev": "Ride the Maglev",
}
MORE, BACK = "more", "back"
ROOM = SELECT_LIMIT - 1


def order_text(order: Order) -> str:
    return f"{TASKS[order.task]} {order.to}".strip()


class OrderParty(Action, tag="OrderParty"):
    """Order a party. `who` has a bit for each of the gang's fighters, past and present, from `first` on."""

    gang: int
    turn: int
    first: int
    who: Annotated[str, Field(pattern="^[0-9a-f]+$")]
    task: Task = "stay"
    page: int = 0
    picked: tuple[str, ...] = ()

    def party(self, ctx: Context) -> list[Fighter]:
        gang = lookup.own_gang(ctx, self.gang)
        require_phase(ctx, self.turn, "assessment")
        mine, bits = actions.under_orders(ctx, gang), int(self.who, 16)
        everyone = ctx.under(Fighter, gang.id)[self.first :]
        if party := [each for place, each in enumerate(everyone) if bits >> place & 1 and each in mine]:
            return party
        raise Refusal("None of those fighters can take your orders now. Open /orders again.")

    def next_page(self) -> "OrderParty":
        return replace(self, page=self.page + 1, picked=())

    def run(self, ctx: Context) -> None:
        """Set the party's orders. Asking for more places, or going back, emits nothing."""
        party, gang = self.party(ctx), lookup.own_gang(ctx, self.gang)
        if self.picked in ((MORE,), (BACK,)):
            return
        spot, task = grid.read(self.picked[0]) if self.picked else "", self.task
        if task == "claim" and spot and actions.likely_task(ctx, gang, party, spot) == "scout":
            task = "scout"
        orders.give(ctx, gang, {each.id: Order(task, spot) for each in party}, by=ctx.me.id)


class PickFighters(Page, tag="PickFighters"):
    gang: int
    turn: int
    picked: tuple[int, ...] = ()

    def show(self, ctx: Context) -> Message:
        everyone = ctx.under(Fighter, lookup.own_gang(ctx, self.gang).id)
        indexes = [index for index, each in enumerate(everyone) if each.id in self.picked]
        first = min(indexes, default=0)
        bits = sum(1 << (index - first) for index in indexes)
        request = OrderParty(self.gang, self.turn, first, f"{bits:x}")
        return party_panel(ctx, request.party(ctx), request)


def party_panel(ctx: Context, party: list[Fighter], request: OrderParty) -> Message:
    travel = orders.travel_options_of(ctx, request.gang)
    if travel is None:
        raise Refusal("The gang is no longer on the map. Open /orders again.")
    selects = [_select(ctx, travel, party, request, task) for task in PROMPTS]
    errands = [
        Button(TASKS[task], replace(request, task=task, page=0))
        for task in orders.open_tasks(ctx, request.gang)
        if task not in JOURNEYS
        and not any(orders.why_not(ctx, request.gang, each, Order(task), travel) for each in party)
    ]
    back = Button("Back", replace(request, picked=(BACK,)))
    starts = list(dict.fromkeys(map(travel.start, party)))
    text = lines(
        f"### Orders for {listing(escape(each.name) for each in party)}",
        small(f"Now in {listing(starts)}. These are the places that they can all reach this turn."),
    )
    buttons = [*errands, back][:ROW_WIDTH]
    return Message(text, [*selects, *buttons], pages.picture(ctx, ctx.viewer, starts[0], radius=3))


def _select(
    ctx: Context, travel: TravelOptions, party: list[Fighter], request: OrderParty, task: Journey
) -> Select:
    """Return one task's destinations. Only an assault lists those that would start a fight."""
    found = [
        there
        for there in orders.destinations(ctx, travel, party, task)
        if task == "assault" or not travel.starts_a_fight(Order(task, there.spot))
    ]
    page = request.page % max(1, ceil(len(found) / ROOM)) if task == request.task else 0
    picks = [_place(ctx, travel, task, there) for there in found[page * ROOM : (page + 1) * ROOM]]
    more = [SelectOption(MORE, "More places…")] if len(found) > ROOM else []
    return Select(PROMPTS[task], replace(request, task=task, page=page), picks + more)


def _place(ctx: Context, travel: TravelOptions, task: Journey, there: Hex) -> SelectOption:
    verb = "scout" if task == "claim" and travel.is_unknown(there) else task
    return SelectOption(there.spot, order_text(Order(verb, there.spot)), places.about(ctx, there))
