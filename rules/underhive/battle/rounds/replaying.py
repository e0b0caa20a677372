"""Playing an entry of a freeform battle again, with one attack corrected. Each attack keeps its own dice."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from rules.dice import Roll
from rules.errors import Refusal
from rules.play import RecordedEvent, drawn_rolls
from rules.underhive.battle.combat.action_base import TargetedAction
from rules.underhive.battle.combat.declarations import Declared, ReplayMarker, Resumed
from rules.underhive.battle.rounds import flow
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Battle
from rules.underhive.catalogue import Game

EntryEvents = Sequence[RecordedEvent]
# A fighter, and which of her attacks in the entry it is.
AttackKey = tuple[int, int]


def _attack_in(recorded: RecordedEvent) -> TargetedAction | None:
    event = recorded.event
    return event.action if isinstance(event, Declared) and isinstance(event.action, TargetedAction) else None


def _by_attack(entry: EntryEvents) -> Iterator[tuple[AttackKey | None, RecordedEvent]]:
    """Pair each event with the attack that was being made."""
    made = Counter[int]()
    which: AttackKey | None = None
    before = which
    for recorded in entry:
        if action := _attack_in(recorded):
            made[action.fighter] += 1
            before, which = which, (action.fighter, made[action.fighter])
        elif isinstance(recorded.event, Resumed):
            which = before
        yield which, recorded


def attacks(entry: EntryEvents) -> dict[AttackKey, TargetedAction]:
    return {which: attack for which, each in _by_attack(entry) if which and (attack := _attack_in(each))}


def replay(
    game: Game, battle: Battle, entries: Sequence[EntryEvents], which: AttackKey, **stated: Any
) -> None:
    """Play an entry again on the same dice, with the `stated` facts changed in one of its attacks.

    `entries` are the entry and then each correction of it so far, all of them taken back already.
    """
    wanted = {key: attack for entry in entries for key, attack in attacks(entry).items()}
    wanted[which] = replace(wanted[which], **stated)
    rolls: dict[AttackKey | None, list[Roll]] = defaultdict(list)
    hidden: list[Roll] = []
    for entry in entries:
        for latest, recorded in _by_attack(entry):
            (rolls[latest] if recorded.audience is None else hidden).extend(drawn_rolls([recorded]))
    for key, attack in wanted.items():
        game.put(ReplayMarker(game.new_id(), attack, tuple(rolls[key])))
    first = len(game.events)
    with game.hidden_dice.replaying(hidden), game.dice.replaying(rolls[None]):
        _repeat_cause(game, battle, entries[0])
    if attacks(game.events[first:]).get(which) != wanted[which]:
        raise Refusal("That attack can't be played again. Use /gm undo or /gm edit.")
    game.drop(*game.all(ReplayMarker))


def _repeat_cause(game: Game, battle: Battle, entry: EntryEvents) -> None:
    """Do again what began the entry. All the rest follows by itself, as it did before."""
    happened = [recorded.event for recorded in entry]
    for event in happened:
        match event:
            case Declared(automatic=False):
                return flow.submit(game, event.action)
            case events.Planned():
                given = (each for each in happened if isinstance(each, events.Planned))
                plans = {id: plan for it in given for id, plan in zip(it.fighters, it.plans, strict=True)}
                return flow.plan(game, battle, plans)
            case events.AutopilotSet():
                return flow.set_autopilot(game, battle, event.fighters, on=event.on)
            case events.TimeRanOut():
                with game.within(battle.scene):
                    return flow.TimeUp().fire(game, battle.id)
    return None
