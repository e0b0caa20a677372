"""What must always be true of a battle. Simulations check it whenever play stops."""

from collections import Counter
from collections.abc import Iterator

from rules import choices
from rules.underhive.battle.field import squares
from rules.underhive.battle.state.actors import Actor, everyone
from rules.underhive.battle.state.records import Battle, Combatant
from rules.underhive.catalogue import Game
from rules.underhive.records import Fighter


def faults(game: Game, battle: Battle) -> Iterator[str]:
    if game.dice.rolls or game.hidden_dice.rolls:
        yield "a die belongs to no event"
    if battle.over:
        if game.under(Combatant, battle.id) or any(each.battle == battle.id for each in game.all(Fighter)):
            yield "someone is still in a battle that is over"
        return
    present = everyone(game, battle.id)
    up = [] if choices.pending(game, battle) else [Actor(game, id) for id in battle.up]
    if any(each.state.acted == battle.round or each not in present for each in up):
        yield "the battle waits for someone who can't act"
    if any(count > 1 for at, count in Counter(each.state.at for each in present).items() if at):
        yield "two fighters share a square"
    for actor in present:
        yield from (f"{actor.name} {fault}" for fault in _faults_of(actor))


def _faults_of(actor: Actor) -> Iterator[str]:
    state = actor.state
    if any(actor not in foe.foes or not foe.state.present for foe in actor.foes):
        yield "fights someone who doesn't fight her"
    if state.foes and (state.hidden or state.watch):
        yield "hides or keeps watch in a combat"
    if len(set(state.foes)) < len(state.foes) or len(set(state.body.marks)) < len(state.body.marks):
        yield "has a foe or a condition twice"
    if state.watch and not state.standing:
        yield "keeps watch while Down"
    if actor.mapped != (actor.battle.battlefield is not None):
        yield "is off the map"
    elif actor.mapped:
        tile = actor.terrain.tiles[actor.at]
        if not (tile.footing if state.swum is None else tile.kind == "liquid"):
            yield f"is {'standing' if state.swum is None else 'swimming'} in {tile.name}"
        if any(squares.apart(actor.at, foe.at) >= 2 for foe in actor.foes):
            yield "fights someone who is out of reach"
