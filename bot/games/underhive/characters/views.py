"""Posts about a fighter between battles: her creation, kit, injuries and advances."""

from bot.core.dispatch import case_of
from bot.games.underhive import words
from bot.games.underhive.characters.panels import advance_button
from bot.games.underhive.context import View
from bot.store.posts import Card
from bot.ui.messages import Message, lines
from bot.ui.rendering import render_event, render_question
from bot.ui.text import count, escape, small
from rules.underhive import advancement, covers, creation, injuries, trading
from rules.underhive.effects import STAT_NAMES
from rules.underhive.records import Fighter


@case_of(render_event)
def show_creation_event(event: creation.CreationEvent, view: View) -> str:
    catalogue, name = view.ctx.catalogue, view.name(event.fighter)
    match event:
        case creation.OptionTaken(what="kit"):
            return small(f"{name} is issued: {words.tally(catalogue.items, event.keys)}.")
        case creation.OptionTaken():
            return small(f"{name}'s powers: {words.tally(catalogue.skills, event.keys)}.")
        case creation.Finished():
            arms = [key for key in event.kit if key in catalogue.items and catalogue.items[key].modes]
            return lines(f"**{name}** is ready.", small(words.tally(catalogue.items, arms)))


@case_of(render_event)
def show_unmasked(event: covers.Unmasked, view: View) -> str:
    name, roles = view.name(event.fighter), view.ctx.catalogue.roles
    if not event.cover:
        return f"{name}'s statistics are now open to the table."
    role = words.a(words.called(roles, event.role))
    return f"{name}'s **cover is blown**: no {words.called(roles, event.cover)}, but **{role}**."


@case_of(render_event)
def show_trade_event(event: trading.TradeEvent, view: View) -> str:
    item = words.called(view.ctx.catalogue.items, event.item or "")
    match event:
        case trading.Traded():
            verb = "sells" if event.selling else "buys"
            return f"{view.name(event.holder)} {verb}: {item}, for {count(event.price, 'credit')}."
        case trading.Passed():
            things = words.with_credits(item, event.credits)
            return f"From {view.name(event.giver)} to {view.name(event.taker)}: {things}."
        case trading.Wielded():
            return f"{view.name(event.fighter)} now reaches first for: {item}."
        case trading.Offered():
            price = words.asking_price(event.price, of_gun=event.of_gun)
            return f"A trader offers {view.name(event.gang)}: **{item}**, for {price}."


@case_of(render_event)
def show_advance_event(event: advancement.AdvanceEvent, view: View) -> str | Message:
    catalogue, name = view.ctx.catalogue, view.name(event.fighter)
    match event:
        case advancement.XpGained():
            due = f", and has {count(event.advances_due, 'advance')} to take" if event.advances_due else ""
            return f"{name} {'gains' if event.amount >= 0 else 'loses'} **{abs(event.amount)} XP**{due}."
        case advancement.Promoted():
            return f"{name} is now {words.a(words.called(catalogue.roles, event.role))}."
        case advancement.Advanced():
            fighter = view.ctx.find(Fighter, event.fighter)
            # A button would split a run of advances into many posts.
            alone = len(view.ctx.emitted(advancement.Advanced)) == 1
            again = advance_button(view.ctx, fighter, "Next advance") if fighter and alone else []
            return Message(_gain(view, name, event.gain), again)


def _gain(view: View, name: str, gain: str) -> str:
    if gain in STAT_NAMES:
        return f"{name} advances: **+1 {STAT_NAMES[gain]}**."
    if skill := view.ctx.catalogue.skills.get(gain):
        return lines(f"{name} learns **{escape(skill.name)}**.", escape(skill.text))
    return f"{name} has nothing left to learn."


@case_of(render_question)
def ask_pick_stat(question: advancement.PickStat, view: View) -> str:
    why = f" {STAT_NAMES[question.full]} is at its maximum." if question.full else ""
    return f"Choose a characteristic for {view.name(question.fighter)}.{why}"


@case_of(render_question)
def ask_pick_category(question: advancement.PickCategory, view: View) -> str:
    return f"{view.name(question.fighter)} earns a skill. Choose the table to roll on."


FATES = {
    injuries.DEAD: "{name} is **dead**.",
    injuries.MULTIPLE: "{name} has **Multiple Injuries**.",
    injuries.RECOVERY: "{name} makes a **Full Recovery**.",
    injuries.CAPTURED: "{name} is **Captured** by {captor}.",
    injuries.SURVIVES: "{name} **Survives Against All Odds**.",
    injuries.ESCAPED: "{name} is Captured, but **escapes**.",
}


@case_of(render_event)
def show_injury_event(event: injuries.InjuryEvent, view: View) -> str | Message:
    catalogue = view.ctx.catalogue
    match event:
        case injuries.Injured():
            wound = catalogue.injuries.get(event.injury.kind)
            effect = escape(wound.text) if wound else ""
            return f"{view.name(event.fighter)}: **{words.injury_name(catalogue, event.injury)}**. {effect}"
        case injuries.FateDecided():
            fate = FATES[event.fate].format(
                name=view.name(event.fighter), captor=view.name(event.captor or 0)
            )
            return Message(
                fate, card=Card(weight={injuries.DEAD: 1, injuries.RECOVERY: -1}.get(event.fate, 0))
            )
        case injuries.BodySold():
            return f"The Friendly Doc pays {view.name(event.gang)} {event.credits} credits for the body."


@case_of(render_question)
def ask_shift(question: injuries.Shift, view: View) -> str:
    victor = view.name(question.casualty.victor or 0)
    rolled = injuries.row_name(view.ctx, question.rolled)
    return f"{view.name(question.fighter)}'s serious injury is **{escape(rolled)}**. {victor} may shift it."


@case_of(render_question)
def ask_confirm_death(question: injuries.ConfirmDeath, view: View) -> str:
    return f"The dice say that {view.name(question.fighter)} **dies**. In story play that is the GM's call."
