"""How the course of a battle reads: its start, whose turn it is, and its end."""

from dataclasses import replace
from itertools import groupby

from bot.core.dispatch import case_of
from bot.games.underhive import words
from bot.games.underhive.battles import actions, panels
from bot.games.underhive.battles.ending.views import result_heading
from bot.games.underhive.battles.field.pages import picture_buttons
from bot.games.underhive.battles.field.picture import action_picture
from bot.games.underhive.battles.plans.giving import RepeatPlans
from bot.games.underhive.battles.plans.panel import ShowPlans
from bot.games.underhive.battles.status import BRINKS
from bot.games.underhive.battles.turns import crowds
from bot.games.underhive.battles.turns.corrections import Corrected
from bot.games.underhive.characters.actions import TakeAdvance
from bot.games.underhive.context import View
from bot.store.posts import Card
from bot.ui import rendering
from bot.ui.messages import Button, Message, Style, lines
from bot.ui.rendering import render_event, render_question
from bot.ui.text import applicable, small, when
from rules.underhive.battle import out_of_battle_attacks
from rules.underhive.battle.combat.action_base import TargetedAction
from rules.underhive.battle.combat.declarations import Declared, Resumed
from rules.underhive.battle.rounds import aftermath
from rules.underhive.battle.rounds.prompting import GM
from rules.underhive.battle.scenarios import SCENARIOS
from rules.underhive.battle.setup import challenges, starting
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Battle
from rules.underhive.battle.turn import fighter_actions
from rules.underhive.records import Fighter
from rules.underhive.wounds import Result

# Above any attack, so that the result leads its post.
RESULT_WEIGHT = 100
TURN_ENDINGS = {"still": "holds still", "unseen": "keeps out of sight", "moved": "does nothing more"}


@case_of(render_event)
def show_flow_event(event: events.FlowEvent, view: View) -> str | Message:
    match event:
        case events.BattleBegan():
            return f"**Battle:** {' against '.join(map(view.name, event.sides))}."
        case events.Deployed() if view.live:
            return _initiative(event, view)
        case events.Deployed():
            view.dice_shown = True
            face, score = view.recorded.rolls[-1].faces[0], event.initiative
            return small(f"{view.name(event.fighter)}: initiative **{score}** ({face} + {score - face})")
        case events.RolledOff():
            view.dice_shown = True
            rolls = zip(event.fighters, view.recorded.rolls, strict=True)
            scores = ", ".join(f"{view.name(id)} **{roll.faces[0]}**" for id, roll in rolls)
            return small(f"Roll-off: {scores}")
        case events.RoundBegan():
            return Message(f"**Round {event.round}**", card=Card(weight=-1))
        case events.TurnCame():
            return _whose_turn(event, view)
        case events.Moved():
            return _moved(event, view)
        case events.TurnEnded():
            return Message(f"{view.name(event.fighter)} {TURN_ENDINGS[event.how]}.", card=Card(weight=-1))
        case events.Withdrew():
            how = "flees the field" if event.how == "fled" else "is **lost in the warp**"
            return Message(f"{view.name(event.fighter)} {how}.", card=Card(weight=Result.OUT))
        case events.BottleTested():
            leaves = "**withdraws**" if event.chose else "**bottles out**"
            return f"{view.name(event.side)} {'holds its nerve' if event.passed else leaves}."
        case events.SideBeaten():
            return f"{view.name(event.side)} has nobody left standing, and **has lost**."
        case events.BattleEnded():
            card = replace(view.card(event.winner), byline="", weight=RESULT_WEIGHT)
            return Message(result_heading(event.winner, view), card=card, opens=True)


def _initiative(event: events.Deployed, view: View) -> Message:
    """Return everyone's initiative in one line, the highest first. The log has the dice."""
    view.dice_shown = True
    later = (each for each in view.following() if each.scene == view.recorded.scene)
    covered = [each for each in later if isinstance(each.event, events.Deployed)]
    everyone = [event, *(each.event for each in covered if isinstance(each.event, events.Deployed))]
    everyone.sort(key=lambda each: -each.initiative)
    scores = ", ".join(f"{view.name(each.fighter)} **{each.initiative}**" for each in everyone)
    return Message(small(f"Initiative: {scores}"), covers=covered)


def _whose_turn(event: events.TurnCame, view: View) -> Message:
    def mention(player: int | None) -> str:
        unpinged = (player or GM) in event.unpinged
        return rendering.mention_of(view.ctx, player) if unpinged else view.ping(player)

    by_player = groupby(sorted(event.fighters, key=lambda pair: pair[1] or 0), lambda pair: pair[1])
    calls = (f"{mention(player)} with {view.names(id for id, _ in pairs)}" for player, pairs in by_player)
    text = f"{'Still waiting' if event.reminder else 'Next'}: {'; '.join(calls)}"
    if event.by:
        text += f", by {when(event.by)}"
    buttons = [
        Button("Take turn", panels.ShowTurn(event.battle, event.step), Style.MAIN),
        Button("Plan", ShowPlans(event.battle)),
    ]
    # Offering it only to those who have planned would give away that they have.
    if (battle := view.ctx.find(Battle, event.battle)) and battle.round > 1:
        buttons.append(Button("Same again", RepeatPlans(event.battle, event.step)))
    if battle and battle.battlefield is None:
        buttons.append(Button("Fighters", panels.ShowBattle(event.battle)))
    card = Card(news=(text,), weight=-1)
    if event.reminder or battle is None or not view.live:
        return Message(text, buttons, card=card)
    buttons += [*picture_buttons(battle), *crowds.dice_buttons(view)]
    card = replace(card, footer=f"Round {battle.round}")
    return Message(text, buttons, action_picture(view.ctx, battle), card)


