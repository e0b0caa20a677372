"""The lists that a turn is picked from: whom she can attack, at what odds, and where she can go."""

from collections.abc import Iterable, Iterator
from itertools import islice

from bot.games.underhive import knowledge
from bot.games.underhive.battles.status import notes
from bot.games.underhive.battles.turns import actions
from bot.store.context import CampaignContext
from bot.ui.messages import SELECT_LIMIT, SelectOption
from rules.underhive.battle.combat import aiming, weapons
from rules.underhive.battle.combat.action_base import TargetedAction
from rules.underhive.battle.combat.weapons import Gun
from rules.underhive.battle.consequences import areas, swimming
from rules.underhive.battle.planning import tactics
from rules.underhive.battle.state import positions
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.records import Combatant, Situation
from rules.underhive.battle.turn import fighter_actions, legal_actions
from rules.underhive.catalogue import Skill
from rules.underhive.records import Fighter

GOALS = {"cover": "to cover", "objective": "to the objective", "home": "for home", "away": "away"}


def _notes(target: Actor, situation: Situation | None = None) -> list[str]:
    assert isinstance(target.game, CampaignContext)
    far = [f"{situation.range:.0f} m"] if target.mapped and situation and situation.range else []
    cover = [f"{situation.cover} cover"] if target.mapped and situation and situation.cover != "none" else []
    return [*far, *cover, *notes(target.game, target.state)]


def _ranked(rated: list[tuple[float, Actor, list[str]]]) -> list[SelectOption]:
    rated.sort(key=lambda each: (not each[1].state.standing, -each[0]))
    return [
        SelectOption(target.id, target.name, ", ".join(([f"{chance:.0%}"] if chance > 0 else []) + facts))
        for chance, target, facts in rated[:SELECT_LIMIT]
    ]


def _as_known(actor: Actor) -> Actor:
    """Return her in a copy of the battle in which everyone is as the caller knows them, to work odds out."""
    game = actor.game
    assert isinstance(game, CampaignContext)
    fighters = (game.get(Fighter, each.id) for each in game.under(Combatant, actor.state.battle))
    return Actor(knowledge.campaign_as_known(game, fighters), actor.id)


def _aimed_at(actor: Actor, attacks: Iterable[TargetedAction]) -> Iterator[Actor]:
    return (Actor(actor.game, each.target) for each in attacks)


def shots(actor: Actor, gun: Gun, metres: int | None = None) -> list[SelectOption]:
    """Return the targets that a gun can hit. A freeform shot out of range is legal, but not listed."""
    actor, rated = _as_known(actor), []
    if (metres or 0) <= weapons.ranges(actor, gun)[1]:
        for foe in _aimed_at(actor, legal_actions.legal(legal_actions.shots(actor, gun, metres))):
            situation = aiming.view(actor, foe, metres)
            risk = ["friends in the way"] if areas.endangers_friends(actor, gun.mode, foe) else []
            rated.append((aiming.takedown(actor, gun, foe, situation), foe, risk + _notes(foe, situation)))
    return _ranked(rated)


def charges(actor: Actor) -> list[SelectOption]:
    actor, rated = _as_known(actor), []
    for foe in _aimed_at(actor, legal_actions.legal(islice(legal_actions.charges(actor), SELECT_LIMIT))):
        wins, loses = tactics.melee_chances(actor, foe)
        rated.append((wins, foe, [f"{loses:.0%} risk", *_notes(foe)]))
    return _ranked(rated)


def of_power(actor: Actor, skill: Skill, metres: int | None = None) -> list[SelectOption]:
    actor, rated = _as_known(actor), []
    for target in _aimed_at(actor, legal_actions.legal(legal_actions.powers(actor, skill, metres))):
        situation = positions.situation(target, by=actor, range=metres)
        chance = tactics.power_takedown(actor, skill, target, situation)
        rated.append((chance, target, _notes(target, situation)))
    return _ranked(rated)


def moves(actor: Actor) -> list[SelectOption]:
    return [_move(actor, move) for move in legal_actions.legal(legal_actions.moves(actor))]


def _move(actor: Actor, move: fighter_actions.Move) -> SelectOption:
    if swimming.is_swimming(actor):
        return SelectOption("walk", "Swim for the nearest bank")
    if (goal := move.goal) is None:
        wanted = move.gait, None if move.gait == "brace" else move.stance.cover
        return next(SelectOption(label, label) for label, each in actions.MOVES.items() if each == wanted)
    if goal.fighter:
        name = Actor(actor.game, goal.fighter).name
        return SelectOption(f"{move.gait} #{goal.fighter}", f"{move.gait.title()} toward {name}")
    return SelectOption(f"{move.gait} {goal.kind}", f"{move.gait.title()} {GOALS[goal.kind]}")


def others(actor: Actor) -> list[SelectOption]:
    """Return what she can do besides moving and attacking."""
    picks = []
    for action in (
        *legal_actions.legal(legal_actions.others(actor)),
        *legal_actions.legal(legal_actions.searches(actor)),
    ):
        for other in action.others:
            verb = next(it for it, make in actions.DONE_TO_OTHERS.items() if make(actor.id, other) == action)
            note = "Runs into the open, and finds her" if isinstance(action, fighter_actions.Search) else ""
            picks.append(SelectOption(f"{verb} #{other}", f"{verb} {Actor(actor.game, other).name}", note))
        for label, make in actions.SIMPLE_ACTIONS.items():
            if make(actor.id) == action:
                picks.append(SelectOption(label, label))
    return picks
