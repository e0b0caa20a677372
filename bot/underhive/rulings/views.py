"""How the GM's rulings read."""

from bot.store.visit import Visit
from bot.ui.messages import Message, lines
from bot.ui.telling import Voice, reply, tell
from bot.ui.text import escape
from bot.underhive import lookup
from bot.underhive.gangs.roster import gang_sheet
from bot.underhive.rulings import actions, facts
from bot.underhive.sector.orders.panels import orders_text
from rules.underhive.records import Fighter, Gang, settings
from rules.underhive.sector.records import current_turn
from rules.underhive.trading import gang_of


@tell.register
def _(event: actions.Ruled, voice: Voice) -> str:
    name = voice.name_before(event.subject)
    ruling = f"{voice.author} rules on **{name}**. {escape(event.fact)}: {_value(event, voice)}"
    return lines(ruling, voice.words and f"> {voice.words}")


def _value(event: actions.Ruled, voice: Voice) -> str:
    visit = voice.visit
    if event.fact == facts.NAME.name:
        name = voice.name(event.subject)
        return "changed" if name == voice.name_before(event.subject) else name
    subject = visit.find(Fighter, event.subject) or visit.find(Gang, event.subject)
    insider = lookup.is_insider(visit, gang_of(subject)) if subject else visit.viewer.all_seeing
    shown = event.value and (insider or not facts.is_secret(visit, subject, event.fact, event.value))
    return escape(event.value) if shown else "told only to the gang"


@tell.register
def _(event: actions.RuledInSecret, voice: Voice) -> str:
    return f"In secret, for **{voice.name(event.subject)}**. {escape(event.fact)}: {escape(event.value)}"


@tell.register
def _(event: actions.Awarded, voice: Voice) -> str:
    return f"{voice.author} rules on experience" + (f": {voice.words}" if voice.words else ".")


@tell.register
def _(event: actions.SettingsChanged, voice: Voice) -> str:
    return lines(f"{voice.author} changes the settings.", (f"**{k}** {v}" for k, v in event.changes.items()))


@tell.register
def _(event: actions.Peeked, voice: Voice) -> str:
    return f"{voice.author}, as GM, looks at the secrets of **{voice.name(event.gang)}**."


@reply.register
def _(action: actions.ChangeSettings, visit: Visit) -> Message | None:
    now = settings(visit)
    return None if visit.told else Message(lines(f"**{name}** {getattr(now, name)}" for name in vars(action)))


@reply.register
def _(action: actions.Peek, visit: Visit) -> Message:
    gang = lookup.gang(visit, action.gang)
    orders = lines("### Orders", orders_text(visit, gang)) if current_turn(visit) else ""
    return Message(lines(gang_sheet(visit, gang, secrets=True).text, orders))
