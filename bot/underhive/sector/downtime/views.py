"""How errands read."""

from bot.ui.telling import Voice, pose, tell
from bot.underhive import words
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


@tell.register
def _(event: errands.ErrandEvent, voice: Voice) -> str:
    name = voice.name(event.fighter)
    match event:
        case errands.SetOut():
            return f"{name} {'sets out' if event.approved else 'has no chance'} to {ERRANDS[event.task]}."
        case errands.FoundNothing():
            return f"{name} finds no {'recruits' if event.task == 'recruit' else 'territory'}."
        case errands.Complicated():
            return TROUBLES[event.trouble].format(
                name=name, lost=words.called(voice.visit.catalogue.items, event.lost) or "nothing"
            )


@pose.register
def _(question: errands.Downtime, voice: Voice) -> str:
    return f"{voice.name(question.fighter)} wants to {ERRANDS[question.task]}."