def _moved(event: events.Moved, view: View) -> str:
    stance = event.stance
    if stance is None:
        return f"{view.name(event.fighter)} braces."
    verb = f"{event.forced or event.gait}s"
    place = "the open" if stance.cover == "none" else f"{stance.cover} cover"
    extras = {
        "high up": stance.high,
        "beside an ally": stance.ally_near,
        "near the Leader": stance.leader_near,
        BRINKS.get(stance.brink, "in the water"): stance.brink != "none",
        f"{stance.from_river} m from the river": stance.from_river is not None,
    }
    where = ", ".join([place, *applicable(extras)])
    return f"{view.name(event.fighter)} {verb} {'in' if event.gait == 'brace' else 'into'} {where}."


@case_of(render_event)
def show_declared(event: Declared | Resumed, view: View) -> str:
    """Render what the player stated, in the log only."""
    if view.live or isinstance(event, Resumed) or not isinstance(action := event.action, TargetedAction):
        return ""
    stated = {
        f"{action.range} m": action.range is not None,
        f"cover {action.cover}": action.cover,
        "ally near": action.ally_near,
        "Shadow in the Warp": isinstance(action, fighter_actions.Invoke) and action.shadow,
    }
    parts = applicable(stated)
    return small(f"Stated: {', '.join(parts)}") if parts else ""


@case_of(render_event)
def show_corrected(event: Corrected, view: View) -> str:
    return f"{view.author} corrects entry {event.number}. It is played again, and the dice that fell stand."


@case_of(render_event)
def show_caught_named(event: actions.CaughtNamed, view: View) -> str:
    return small(f"Inside: {view.names(event.inside)}. At the edge: {view.names(event.edge)}.")


@case_of(render_event)
def show_reinforced(event: starting.Reinforced, view: View) -> str:
    sides: dict[int, list[int]] = {}
    for fighter, side in event.fighters:
        sides.setdefault(side, []).append(fighter)
    return lines(
        f"{view.names(ids)} **{'joins' if len(ids) == 1 else 'join'} the battle** for {view.name(side)}."
        for side, ids in sides.items()
    )


@case_of(render_event)
def show_start_event(event: challenges.StartEvent, view: View) -> str:
    match event:
        case challenges.Answered():
            return f"{view.author} {'agrees to' if event.accepted else 'declines'} the battle."
        case challenges.CalledOff():
            return "The battle is called off."


@case_of(render_question)
def ask_consent(question: challenges.Consent, view: View) -> str:
    fighters = filter(None, (view.ctx.find(Fighter, id) for id in question.fighters))
    gangs = groupby(sorted(fighters, key=lambda each: each.gang), lambda each: each.gang)
    sides = (f"**{view.name(gang)}**: {view.names(each.id for each in group)}" for gang, group in gangs)
    setup = question.setup
    terms = [
        SCENARIOS[setup.scenario].name,
        f"at {view.name(setup.saved)}" if setup.saved else "on a map" if setup.field else "freeform",
        f"with a {setup.water}" if setup.river else "",
        f"{setup.hours} hours a turn",
    ]
    return lines(
        f"Will you fight? {view.author} calls for a battle.", sides, small(", ".join(filter(None, terms)))
    )


@case_of(render_event)
def show_aftermath_event(event: aftermath.AftermathEvent, view: View) -> str | Message:
    match event:
        case aftermath.PickedUp():
            fate = "goes **Out**" if event.out else "gets up"
            return f"{view.name(event.fighter)} was still Down, and {fate}."
        case aftermath.Invented():
            item = words.called(view.ctx.catalogue.items, event.item)
            return f"{view.name(event.fighter)} invents{f': **{item}**' if item else ' nothing that works'}."
        case aftermath.AdvancesDue():
            text = f"Advances to take: {view.names(event.fighters)}."
            return Message(text, [Button("Advance", TakeAdvance(), Style.GO)])


@case_of(render_event)
def show_out_of_battle_event(event: out_of_battle_attacks.OutOfBattleEvent, view: View) -> str:
    match event:
        case out_of_battle_attacks.Applied():
            return "That goes on the sheets:" if event.applied else "The sheets stay as they were."
        case out_of_battle_attacks.DaemonAppeared():
            return f"{words.a(words.called(view.ctx.catalogue.roles, event.role)).capitalize()} appears."
        case out_of_battle_attacks.Rested():
            return f"{view.name(event.fighter)} rests, and is well again."


@case_of(render_question)
def ask_apply(question: out_of_battle_attacks.Apply, view: View) -> str:
    names = view.names(dict.fromkeys((question.action.fighter, *question.action.others)))
    return f"This was outside a battle. Apply it to the sheets of {names}?"
