"""How confrontations and tabletop reports read."""

from collections import Counter
from dataclasses import astuple

from bot.ui.messages import Button, Message, Style, lines
from bot.ui.telling import Voice, pose, tell
from bot.ui.text import small
from bot.underhive.sector.clashes import actions
from bot.underhive.sector.clashes.panels import ShowConfrontation, terms_text
from rules.underhive.records import Gang
from rules.underhive.sector.action import confrontations, outcomes, tabletop


@tell.register
def _(event: actions.SteppedIn, voice: Voice) -> str:
    return f"{voice.author}, as GM, has {event.spot} settled by {terms_text(event.terms)}."


@tell.register
def _(event: confrontations.ConfrontationEvent | outcomes.OutcomeEvent, voice: Voice) -> str | Message:
    match event:
        case confrontations.BattleOffered():
            foe = voice.visit.find(Gang, event.foe)
            text = f"**{voice.name(event.gang)}** offers to settle {event.spot} by {terms_text(event.terms)}."
            accept = Button(
                "Accept", actions.OfferBattle(event.confrontation, event.foe, *astuple(event.terms)), Style.GO
            )
            other = Button("Other ways", ShowConfrontation(picked=(event.confrontation,)))
            return Message(f"{voice.call(foe.boss if foe else None)} {text}", [accept, other])
        case outcomes.Decided(winner=None):
            return f"The fight for **{event.spot}** is a draw, and nobody gives ground."
        case outcomes.Decided():
            return f"**{voice.name(event.winner or 0)} wins** the fight for {event.spot}."
        case confrontations.LeftUnfought(ducked=True):
            return (
                f"{voice.name(event.attacker)} did not play for {event.spot}, so this turn there won't count."
            )
        case confrontations.LeftUnfought():
            return f"Nobody fought for {event.spot}, so {voice.name(event.attacker)} stays."
        case confrontations.LeftUnsettled():
            return f"The confrontation in {event.spot} ends with no result."
        case outcomes.Ejected():
            return f"{voice.name(event.gang)} is thrown out of {event.spot} at once."
        case confrontations.Overruled(called_off=True):
            return f"{voice.author}, as GM, calls off the confrontation in {event.spot}."
        case confrontations.Overruled():
            return f"{voice.author}, as GM, rules that {voice.name(event.defender)} defends {event.spot}."


@tell.register
def _(event: tabletop.TabletopEvent, voice: Voice) -> str:
    match event:
        case tabletop.Reported():
            return _report(event, voice)
        case tabletop.ReportThrownOut():
            return f"The report from {event.spot} is thrown out. The confrontation is open again."
        case tabletop.ReportWithdrawn():
            text = f"{voice.name(event.gang)} withdraws its report from {event.spot}."
            forfeit = "With no other result this turn, any count that it has there starts again."
            return f"{text} {forfeit}" if event.forfeit else text
        case tabletop.DisputeUnresolved():
            return (
                f"The dispute over {event.spot} has had no ruling, so the report falls. "
                "With no other result, this turn counts for no claim there."
            )
        case tabletop.ReportClosed():
            return (
                f"Action closes with no answer from {voice.name(event.gang)}, "
                f"so **the report from {event.spot} is confirmed**."
            )


def _report(event: tabletop.Reported, voice: Voice) -> str:
    result = event.result
    who = f"{voice.name(event.gang)} reports" if event.gang else f"{voice.author}, as GM, rules"
    out = (
        voice.name(id) + (f" (injury {result.injuries[id]})" if id in result.injuries else "")
        for id in result.out
    )
    wounds = (
        f"{voice.name(dealer)} on {voice.name(victim)}" + f" ×{times}" * (times > 1)
        for (dealer, victim), times in Counter(result.wounds).items()
    )
    parts = {
        "Fought": ", ".join(map(voice.name, result.fighters)),
        "Out": ", ".join(out),
        "Wounds": ", ".join(wounds),
        "Rolled for XP": ", ".join(f"{voice.name(id)} {roll}" for id, roll in result.survival.items()),
    }
    outcome = f"{voice.name(result.winner)} won" if result.winner else "a draw"
    return lines(
        f"{who} on {event.spot}: **{outcome}**.",
        (f"**{name}** {text}" for name, text in parts.items() if text),
        small("A report can be withdrawn in /confront until it is settled.") if event.gang else "",
    )


@pose.register
def _(question: tabletop.ConfirmReport, voice: Voice) -> str:
    return f"Is that how the game for {question.spot} went?"


@pose.register
def _(question: tabletop.JudgeReport, voice: Voice) -> str:
    return (
        f"The report from {question.spot} is disputed. Does it stand? You can also rule on it with /confront."
    )
