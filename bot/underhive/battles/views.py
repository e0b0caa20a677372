"""How the course of a battle reads: its start, whose turn it is, and its end."""

from itertools import groupby

from bot.ui import telling
from bot.ui.messages import Button, Message, Style, lines
from bot.ui.telling import Voice, pose, tell
from bot.ui.text import listing, small, when
from bot.underhive import words
from bot.underhive.battles import actions, panels
from bot.underhive.battles.field.picture import FieldPicture, picture
from bot.underhive.battles.plans.views import ShowPlans
from bot.underhive.battles.status import BRINKS
from bot.underhive.battles.turns.corrections import Corrected
from bot.underhive.characters.views import advances_due
from rules.underhive.battle import aftermath, deeds, events, scuffles
from rules.underhive.battle.pace.prompting import GM
from rules.underhive.battle.records import Battle
from rules.underhive.battle.rounds.declarations import Declared, Resumed
from rules.underhive.battle.scenarios import SCENARIOS
from rules.underhive.battle.setup import challenges
from rules.underhive.records import Fighter

ENDINGS = {"still": "holds still", "unseen": "keeps out of sight", "moved": "does nothing more"}


@tell.register
def _(event: events.FlowEvent, voice: Voice) -> str | Message:
    match event:
        case events.BattleBegan():
            return f"**Battle:** {' against '.join(map(voice.name, event.sides))}."
        case events.Deployed():
            voice.dice_shown = True
            face, score = voice.told.rolls[-1].faces[0], event.initiative
            return small(f"{voice.name(event.fighter)}: initiative **{score}** ({face} + {score - face})")
        case events.RolledOff():
            voice.dice_shown = True
            rolls = zip(event.fighters, voice.told.rolls, strict=True)
            return small(
                "Roll-off: " + ", ".join(f"{voice.name(id)} **{roll.faces[0]}**" for id, roll in rolls)
            )
        case events.RoundBegan():
            return f"**Round {event.round}**"
        case events.TurnCame():
            return _whose_turn(event, voice)
        case events.Moved():
            return _moved(event, voice)
        case events.TurnEnded():
            return f"{voice.name(event.fighter)} {ENDINGS[event.how]}."
        case events.Withdrew():
            how = "flees the field" if event.how == "fled" else "is **lost in the warp**"
            return f"{voice.name(event.fighter)} {how}."
        case events.BottleTested():
            leaves = "**withdraws**" if event.chose else "**bottles out**"
            return f"{voice.name(event.side)} {'holds its nerve' if event.passed else leaves}."
        case events.SideBeaten():
            return f"{voice.name(event.side)} has nobody left standing, and **has lost**."
        case events.BattleEnded():
            result = f"### {voice.name(event.winner)} wins" if event.winner else "### The battle is a draw"
            return Message(result, upload=_picture(voice, event.battle))


def _picture(voice: Voice, id: int) -> FieldPicture | None:
    battle = voice.visit.find(Battle, id)
    return picture(voice.visit, battle, public=True) if battle and voice.live else None


def _whose_turn(event: events.TurnCame, voice: Voice) -> Message:
    def call(player: int | None) -> str:
        return telling.call(voice.visit, player) if (player or GM) in event.hushed else voice.call(player)

    by_player = groupby(sorted(event.fighters, key=lambda pair: pair[1] or 0), lambda pair: pair[1])
    calls = (f"{call(player)} with {voice.names(id for id, _ in pairs)}" for player, pairs in by_player)
    text = f"{'Still waiting' if event.reminder else 'Next'}: {'; '.join(calls)}"
    buttons = [
        Button("Take turn", panels.ShowTurn(event.battle, event.step), Style.MAIN),
        Button("Plan", ShowPlans(event.battle)),
    ]
    deadline = f", by {when(event.by)}" if event.by else ""
    return Message(text + deadline, buttons, None if event.reminder else _picture(voice, event.battle))


