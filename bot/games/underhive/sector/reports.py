"""A gang's income for a turn, in posts and in its report."""

from bot.core.dispatch import case_of
from bot.games.underhive import words
from bot.games.underhive.context import Context, View
from bot.games.underhive.sector.gang_pages import GangPage, back_to_orders
from bot.games.underhive.sector.trade.panels import ShowTrade
from bot.games.underhive.words import name_of
from bot.ui.messages import Button, Message, lines
from bot.ui.rendering import render, render_event
from bot.ui.text import count, escape, listing, small
from rules.errors import Refusal
from rules.play import RecordedEvent
from rules.underhive.records import Gang
from rules.underhive.sector.consolidation import income
from rules.underhive.sector.records import Orders, Report, Turn

EXTRAS = {"conditions": "Conditions", "giant_killer": "Giant-killer bonus", "foraging": "Foraging"}


def report_text(report: Report) -> str:
    cost = report.income - report.profit
    upkeep = f"upkeep for {count(report.mouths, 'fighter')} takes {max(0, cost)}"
    unpaid = f"; {-cost} of the loss goes unpaid" if cost < 0 else ""
    return f"Income {report.income}; {upkeep}{unpaid}; **{count(report.profit, 'credit')}** banked."


def _losses(ctx: Context, report: Report) -> list[str]:
    idle = listing(name_of(ctx, id) for id in report.idle)
    return [
        small(f"Nothing from {listing(report.occupied)}, with a rival there.") if report.occupied else "",
        small(f"Nothing from {idle}: out of action, or with no territory to work.") if report.idle else "",
    ]


def _news(ctx: Context, given: Orders) -> list[str]:
    return [render(ctx, RecordedEvent(event), None, live=False).text for event in given.news]


def last_report(ctx: Context, gang: Gang) -> Orders | None:
    """Return the gang's latest orders that have a report."""
    return next((each for each in reversed(ctx.under(Orders, gang.id)) if each.report), None)


def report_in_brief(ctx: Context, gang: Gang) -> list[str]:
    """Return the last turn's totals and what else came of its orders, without each worker's income."""
    given = last_report(ctx, gang)
    if given is None or given.report is None:
        return []
    return [f"**Last turn** {report_text(given.report)}", *_losses(ctx, given.report), *_news(ctx, given)]


class ShowReport(GangPage, tag="ShowReport"):
    def about(self, ctx: Context, gang: Gang) -> Message:
        given = last_report(ctx, gang)
        if given is None or (report := given.report) is None:
            raise Refusal(f"{gang.name} gets its first report once a turn's Action is over.")
        text = lines(
            f"### {escape(gang.name)}, turn {ctx.get(Turn, given.turn).number}",
            (
                f"{name_of(ctx, id)} worked the {words.land_name(ctx, land)}: {credits}"
                for id, land, credits in report.lines
            ),
            (f"{EXTRAS[what]}: {credits}" for what, credits in report.extras.items()),
            _losses(ctx, report),
            report_text(report),
            f"Credits: {report.credits - report.profit:,} before, **{report.credits:,}** after.",
            _news(ctx, given),
            small("Every die is in /log. Rare offers are in /trade and /character shop."),
        )
        return Message(text, [Button("Trade", ShowTrade(gang.id)), *back_to_orders(ctx, gang)])


@case_of(render_event)
def show_income_event(event: income.IncomeEvent, view: View) -> str:
    match event:
        case income.Worked():
            land = words.land_name(view.ctx, event.land)
            return f"{view.name(event.fighter)} works the {land}: {count(event.credits, 'credit')}."
        case income.Banked():
            return f"**{view.name(event.gang)}** {report_text(event.report)}"
        case income.Earned():
            return f"{EXTRAS[event.what]}: {count(event.credits, 'credit')}."
        case income.WentHungry():
            return f"There is no food for {view.names(event.fighters)}: -1 Strength and Toughness."
        case income.NobodyCame():
            return f"Nobody from the {words.land_name(view.ctx, event.land)} asks to join."
