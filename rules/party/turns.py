"""Whose turn it is. Turns that need no player are played out, and one that is kept waiting passes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from rules import deadlines
from rules.errors import Refusal, StaleButton
from rules.party import sheets
from rules.party.encounters import (
    Encounter,
    EncounterBegan,
    EncounterEnded,
    EncounterPaused,
    SheetsMoved,
    TurnCame,
    TurnOrder,
    encounter_of,
    require_not_fighting,
)
from rules.party.sheets import Game, Sheet

# After this many missed turns in a row the table has gone away, and the clock stops pinging it.
MOST_LAPSES = 4
MOST_NAMED = 12


def start(game: Game, sides: Sequence[Sequence[Sheet]], pace: TurnOrder, wait: int) -> Encounter:
    members = [each for side in sides for each in side]
    if not all(any(not each.incapacity for each in side) for side in sides):
        raise Refusal("A fight needs someone on each side who is able to act.")
    places = Counter(each.id for each in members)
    if twice := next((each for each in members if places[each.id] > 1), None):
        raise Refusal(f"{twice.name} can't be on both sides.")
    require_not_fighting(*members)
    ids = tuple(tuple(each.id for each in side) for side in sides)
    encounter = game.put(Encounter(game.new_id(), ids, pace, wait))
    for each in members:
        sheets.change(game, each, encounter=encounter.id)
    with game.within(encounter.scene, new=True):
        game.emit(EncounterBegan(encounter.sides))
        play_until_prompt(game, encounter.id)
    return game.get(Encounter, encounter.id)


@contextmanager
def involving(game: Game, *involved: Sheet) -> Iterator[None]:
    """Set a block in the fight that these sheets are in, if any, and move the fight on afterwards."""
    fights = list(dict.fromkeys(encounter for each in involved if (encounter := encounter_of(game, each.id))))
    with game.within(fights[0].scene if fights else None):
        yield
    for encounter in fights:
        with game.within(encounter.scene):
            play_until_prompt(game, encounter.id)


@contextmanager
def acting(game: Game, actor: Sheet, step: int | None = None) -> Iterator[None]:
    """Do something that takes a turn. Outside a fight there are no turns to wait for."""
    require_turn(game, actor, step)
    with involving(game, actor):
        yield
        end_turn(game, actor.id)


def require_turn(game: Game, actor: Sheet, step: int | None = None) -> None:
    """Refuse a sheet that may not act now. A button passes the step that it was drawn for."""
    encounter = encounter_of(game, actor.id)
    if step is not None and not (encounter and encounter.waits_for(actor.id, step)):
        raise StaleButton("from an earlier turn")
    sheets.require_able(actor)
    if encounter and actor.id not in encounter.up:
        waiting = ", ".join(short_list([sheets.sheet(game, id).name for id in encounter.up]))
        raise Refusal(f"It is not {actor.name}'s turn. The fight is waiting for {waiting}.")


def short_list(names: Sequence[str]) -> list[str]:
    """Shorten a long list of names. The fight's status post has them all."""
    if len(names) <= MOST_NAMED:
        return list(names)
    return [*names[: MOST_NAMED - 2], f"{len(names) - MOST_NAMED + 2} more"]


def end_turn(game: Game, sheet: int) -> None:
    if encounter := encounter_of(game, sheet):
        game.put(replace(encounter, done=(*encounter.done, sheet), lapses=0))
        encounter.pace.end(game, sheet)


def pass_turns(game: Game, actors: Sequence[Sheet], step: int | None = None, words: str = "") -> None:
    if not actors:
        raise StaleButton("from an earlier turn")
    with involving(game, *actors):
        for actor in actors:
            require_turn(game, actor, step)
            require_encounter(game, actor)
            end_turn(game, actor.id)
        game.emit(SheetsMoved(tuple(each.id for each in actors), "passed"), words=words)


def join(game: Game, newcomer: Sheet, ally: Sheet) -> None:
    """Add a sheet to an ally's fight. Call it inside `involving(ally)`."""
    encounter = require_encounter(game, ally)
    require_not_fighting(newcomer)
    sheets.require_able(newcomer)
    sides = [tuple(id for id in side if id != newcomer.id) for side in encounter.sides]
    sides[encounter.side_of(ally.id)] += (newcomer.id,)
    gone = tuple(id for id in encounter.gone if id != newcomer.id)
    game.put(replace(encounter, sides=tuple(sides), gone=gone))
    sheets.change(game, newcomer, encounter=encounter.id)
    game.emit(SheetsMoved((newcomer.id,), "joined"))


