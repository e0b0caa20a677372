"""Playing an entry of a freeform battle again, with one attack corrected. Each attack keeps its own dice."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from rules.dice import Roll
from rules.errors import Refusal
from rules.play import RecordedEvent
from rules.underhive.battle.combat.action_base import TargetedAction
from rules.underhive.battle.combat.declarations import Declared, ReplayMarker, Resumed
from rules.underhive.battle.rounds import flow
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Battle
from rules.underhive.catalogue import Game

Telling = Sequence[RecordedEvent]
# A fighter, and which of her attacks in the entry it is.
Which = tuple[int, int]


def _by_attack(telling: Telling) -> Iterator[tuple[Which | None, RecordedEvent]]:
    """Pair each event with the attack that was being made."""
    made = Counter[int]()
    which: Which | None = None
    before = which
    for told in telling:
        if isinstance(told.event, Declared) and isinstance(deed := told.event.deed, TargetedAction):
            made[deed.fighter] += 1
            before, which = which, (deed.fighter, made[deed.fighter])
        elif isinstance(told.event, Resumed):
            which = before
        yield which, told


def attacks(telling: Telling) -> dict[Which, TargetedAction]:
    return {
        which: told.event.deed
        for which, told in _by_attack(telling)
        if which and isinstance(told.event, Declared) and isinstance(told.event.deed, TargetedAction)
    }


def replay(game: Game, battle: Battle, tellings: Sequence[Telling], which: Which, **stated: Any) -> None:
    """`tellings` are the entry and then each correction of it so far, all of them taken back already."""
    wanted = {key: attack for telling in tellings for key, attack in attacks(telling).items()}
    wanted[which] = replace(wanted[which], **stated)
    rolls: dict[Which | None, list[Roll]] = defaultdict(list)
    hidden: list[Roll] = []
    for telling in tellings:
        for latest, told in _by_attack(telling):
            pile = rolls[latest] if told.audience is None else hidden
            pile.extend(roll for roll in told.rolls if not roll.kept)
    for key, attack in wanted.items():
        game.put(ReplayMarker(game.new_id(), attack, tuple(rolls[key])))
    game.hidden_dice.keep(hidden)
    game.dice.keep(rolls[None])
    first = len(game.events)
    _set_off(game, battle, tellings[0])
    if attacks(game.events[first:]).get(which) != wanted[which]:
        raise Refusal("That attack can't be played again. Use /gm undo or /gm edit.")
    for retake in list(game.all(ReplayMarker)):
        game.drop(retake)


def _set_off(game: Game, battle: Battle, telling: Telling) -> None:
    """Do again what began the entry. All the rest follows by itself, as it did before."""
    happened = [told.event for told in telling]
    for event in happened:
        match event:
            case Declared(automatic=False):
                return flow.submit(game, event.deed)
            case events.Planned():
                given = (each for each in happened if isinstance(each, events.Planned))
                plans = {id: plan for it in given for id, plan in zip(it.fighters, it.plans, strict=True)}
                return flow.plan(game, battle, plans)
            case events.Piloted():
                return flow.set_autopilot(game, battle, event.fighters, on=event.on)
            case events.TimeRanOut():
                with game.within(battle.scene):
                    return flow.TimeUp().fire(game, battle.id)
    return None
