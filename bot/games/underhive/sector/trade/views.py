"""How surgery and deals read."""

from bot.core.dispatch import case_of
from bot.games.underhive import words
from bot.games.underhive.context import View
from bot.ui.rendering import render_event, render_question
from bot.ui.text import count
from rules.underhive.sector.consolidation import deals, markets


@case_of(render_event)
def show_operated(event: markets.Operated, view: View) -> str:
    catalogue = view.ctx.catalogue
    cure = words.called(catalogue.items, event.bionic) if event.bionic else "Surgery"
    injury = words.called(catalogue.injuries, event.injury)
    return f"{cure} mends {view.name(event.fighter)}'s injury ({injury}), for {count(event.price, 'credit')}."


@case_of(render_event)
def show_deal_event(event: deals.DealEvent, view: View) -> str:
    match event:
        case deals.Gifted():
            gift = words.with_credits(words.called(view.ctx.catalogue.items, event.item or ""), event.credits)
            return f"{view.name(event.giver)} gives {view.name(event.taker)}: {gift}."
        case deals.DealStruck():
            paid = (
                f" {view.name(event.payer)} pays {view.name(event.payee)} {count(event.credits, 'credit')}."
            )
            return "**It's a deal.**" + (paid if event.credits else "")
        case deals.DealRefused():
            return "There is no deal."
        case deals.CaptiveSold():
            cut = f" {view.name(event.landlord)} takes {event.cut} of that." if event.landlord else ""
            captor, captive = view.name(event.captor), view.name(event.fighter)
            return f"{captor} **sells {captive}** for {count(event.price, 'credit')}.{cut}"


@case_of(render_question)
def ask_bargain(question: deals.CaptiveDeal, view: View) -> str:
    terms = words.with_credits(view.name(question.swap) if question.swap else "", question.credits)
    captor, captive = view.name(question.captor), view.name(question.captive)
    if question.proposer == question.captor:
        return f"{captor} offers to free **{captive}** for **{terms}**."
    return f"{view.name(question.proposer)} proposes that {captor} frees **{captive}** for **{terms}**."