def leave(game: Game, leaver: Sheet) -> None:
    """Take a sheet out of its fight. Fleeing or surrendering needs no turn."""
    encounter = require_encounter(game, leaver)
    with involving(game, leaver):
        game.put(replace(encounter, gone=(*encounter.gone, leaver.id)))
        _release(game, encounter, leaver.id)
        game.emit(SheetsMoved((leaver.id,), "left"))


def require_encounter(game: Game, member: Sheet) -> Encounter:
    if encounter := encounter_of(game, member.id):
        return encounter
    raise Refusal(f"{member.name} is not in a fight.")


def _release(game: Game, encounter: Encounter, member: int) -> None:
    encounter.pace.release(game, member)
    sheets.change(game, sheets.sheet(game, member), encounter=None)


def finish(game: Game, encounter: Encounter, winners: Sequence[int] = ()) -> None:
    deadlines.cancel(game, encounter)
    game.put(replace(encounter, over=True, up=()))
    for id in encounter.members:
        _release(game, encounter, id)
    with game.within(encounter.scene):
        game.emit(EncounterEnded(tuple(winners)))


class Slot(NamedTuple):
    """A place in a round's order. Those who share one act together."""

    segment: int
    rank: int
    side: int


def order(game: Game, encounter: Encounter) -> list[tuple[Slot, int]]:
    """Return the turns that are left in this round, each with its sheet."""
    return sorted(
        (Slot(segment, rank, side), id)
        for side, members in enumerate(encounter.sides)
        for id in members
        if id not in encounter.gone
        for segment, rank in encounter.pace.places(sheets.sheet(game, id), encounter.round)
        if segment > encounter.segment or (segment == encounter.segment and id not in encounter.done)
    )


def play_until_prompt(game: Game, encounter_id: int) -> None:
    """Play until a person is needed, or only one side can act."""
    while not (encounter := game.get(Encounter, encounter_id)).over:
        standing = [id for id in encounter.members if not sheets.sheet(game, id).incapacity]
        if not all(set(side).intersection(standing) for side in encounter.sides):
            finish(game, encounter, standing)
        elif not (left := order(game, encounter)):
            game.put(replace(encounter, round=encounter.round + 1, segment=0, begun=(), done=(), up=()))
            encounter.pace.close_round(game, encounter.members)
        elif (first := left[0][0]).segment != encounter.segment:
            game.put(replace(encounter, segment=first.segment, begun=(), done=(), up=()))
        elif _begin(game, encounter, block := tuple(id for slot, id in left if slot == first)):
            _hand_over(game, game.get(Encounter, encounter_id), block)
            return


def _begin(game: Game, encounter: Encounter, block: tuple[int, ...]) -> bool:
    """Start the turns of those who act together, and return whether all of them need a player."""
    new = [id for id in block if id not in encounter.begun]
    unattended = [id for id in new if not encounter.pace.begin(game, id)]
    game.put(replace(encounter, begun=(*encounter.begun, *new), done=(*encounter.done, *unattended)))
    return not unattended


def _hand_over(game: Game, encounter: Encounter, block: tuple[int, ...]) -> None:
    fresh = not set(block) <= set(encounter.up) or deadlines.due(game, encounter, TurnTimeout()) is None
    if fresh:
        deadlines.cancel(game, encounter)
        deadlines.schedule(game, encounter, TurnTimeout(), encounter.wait)
    if fresh or block != encounter.up:
        step = game.new_id() if fresh else encounter.step
        _prompt(game, game.put(replace(encounter, up=block, step=step)), fresh=fresh)


def players_up(game: Game, encounter: Encounter) -> tuple[tuple[int, int | None], ...]:
    """Pair each sheet that is up with its player."""
    return tuple((id, sheets.sheet(game, id).player) for id in encounter.up)


def _prompt(game: Game, encounter: Encounter, *, fresh: bool) -> None:
    up = players_up(game, encounter)
    by = deadlines.due(game, encounter, TurnTimeout()) or game.now
    game.emit(TurnCame(encounter.id, encounter.step, encounter.round, encounter.segment, up, by, fresh))


class TurnTimeout(deadlines.Alarm, tag="FrayLapse"):
    def fire(self, play: Game, subject: int) -> None:
        encounter = play.get(Encounter, subject)
        if encounter.lapses >= MOST_LAPSES:
            play.emit(EncounterPaused())
            return
        play.put(replace(encounter, done=(*encounter.done, *encounter.up), lapses=encounter.lapses + 1))
        play.emit(SheetsMoved(encounter.up, "lapsed"))
        for id in encounter.up:
            encounter.pace.end(play, id)
        play_until_prompt(play, subject)

    def resume(self, play: Game, subject: int) -> None:
        _prompt(play, play.get(Encounter, subject), fresh=True)
