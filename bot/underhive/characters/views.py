"""How a fighter's life between battles reads: her making, her kit, her injuries and her advances."""

from bot.ui.messages import Button, Message, Style, lines
from bot.ui.telling import Voice, pose, tell
from bot.ui.text import count, escape, listing, small
from bot.underhive import words
from bot.underhive.characters.actions import TakeAdvance
from bot.underhive.characters.panels import advance_button
from rules.underhive import advancement, creation, injuries, trading
from rules.underhive.effects import STAT_NAMES
from rules.underhive.records import Fighter


@tell.register
def _(event: creation.CreationEvent, voice: Voice) -> str:
    catalogue, name = voice.visit.catalogue, voice.name(event.fighter)
    match event:
        case creation.OptionTaken(what="kit"):
            return small(f"{name} is issued: {words.tally(catalogue.items, event.keys)}.")
        case creation.OptionTaken():
            return small(f"{name}'s powers: {words.tally(catalogue.skills, event.keys)}.")
        case creation.Finished():
            arms = [key for key in event.kit if key in catalogue.items and catalogue.items[key].modes]
            return lines(f"**{name}** is ready.", small(words.tally(catalogue.items, arms)))


@tell.register
def _(event: trading.TradeEvent, voice: Voice) -> str:
    item = words.called(voice.visit.catalogue.items, event.item or "")
    match event:
        case trading.Traded():
            verb = "sells" if event.selling else "buys"
            return f"{voice.name(event.holder)} {verb}: {item}, for {count(event.price, 'credit')}."
        case trading.Passed():
            things = listing(filter(None, [item, count(event.credits, "credit") * bool(event.credits)]))
            return f"From {voice.name(event.giver)} to {voice.name(event.taker)}: {things}."
        case trading.Wielded():
            return f"{voice.name(event.fighter)} now reaches first for: {item}."
        case trading.Offered():
            price = words.asking_price(event.price, of_gun=event.of_gun)
            return f"A trader offers {voice.name(event.gang)}: **{item}**, for {price}."


@tell.register
def _(event: advancement.AdvanceEvent, voice: Voice) -> str | Message:
    catalogue, name = voice.visit.catalogue, voice.name(event.fighter)
    match event:
        case advancement.XpGained():
            due = f", and has {count(event.advances_due, 'advance')} to take" * bool(event.advances_due)
            return f"{name} {'gains' if event.amount >= 0 else 'loses'} **{abs(event.amount)} XP**{due}."
        case advancement.Promoted():
            return f"{name} is now {words.a(words.called(catalogue.roles, event.role))}."
        case advancement.Advanced():
            fighter = voice.visit.find(Fighter, event.fighter)
            again = (
                advance_button(voice.visit, fighter, "Next advance") if fighter and event.advances_due else []
            )
            return Message(_gain(voice, name, event.gain), again)


def _gain(voice: Voice, name: str, gain: str) -> str:
    if gain in STAT_NAMES:
        return f"{name} advances: **+1 {STAT_NAMES[gain]}**."
    if skill := voice.visit.catalogue.skills.get(gain):
        return lines(f"{name} learns **{escape(skill.name)}**.", escape(skill.text))
    return f"{name} has nothing left to learn."


def advances_due(voice: Voice, fighters: tuple[int, ...]) -> Message:
    text = f"Advances to take: {voice.names(fighters)}."
    return Message(text, [Button("Advance", TakeAdvance(), Style.GO)])


@pose.register
def _(question: advancement.PickStat, voice: Voice) -> str:
    why = f" {STAT_NAMES[question.full]} is at its maximum." if question.full else ""
    return f"Choose a characteristic for {voice.name(question.fighter)}.{why}"


@pose.register
def _(question: advancement.PickCategory, voice: Voice) -> str:
    return f"{voice.name(question.fighter)} earns a skill. Choose the table to roll on."


FATES = {
    injuries.DEAD: "{name} is **dead**.",
    injuries.MULTIPLE: "{name} has **Multiple Injuries**.",
    injuries.RECOVERY: "{name} makes a **Full Recovery**.",
    injuries.CAPTURED: "{name} is **Captured** by {captor}.",
    injuries.SURVIVES: "{name} **Survives Against All Odds**.",
    injuries.ESCAPED: "{name} is Captured, but **escapes**.",
}


@tell.register
def _(event: injuries.InjuryEvent, voice: Voice) -> str:
    catalogue = voice.visit.catalogue
    match event:
        case injuries.Injured():
            wound = catalogue.injuries.get(event.injury.kind)
            effect = escape(wound.text) if wound else ""
            return f"{voice.name(event.fighter)}: **{words.injury_name(catalogue, event.injury)}**. {effect}"
        case injuries.Fated():
            return FATES[event.fate].format(
                name=voice.name(event.fighter), captor=voice.name(event.captor or 0)
            )
        case injuries.BodySold():
            return f"The Friendly Doc pays {voice.name(event.gang)} {event.credits} credits for the body."


@pose.register
def _(question: injuries.Shift, voice: Voice) -> str:
    victor = voice.name(question.casualty.victor or 0)
    rolled = injuries.row_name(voice.visit, question.rolled)
    return f"{voice.name(question.fighter)}'s serious injury is **{escape(rolled)}**. {victor} may shift it."


@pose.register
def _(question: injuries.ConfirmDeath, voice: Voice) -> str:
    return f"The dice say that {voice.name(question.fighter)} **dies**. In story play that is the GM's call."
