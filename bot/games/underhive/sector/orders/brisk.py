"""What the orders panel adds at a brisk pace, so that one visit covers the report, trade and advances."""

from bot.games.underhive.context import Context
from bot.games.underhive.sector.mail.panels import ShowMail
from bot.games.underhive.sector.maps import places
from bot.games.underhive.sector.orders import actions
from bot.games.underhive.sector.reports import ShowReport, last_report, report_in_brief
from bot.games.underhive.sector.trade.panels import ShowTrade
from bot.ui.messages import Button, Style
from bot.ui.text import count, escape, listing, small
from rules.underhive.records import Gang, Offer, roster
from rules.underhive.sector import hexes
from rules.underhive.sector.assessment.briefings import Note

MOST_PLACES = 4


def summary(ctx: Context, gang: Gang) -> list[str]:
    """Return the report in brief, where the gang's parties stand, and what it can spend on."""
    abroad = [each for each in hexes.visited(ctx, gang.id) if each.owner != gang.id]
    stock = [count(gang.credits, "credit")]
    if offers := len(ctx.under(Offer, gang.id)):
        stock.append(count(offers, "rare offer"))
    if jailed := sum(bool(each.bail) for each in roster(ctx, gang.id)):
        stock.append(f"{jailed} in the cells")
    ready = [escape(each.name) for each in actions.ready_to_advance(ctx, gang)]
    return [
        *report_in_brief(ctx, gang),
        *(small(f"**{each.spot}** {escape(places.about(ctx, each))}") for each in abroad[:MOST_PLACES]),
        f"**In hand** {' · '.join(stock)}",
        f"**To advance** {listing(ready)}. Left unrolled, any choice goes by default." if ready else "",
    ]


def buttons(ctx: Context, gang: Gang) -> list[Button]:
    """Return the panel's extra buttons, the most urgent first."""
    found = []
    if actions.ready_to_advance(ctx, gang):
        found.append(Button("Roll advances", actions.RollAdvances(gang.id), Style.GO))
    found.append(Button("Trade", ShowTrade(gang.id)))
    if notes := len(ctx.under(Note, None)) + len(ctx.under(Note, gang.id)):
        found.append(Button(f"From the GM ({notes})", ShowMail(gang.id)))
    if last_report(ctx, gang):
        found.append(Button("Report", ShowReport(gang.id)))
    return found
