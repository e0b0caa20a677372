"""What scenarios are fought over: loot to carry off, machinery to wreck, and a captive to free."""

from dataclasses import replace
from typing import Any

from rules.errors import Refusal
from rules.underhive import gangs, wounds
from rules.underhive.battle.combat import fighting, weapons
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.placement import deployment, entering
from rules.underhive.battle.state import events, hiding, places
from rules.underhive.battle.state.actors import Actor, update
from rules.underhive.battle.state.records import Battle, Combatant, Objective
from rules.underhive.catalogue import Game
from rules.underhive.records import Fighter

NAMES = {
    "loot": "loot",
    "still": "water still",
    "gate": "gate",
    "plant": "purification plant",
    "captive": "captive",
}
TOUGHNESS = 4
REACH = 1.5
XP_FOR_WRECKING = 10
XP_FOR_FREEING = 5


def open_to(actor: Actor) -> list[Objective]:
    """Return the objectives that she may take. They are the attackers', or in Scavengers anyone's."""
    battle = actor.battle
    if actor.state.wild or (battle.scenario != "scavengers" and actor.state.side != battle.sides[0]):
        return []
    left = (each for each in battle.objectives if each.taken_by is None)
    return [each for each in left if each.holder is None or each.kind == "captive"]


def in_reach(actor: Actor) -> list[Objective]:
    return [it for it in open_to(actor) if not it.at or _can_touch(actor, it.at)]


def _can_touch(actor: Actor, square: Square) -> bool:
    ground = actor.terrain
    return ground.distance(actor.at, square) <= REACH and not ground.walled_off(actor.at, square)


def nearest(actor: Actor) -> Square:
    spots = [each.at for each in open_to(actor) if each.at]
    if not spots:
        raise Refusal(f"There is no objective left for {actor.name} to make for.")
    return min(spots, key=lambda at: squares.apart(at, actor.at))


def carried(actor: Actor) -> list[Objective]:
    """Return the objectives that she holds. A freed captive counts as carrying herself."""
    return [each for each in actor.battle.objectives if each.holder == actor.id]


def way_home(actor: Actor) -> Square:
    if start := deployment.marked_start(actor):
        return min(start, key=lambda at: squares.apart(at, actor.at))
    field, edge = actor.terrain.field, deployment.edge_of(actor.battle, actor.state.side)
    border = (
        at for at, tile in field.tiles.items() if tile.footing and not deployment.from_edge(field, edge, at)
    )
    return min(border, key=lambda at: squares.apart(at, actor.at), default=actor.at)


def is_home(actor: Actor) -> bool:
    if actor.mapped and (start := deployment.marked_start(actor)):
        return actor.at in start
    edge = deployment.edge_of(actor.battle, actor.state.side)
    return not actor.mapped or deployment.from_edge(actor.terrain.field, edge, actor.at) <= 1


def _change(actor: Actor, objective: Objective, **changes: Any) -> None:
    every = list(actor.battle.objectives)
    every[every.index(objective)] = replace(objective, **changes)
    update(actor.game, actor.battle.id, objectives=tuple(every))


def require_usable(actor: Actor) -> Objective:
    if actor.foes:
        raise Refusal(f"{actor.name} is fighting hand to hand. Use /melee.")
    if actor.state.gait == "run":
        raise Refusal(f"{actor.name} ran this turn, and can do nothing else.")
    if not (found := in_reach(actor)):
        raise Refusal(f"{actor.name} is beside nothing that the scenario needs taken, wrecked or freed.")
    return found[0]


def use(actor: Actor) -> None:
    objective = require_usable(actor)
    hiding.reveal(actor)
    if objective.kind == "loot":
        _take(actor, objective)
    elif objective.kind == "captive":
        _free(actor, objective)
    else:
        _wreck(actor, objective)


def pick_up(actor: Actor) -> None:
    """On a map, she takes any loot that she ends her turn beside."""
    if actor.mapped and actor.can_act and not actor.foes:
        for objective in in_reach(actor):
            if objective.kind == "loot":
                hiding.reveal(actor)
                _take(actor, objective)


def _take(actor: Actor, loot: Objective) -> None:
    _change(actor, loot, at=None, holder=actor.id)
    actor.game.emit(events.ObjectiveHandled(actor.id, "loot", "takes"))


def _free(actor: Actor, objective: Objective) -> None:
    game, side = actor.game, actor.state.side
    captive = game.get(Fighter, objective.holder)
    actor.make_noise()
    if captive.status != "captive":
        _change(actor, objective, at=None, holder=None, taken_by=side)
        return
    _change(actor, objective, at=None, taken_by=side)
    actor.change(glory=actor.state.glory + XP_FOR_FREEING)
    game.emit(events.ObjectiveHandled(actor.id, "captive", "frees", captive.id))
    gangs.release(game, captive)
    entering.deploy(game, actor.battle, [(captive.id, side)])
    freed = Actor(game, captive.id)
    freed.change(autopilot=actor.state.autopilot)
    if objective.at:
        freed.change(at=places.room_near(actor.terrain, objective.at, places.others(freed)))


def _wreck(actor: Actor, objective: Objective) -> None:
    """Damage an objective: two rolls to wound, with the strongest weapon that she has."""
    game = actor.game
    strength = max([fighting.strongest_blow(actor), *(gun.mode.strength for gun in weapons.ready(actor))])
    left = max(0, objective.wounds - sum(wounds.wounds(game.dice, strength, TOUGHNESS) for _ in range(2)))
    actor.make_noise()
    _change(actor, objective, wounds=left, taken_by=None if left else actor.state.side)
    if left:
        game.emit(
            events.ObjectiveHandled(
                actor.id, objective.kind, "dents" if left == objective.wounds else "damages"
            )
        )
    else:
        actor.change(glory=actor.state.glory + XP_FOR_WRECKING)
        game.emit(events.ObjectiveHandled(actor.id, objective.kind, "wrecks"))


def require_way_out(actor: Actor) -> None:
    if any(each.kind == "captive" for each in carried(actor)) and not is_home(actor):
        edge = deployment.edge_of(actor.battle, actor.state.side)
        raise Refusal(f"{actor.name} gets away only by the {edge} edge. Use /move to:home, and flee there.")


def leave_with(actor: Actor) -> None:
    """Carry off her loot if she leaves by her own edge, or else drop it. A freed captive escapes."""
    for loot in carried(actor):
        if loot.kind == "captive":
            actor.once("escaped")
        elif is_home(actor):
            _change(actor, loot, taken_by=actor.state.side)
            actor.game.emit(events.ObjectiveHandled(actor.id, "loot", "carries off"))
        else:
            _drop(actor, loot)


def drop_from_the_fallen(game: Game, battle: Battle) -> None:
    for loot in battle.objectives:
        holder = game.find(Combatant, loot.holder)
        if loot.kind == "loot" and holder and not holder.standing and not loot.taken_by:
            _drop(Actor(game, holder.id), loot)


def _drop(actor: Actor, loot: Objective) -> None:
    at = places.room_near(actor.terrain, actor.at, ()) if actor.mapped else None
    _change(actor, loot, at=at, holder=None)
    actor.game.emit(events.ObjectiveHandled(actor.id, "loot", "drops"))
