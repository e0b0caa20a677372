"""A gang's books for a turn."""

from bot.requests import Ref
from bot.store.visit import Visit
from bot.ui.messages import Button, Message, Page, lines
from bot.ui.telling import render
from bot.ui.text import count, escape, small
from bot.underhive import lookup, words
from bot.underhive.sector.trade.panels import ShowTrade
from rules.errors import Refusal
from rules.play import Told
from rules.underhive.sector.records import Orders, Report, Turn

EXTRAS = {
    "conditions": "Conditions",
    "giant_killer": "Giant-killer bonus",
    "foraging": "Foraging",
}


def report_text(report: Report) -> str:
    upkeep = f"upkeep for {count(report.mouths, 'fighter')} takes {max(0, report.income - report.profit)}"
    unpaid = f"; {report.profit - report.income} of the loss goes unpaid" * (report.profit > report.income)
    return f"Income {report.income}; {upkeep}{unpaid}; **{count(report.profit, 'credit')}** banked."


class ShowReport(Page):
    gang: Ref | None = None

    def show(self, visit: Visit) -> Message:
        gang = lookup.own_gang(visit, self.gang)
        given = next((each for each in reversed(visit.under(Orders, gang.id)) if each.report), None)
        if given is None or (report := given.report) is None:
            raise Refusal(f"{gang.name} gets its first report when a Consolidation opens.")
        text = lines(
            f"### {escape(gang.name)}, turn {visit.get(Turn, given.turn).number}",
            (
                f"{escape(visit.named(id) or '')}, {words.called(visit.catalogue.lands, land)}: {credits}"
                for id, land, credits in report.lines
            ),
            (f"{EXTRAS[what]}: {credits}" for what, credits in report.extras.items()),
            report_text(report),
            f"Credits: {report.credits - report.profit:,} before, **{report.credits:,}** after.",
            (render(visit, Told(event), None, live=False).text for event in given.news),
            small("Every die is in /log. Rare offers are in /trade and /character shop."),
        )
        return Message(text, [Button("Trade", ShowTrade(gang.id))])
