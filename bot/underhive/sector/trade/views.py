"""How surgery and deals read."""

from bot.ui.telling import Voice, pose, tell
from bot.ui.text import count, listing
from bot.underhive import words
from rules.underhive.sector.consolidation import deals, markets


@tell.register
def _(event: markets.Operated, voice: Voice) -> str:
    catalogue = voice.visit.catalogue
    cure = words.called(catalogue.items, event.bionic) if event.bionic else "Surgery"
    injury = words.called(catalogue.injuries, event.injury)
    return f"{cure} mends the {injury} of {voice.name(event.fighter)}, for {count(event.price, 'credit')}."


@tell.register
def _(event: deals.DealEvent, voice: Voice) -> str:
    match event:
        case deals.Gifted():
            item = words.called(voice.visit.catalogue.items, event.item) if event.item else ""
            gift = listing(filter(None, [item, count(event.credits, "credit") * bool(event.credits)]))
            return f"{voice.name(event.giver)} gives {voice.name(event.taker)}: {gift}."
        case deals.DealStruck():
            paid = (
                f" {voice.name(event.payer)} pays {voice.name(event.payee)} {count(event.credits, 'credit')}."
            )
            return "**It's a deal.**" + paid * bool(event.credits)
        case deals.DealRefused():
            return "There is no deal."
        case deals.CaptiveSold():
            cut = f" {voice.name(event.landlord)} takes {event.cut} of that." if event.landlord else ""
            captor, captive = voice.name(event.captor), voice.name(event.fighter)
            return f"{captor} **sells {captive}** for {count(event.price, 'credit')}.{cut}"


@pose.register
def _(question: deals.Bargain, voice: Voice) -> str:
    price = [
        voice.name(question.swap) if question.swap else "",
        count(question.credits, "credit") * bool(question.credits),
    ]
    terms = listing(filter(None, price)) if any(price) else "nothing"
    captor, captive = voice.name(question.captor), voice.name(question.captive)
    return f"{voice.name(question.proposer)} proposes that {captor} frees **{captive}** for **{terms}**."
