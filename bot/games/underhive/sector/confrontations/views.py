"""How confrontations and tabletop reports read."""

from collections import Counter
from dataclasses import astuple

from bot.core.dispatch import case_of
from bot.games.underhive.context import View
from bot.games.underhive.sector.confrontations import actions
from bot.games.underhive.sector.confrontations.panels import ShowConfrontation, terms_text
from bot.ui.messages import Button, Message, Style, lines
from bot.ui.rendering import render_event, render_question
from bot.ui.text import small
from rules.underhive.records import Gang
from rules.underhive.sector.action import confrontations, outcomes, tabletop


@case_of(render_event)
def show_confrontation_event(
    event: confrontations.ConfrontationEvent | outcomes.OutcomeEvent | actions.SteppedIn, view: View
) -> str | Message:
    match event:
        case actions.SteppedIn():
            return f"{view.author}, as GM, has {event.spot} settled by {terms_text(event.terms)}."
        case confrontations.BattleOffered():
            foe = view.ctx.find(Gang, event.foe)
            text = f"**{view.name(event.gang)}** offers to settle {event.spot} by {terms_text(event.terms)}."
            offer = actions.OfferBattle(event.confrontation, event.foe, *astuple(event.terms))
            accept = Button("Accept", offer, Style.GO)
            other = Button("Other ways", ShowConfrontation(picked=(event.confrontation,)))
            return Message(f"{view.ping(foe.boss if foe else None)} {text}", [accept, other])
        case outcomes.Decided(winner=None):
            return f"The fight for **{event.spot}** is a draw, and nobody gives ground."
        case outcomes.Decided():
            return f"**{view.name(event.winner or 0)} wins** the fight for {event.spot}."
        case confrontations.LeftUnfought(ducked=True):
            return (
                f"{view.name(event.attacker)} did not play for {event.spot}, so this turn there won't count."
            )
        case confrontations.LeftUnfought():
            return f"Nobody fought for {event.spot}, so {view.name(event.attacker)} stays."
        case confrontations.LeftUnsettled():
            return f"The confrontation in {event.spot} ends with no result."
        case outcomes.Ejected():
            return f"{view.name(event.gang)} is thrown out of {event.spot} at once."
        case confrontations.Overruled(called_off=True):
            return f"{view.author}, as GM, calls off the confrontation in {event.spot}."
        case confrontations.Overruled():
            return f"{view.author}, as GM, rules that {view.name(event.defender)} defends {event.spot}."


@case_of(render_event)
def show_tabletop_event(event: tabletop.TabletopEvent, view: View) -> str:
    match event:
        case tabletop.Reported():
            return _report(event, view)
        case tabletop.ReportThrownOut():
            return f"The report from {event.spot} is thrown out. The confrontation is open again."
        case tabletop.ReportWithdrawn():
            text = f"{view.name(event.gang)} withdraws its report from {event.spot}."
            forfeit = "With no other result this turn, any count that it has there starts again."
            return f"{text} {forfeit}" if event.forfeit else text
        case tabletop.DisputeUnresolved():
            return (
                f"The dispute over {event.spot} has had no ruling, so the report falls. "
                "With no other result, this turn counts for no claim there."
            )
        case tabletop.ReportClosed():
            return (
                f"Action closes with no answer from {view.name(event.gang)}, "
                f"so **the report from {event.spot} is confirmed**."
            )


def _report(event: tabletop.Reported, view: View) -> str:
    result = event.result
    who = f"{view.name(event.gang)} reports" if event.gang else f"{view.author}, as GM, rules"
    out = (
        view.name(id) + (f" (injury {result.injuries[id]})" if id in result.injuries else "")
        for id in result.out
    )
    wounds = (
        f"{view.name(dealer)} on {view.name(victim)}" + (f" ×{times}" if times > 1 else "")
        for (dealer, victim), times in Counter(result.wounds).items()
    )
    parts = {
        "Fought": ", ".join(map(view.name, result.fighters)),
        "Out": ", ".join(out),
        "Wounds": ", ".join(wounds),
        "Rolled for XP": ", ".join(f"{view.name(id)} {roll}" for id, roll in result.survival.items()),
    }
    outcome = f"{view.name(result.winner)} won" if result.winner else "a draw"
    return lines(
        f"{who} on {event.spot}: **{outcome}**.",
        (f"**{name}** {text}" for name, text in parts.items() if text),
        small("A report can be withdrawn in /confront until it is settled.") if event.gang else "",
    )


@case_of(render_question)
def ask_confirm_report(question: tabletop.ConfirmReport, view: View) -> str:
    return f"Is that how the game for {question.spot} went?"


@case_of(render_question)
def ask_judge_report(question: tabletop.JudgeReport, view: View) -> str:
    return (
        f"The report from {question.spot} is disputed. Does it stand? You can also rule on it with /confront."
    )
