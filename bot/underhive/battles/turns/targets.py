"""The lists that a turn is picked from: whom she can attack, at what odds, and where she can go."""

from contextlib import suppress

from bot.store.visit import Visit
from bot.ui.messages import SELECT_LIMIT, Pick
from bot.underhive.battles.status import notes
from bot.underhive.battles.turns import actions
from rules.errors import Refusal
from rules.underhive.battle import ground, objectives
from rules.underhive.battle.actors import Actor, enemies
from rules.underhive.battle.combat import aiming, casting, charging
from rules.underhive.battle.combat.weapons import Gun
from rules.underhive.battle.deeds import Flee
from rules.underhive.battle.pace import tactics
from rules.underhive.battle.records import Situation
from rules.underhive.battle.rivers import swimming
from rules.underhive.catalogue import Skill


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


def shots(actor: Actor, gun: Gun, metres: int | None = None) -> list[Pick]:
    rated = []
    for foe in enemies(actor):
        situation = aiming.view(actor, foe, metres)
        if situation.in_sight and aiming.can_shoot(actor, foe, gun, situation):
            risk = ["friends in the way"] * tactics.endangers_friends(actor, gun.mode, foe)
            rated.append((aiming.takedown(actor, gun, foe, situation), foe, risk + _notes(foe, situation)))
    return _ranked(rated)


def charges(actor: Actor) -> list[Pick]:
    if actor.state.gait != "still" or swimming.is_swimming(actor):
        return []
    rated = []
    for foe in actor.foes or enemies(actor, SELECT_LIMIT):
        try:
            charging.require_able(actor, foe)
        except Refusal:
            continue
        wins, loses = tactics.melee_chances(actor, foe)
        rated.append((wins, foe, [f"{loses:.0%} risk", *_notes(foe)]))
    return _ranked(rated)


def of_power(actor: Actor, skill: Skill) -> list[Pick]:
    assert skill.power
    friends = [actor, *(each for each in ground.bystanders(actor) if not actor.is_enemy(each))]
    rated = []
    for target in {"foe": enemies(actor), "ally": friends, "self": [actor]}[skill.power.on]:
        situation = ground.situation(target, by=actor)
        with suppress(Refusal):
            casting.require_able(actor, skill, target, situation)
            chance = tactics.power_takedown(actor, skill, target, situation)
            rated.append((chance, target, _notes(target, situation)))
    return _ranked(rated)


def can_move(actor: Actor) -> bool:
    return actor.state.gait == "still" and not actor.locked_in


def moves(actor: Actor) -> list[Pick]:
    """Give what she can do besides attacking."""
    if swimming.is_swimming(actor):
        return [Pick("walk", "Swim for the nearest bank")]
    picks = []
    if can_move(actor):
        picks = _on_map(actor) if actor.mapped else [Pick(move, move) for move in actions.MOVES]
    escaping = objectives.carried(actor) and objectives.is_home(actor)
    for label, deed in actions.POSTURES.items():
        if deed is Flee and not escaping:
            continue
        try:
            deed(actor.id).check(actor)
        except Refusal:
            continue
        picks.append(Pick(label, label))
    return picks


def _on_map(actor: Actor) -> list[Pick]:
    goals = {"cover": "to cover"}
    goals |= {"objective": "to the objective"} if objectives.open_to(actor) else {}
    goals |= {"home": "for home"} if objectives.carried(actor) else {}
    foes = enemies(actor)
    goals |= {f"#{foe.id}": f"toward {foe.name}" for foe in foes[:6]} | ({"away": "away"} if foes else {})
    return [
        Pick(f"{gait} {key}", f"{gait.title()} {label}")
        for key, label in goals.items()
        for gait in ("walk", "run")
    ]
