"""A gang's books for a turn, as they are told and as its report shows them."""

from bot.store.visit import Visit
from bot.ui.messages import Button, Message, lines
from bot.ui.telling import Voice, render, tell
from bot.ui.text import count, escape, listing, small
from bot.underhive import words
from bot.underhive.sector.trade.panels import ShowTrade
from bot.underhive.sector.whose import GangPage
from bot.underhive.words import name_of
from rules.errors import Refusal
from rules.play import Told
from rules.underhive.records import Gang
from rules.underhive.sector.consolidation import income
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


def _losses(visit: Visit, report: Report) -> list[str]:
    idle = listing(name_of(visit, id) for id in report.idle)
    return [
        small(f"Nothing from {listing(report.occupied)}, with a rival there.") * bool(report.occupied),
        small(f"Nothing from {idle}: out of action, or with no territory to work.") * bool(report.idle),
    ]


class ShowReport(GangPage):
    def about(self, visit: Visit, gang: Gang) -> Message:
        given = next((each for each in reversed(visit.under(Orders, gang.id)) if each.report), None)
        if given is None or (report := given.report) is None:
            raise Refusal(f"{gang.name} gets its first report when a Consolidation opens.")
        text = lines(
            f"### {escape(gang.name)}, turn {visit.get(Turn, given.turn).number}",
            (
                f"{name_of(visit, id)}, {words.called(visit.catalogue.lands, land)}: {credits}"
                for id, land, credits in report.lines
            ),
            (f"{EXTRAS[what]}: {credits}" for what, credits in report.extras.items()),
            _losses(visit, report),
            report_text(report),
            f"Credits: {report.credits - report.profit:,} before, **{report.credits:,}** after.",
            (render(visit, Told(event), None, live=False).text for event in given.news),
            small("Every die is in /log. Rare offers are in /trade and /character shop."),
        )
        return Message(text, [Button("Trade", ShowTrade(gang.id))])


@tell.register
def _(event: income.IncomeEvent, voice: Voice) -> str:
    lands = voice.visit.catalogue.lands
    match event:
        case income.Worked():
            land = words.called(lands, event.land)
            return f"{voice.name(event.fighter)} works the {land}: {count(event.credits, 'credit')}."
        case income.Banked():
            return f"**{voice.name(event.gang)}** {report_text(event.report)}"
        case income.Earned():
            return f"{EXTRAS[event.what]}: {count(event.credits, 'credit')}."
        case income.WentHungry():
            return f"There is no food for {voice.names(event.fighters)}: -1 Strength and Toughness."
        case income.NobodyCame():
            return f"Nobody from the {words.called(lands, event.land)} asks to join."
