"""How errands read."""

from bot.core.dispatch import case_of
from bot.games.underhive import words
from bot.games.underhive.context import View
from bot.ui.rendering import render_event, render_question
from rules.underhive.sector.consolidation import errands

ERRANDS = {
    "rarities": "shop for rarities",
    "recruit": "look for recruits",
    "explore": "explore for territory",
    "work": "work a territory",
    "stay": "stay put",
}
TROUBLES = {
    "": "{name} gets home with no trouble.",
    "shoot-out": "{name} walks into a **shoot-out**.",
    "stalker": "{name} has picked up a **stalker**.",
    "shakedown": "Enforcers **shake {name} down**, and take {lost} credits.",
    "robbed": "{name} is **robbed**, and loses: {lost}.",
    "bad air": "{name} breathes **bad air**, and has a Flesh Wound until a rest or the end of a battle.",
}


@case_of(render_event)
def show_errand_event(event: errands.ErrandEvent, view: View) -> str:
    name = view.name(event.fighter)
    match event:
        case errands.SetOut():
            return f"{name} {'sets out' if event.approved else 'has no chance'} to {ERRANDS[event.task]}."
        case errands.FoundNothing():
            return f"{name} finds no {'recruits' if event.task == 'recruit' else 'territory'}."
        case errands.ComplicationRolled():
            lost = words.called(view.ctx.catalogue.items, event.lost) or "nothing"
            return TROUBLES[event.trouble].format(name=name, lost=lost)


@case_of(render_question)
def ask_downtime(question: errands.Downtime, view: View) -> str:
    return f"{view.name(question.fighter)} wants to {ERRANDS[question.task]}."