def _moved(event: events.Moved, voice: Voice) -> str:
    stance = event.stance
    if stance is None:
        return f"{voice.name(event.fighter)} braces."
    verb = f"{event.forced or event.gait}s"
    place = "the open" if stance.cover == "none" else f"{stance.cover} cover"
    extras = {
        "high up": stance.high,
        "beside an ally": stance.ally_near,
        "near the Leader": stance.leader_near,
        BRINKS.get(stance.brink, "in the water"): stance.brink != "none",
        f"{stance.from_river} m from the river": stance.from_river is not None,
    }
    where = ", ".join([place, *(extra for extra, shown in extras.items() if shown)])
    return f"{voice.name(event.fighter)} {verb} {'in' if event.gait == 'brace' else 'into'} {where}."


@tell.register
def _(event: Declared | Resumed, voice: Voice) -> str:
    """Only the log spells out what the player stated. A post leads with the result."""
    if voice.live or isinstance(event, Resumed) or not isinstance(deed := event.deed, deeds.Aimed):
        return ""
    stated = {
        f"{deed.range} m": deed.range is not None,
        f"cover {deed.cover}": deed.cover,
        "ally near": deed.ally_near,
        "Shadow in the Warp": isinstance(deed, deeds.Invoke) and deed.shadow,
    }
    parts = [part for part, shown in stated.items() if shown]
    return small(f"Stated: {', '.join(parts)}") if parts else ""


@tell.register
def _(event: Corrected, voice: Voice) -> str:
    return f"{voice.author} corrects entry {event.number}. It is played again, and the dice that fell stand."


@tell.register
def _(event: actions.CaughtNamed, voice: Voice) -> str:
    return small(f"Inside: {voice.names(event.inside)}. At the edge: {voice.names(event.edge)}.")


@tell.register
def _(event: challenges.StartEvent, voice: Voice) -> str:
    match event:
        case challenges.Answered():
            return f"{voice.author} {'agrees to' if event.accepted else 'declines'} the battle."
        case challenges.CalledOff():
            return "The battle is called off."


@pose.register
def _(question: challenges.Consent, voice: Voice) -> str:
    fighters = filter(None, (voice.visit.find(Fighter, id) for id in question.fighters))
    gangs = groupby(sorted(fighters, key=lambda each: each.gang), lambda each: each.gang)
    sides = (f"**{voice.name(gang)}**: {voice.names(each.id for each in group)}" for gang, group in gangs)
    setup = question.setup
    terms = [
        SCENARIOS[setup.scenario].name,
        "on a map" if setup.field else "freeform",
        f"with a {setup.water}" * bool(setup.river),
        f"{setup.hours} hours a turn",
    ]
    return lines(
        f"{voice.author} calls for a battle. Will you fight?", sides, small(", ".join(filter(None, terms)))
    )


@tell.register
def _(event: aftermath.AftermathEvent, voice: Voice) -> str | Message:
    match event:
        case aftermath.PickedUp():
            fate = "goes **Out**" if event.out else "gets up"
            return f"{voice.name(event.fighter)} was still Down, and {fate}."
        case aftermath.Invented():
            item = words.called(voice.visit.catalogue.items, event.item)
            return f"{voice.name(event.fighter)} invents{f': **{item}**' if item else ' nothing that works'}."
        case aftermath.AdvancesDue():
            return advances_due(voice, event.fighters)


@tell.register
def _(event: scuffles.ScuffleEvent, voice: Voice) -> str:
    match event:
        case scuffles.Applied():
            return "That goes on the sheets:" if event.applied else "The sheets stay as they were."
        case scuffles.Glimpsed():
            return f"{words.a(words.called(voice.visit.catalogue.roles, event.role)).capitalize()} appears."
        case scuffles.Rested():
            return f"{voice.name(event.fighter)} rests, and is well again."


@pose.register
def _(question: scuffles.Apply, voice: Voice) -> str:
    names = listing(map(voice.name, dict.fromkeys((question.deed.fighter, *question.deed.others))))
    return f"This was outside a battle. Apply it to the sheets of {names}?"
