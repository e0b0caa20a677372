"""The lists that a turn is picked from: whom she can attack, at what odds, and where she can go."""

from collections.abc import Iterable, Iterator
from itertools import islice

from bot.store.visit import Visit
from bot.ui.messages import SELECT_LIMIT, Pick
from bot.underhive.battles.status import notes
from bot.underhive.battles.turns import actions
from rules.underhive.battle import acts, deeds, ground
from rules.underhive.battle.actors import Actor
from rules.underhive.battle.combat import aiming, weapons
from rules.underhive.battle.combat.weapons import Gun
from rules.underhive.battle.pace import tactics
from rules.underhive.battle.records import Situation
from rules.underhive.battle.rivers import swimming
from rules.underhive.catalogue import Skill

GOALS = {"cover": "to cover", "objective": "to the objective", "home": "for home", "away": "away"}


def _notes(target: Actor, situation: Situation | None = None) -> list[str]:
    assert isinstance(target.game, Visit)
    far = [f"{situation.range:.0f} m"] if target.mapped and situation and situation.range else []
    cover = [f"{situation.cover} cover"] if target.mapped and situation and situation.cover != "none" else []
    return [*far, *cover, *notes(target.game, target.state)]


def _ranked(rated: list[tuple[float, Actor, list[str]]]) -> list[Pick]:
    rated.sort(key=lambda each: (not each[1].state.standing, -each[0]))
    return [
        Pick(target.id, target.name, ", ".join([f"{chance:.0%}"] * (chance > 0) + facts))
        for chance, target, facts in rated[:SELECT_LIMIT]
    ]


def _aimed_at(actor: Actor, attacks: Iterable[deeds.Aimed]) -> Iterator[Actor]:
    return (Actor(actor.game, each.target) for each in attacks)


def shots(actor: Actor, gun: Gun, metres: int | None = None) -> list[Pick]:
    """In freeform a shot from too far is legal, but is a sure miss, and so is not listed."""
    rated = []
    if (metres or 0) <= weapons.ranges(actor, gun)[1]:
        for foe in _aimed_at(actor, acts.legal(acts.shots(actor, gun, metres))):
            situation = aiming.view(actor, foe, metres)
            risk = ["friends in the way"] if tactics.endangers_friends(actor, gun.mode, foe) else []
            rated.append((aiming.takedown(actor, gun, foe, situation), foe, risk + _notes(foe, situation)))
    return _ranked(rated)


def charges(actor: Actor) -> list[Pick]:
    rated = []
    for foe in _aimed_at(actor, acts.legal(islice(acts.charges(actor), SELECT_LIMIT))):
        wins, loses = tactics.melee_chances(actor, foe)
        rated.append((wins, foe, [f"{loses:.0%} risk", *_notes(foe)]))
    return _ranked(rated)


def of_power(actor: Actor, skill: Skill, metres: int | None = None) -> list[Pick]:
    rated = []
    for target in _aimed_at(actor, acts.legal(acts.powers(actor, skill, metres))):
        situation = ground.situation(target, by=actor, range=metres)
        rated.append(
            (tactics.power_takedown(actor, skill, target, situation), target, _notes(target, situation))
        )
    return _ranked(rated)


def moves(actor: Actor) -> list[Pick]:
    return [_move(actor, move) for move in acts.legal(acts.moves(actor))]


def _move(actor: Actor, move: deeds.Move) -> Pick:
    if swimming.is_swimming(actor):
        return Pick("walk", "Swim for the nearest bank")
    if (goal := move.goal) is None:
        wanted = move.gait, None if move.gait == "brace" else move.stance.cover
        return next(Pick(label, label) for label, each in actions.MOVES.items() if each == wanted)
    if goal.fighter:
        return Pick(
            f"{move.gait} #{goal.fighter}",
            f"{move.gait.title()} toward {Actor(actor.game, goal.fighter).name}",
        )
    return Pick(f"{move.gait} {goal.kind}", f"{move.gait.title()} {GOALS[goal.kind]}")


def others(actor: Actor) -> list[Pick]:
    """Return what she can do besides moving and attacking."""
    picks = []
    for deed in (*acts.legal(acts.others(actor)), *acts.legal(acts.searches(actor))):
        for other in deed.others:
            verb = next(verb for verb, make in actions.ERRANDS.items() if make(actor.id, other) == deed)
            note = "Runs into the open, and finds her" if isinstance(deed, deeds.Search) else ""
            picks.append(Pick(f"{verb} #{other}", f"{verb} {Actor(actor.game, other).name}", note))
        picks += [Pick(label, label) for label, make in actions.POSTURES.items() if make(actor.id) == deed]
    return picks
