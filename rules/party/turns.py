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
    if not all(any(not each.trouble for each in side) for side in sides):
        raise Refusal("A fight needs someone on each side who is able to act.")
    places = Counter(each.id for each in members)
    if twice := next((each for each in members if places[each.id] > 1), None):
        raise Refusal(f"{twice.name} can't be on both sides.")
    require_not_fighting(*members)
    fray = game.put(
        Encounter(game.new_id(), tuple(tuple(each.id for each in side) for side in sides), pace, wait)
    )
    for each in members:
        sheets.change(game, each, fray=fray.id)
    with game.within(fray.scene, new=True):
        game.emit(EncounterBegan(fray.sides))
        play_until_prompt(game, fray.id)
    return game.get(Encounter, fray.id)


@contextmanager
def involving(game: Game, *involved: Sheet) -> Iterator[None]:
    """Set a block in the fight that these sheets are in, if any, and move the fight on afterwards."""
    frays = list(dict.fromkeys(fray for each in involved if (fray := encounter_of(game, each.id))))
    with game.within(frays[0].scene if frays else None):
        yield
    for fray in frays:
        with game.within(fray.scene):
            play_until_prompt(game, fray.id)


@contextmanager
def acting(game: Game, actor: Sheet, step: int | None = None) -> Iterator[None]:
    """Do something that takes a turn. Outside a fight there are no turns to wait for."""
    require_turn(game, actor, step)
    with involving(game, actor):
        yield
        end_turn(game, actor.id)


def require_turn(game: Game, actor: Sheet, step: int | None = None) -> None:
    """A button passes the step that it was drawn for."""
    fray = encounter_of(game, actor.id)
    if step is not None and not (fray and fray.waits_for(actor.id, step)):
        raise StaleButton("from an earlier turn")
    sheets.require_able(actor)
    if fray and actor.id not in fray.up:
        waiting = ", ".join(short_list([sheets.sheet(game, id).name for id in fray.up]))
        raise Refusal(f"It is not {actor.name}'s turn. The fight is waiting for {waiting}.")


def short_list(names: Sequence[str]) -> list[str]:
    """Sum a horde up. The fight's status names everyone."""
    if len(names) <= MOST_NAMED:
        return list(names)
    return [*names[: MOST_NAMED - 2], f"{len(names) - MOST_NAMED + 2} more"]


def end_turn(game: Game, sheet: int) -> None:
    if fray := encounter_of(game, sheet):
        game.put(replace(fray, done=(*fray.done, sheet), lapses=0))
        fray.pace.end(game, sheet)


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
    """Call this inside `involving` the ally."""
    fray = require_encounter(game, ally)
    require_not_fighting(newcomer)
    sheets.require_able(newcomer)
    sides = [tuple(id for id in side if id != newcomer.id) for side in fray.sides]
    sides[fray.side_of(ally.id)] += (newcomer.id,)
    game.put(replace(fray, sides=tuple(sides), gone=tuple(id for id in fray.gone if id != newcomer.id)))
    sheets.change(game, newcomer, fray=fray.id)
    game.emit(SheetsMoved((newcomer.id,), "joined"))


def leave(game: Game, leaver: Sheet) -> None:
    """Fleeing or surrendering is free, and needs no turn."""
    fray = require_encounter(game, leaver)
    with involving(game, leaver):
        game.put(replace(fray, gone=(*fray.gone, leaver.id)))
        _release(game, fray, leaver.id)
        game.emit(SheetsMoved((leaver.id,), "left"))


def require_encounter(game: Game, member: Sheet) -> Encounter:
    if fray := encounter_of(game, member.id):
        return fray
    raise Refusal(f"{member.name} is not in a fight.")


def _release(game: Game, fray: Encounter, member: int) -> None:
    fray.pace.release(game, member)
    sheets.change(game, sheets.sheet(game, member), fray=None)


def finish(game: Game, fray: Encounter, winners: Sequence[int] = ()) -> None:
    deadlines.cancel(game, fray)
    game.put(replace(fray, over=True, up=()))
    for id in fray.members:
        _release(game, fray, id)
    with game.within(fray.scene):
        game.emit(EncounterEnded(tuple(winners)))


class Slot(NamedTuple):
    """A place in a round's order. Those who share one act together."""

    segment: int
    rank: int
    side: int


def order(game: Game, fray: Encounter) -> list[tuple[Slot, int]]:
    """Return the turns that are left in this round, each with its sheet."""
    return sorted(
        (Slot(segment, rank, side), id)
        for side, members in enumerate(fray.sides)
        for id in members
        if id not in fray.gone
        for segment, rank in fray.pace.places(sheets.sheet(game, id), fray.round)
        if segment > fray.segment or (segment == fray.segment and id not in fray.done)
    )


def play_until_prompt(game: Game, fray_id: int) -> None:
    """Play until a person is needed, or only one side can act."""
    while not (fray := game.get(Encounter, fray_id)).over:
        standing = [id for id in fray.members if not sheets.sheet(game, id).trouble]
        if not all(set(side).intersection(standing) for side in fray.sides):
            finish(game, fray, standing)
        elif not (left := order(game, fray)):
            game.put(replace(fray, round=fray.round + 1, segment=0, begun=(), done=(), up=()))
            fray.pace.close_round(game, fray.members)
        elif (first := left[0][0]).segment != fray.segment:
            game.put(replace(fray, segment=first.segment, begun=(), done=(), up=()))
        elif _begin(game, fray, block := tuple(id for slot, id in left if slot == first)):
            _hand_over(game, game.get(Encounter, fray_id), block)
            return


def _begin(game: Game, fray: Encounter, block: tuple[int, ...]) -> bool:
    """Start the turns of those who act together, and say whether all of them need a player."""
    new = [id for id in block if id not in fray.begun]
    unattended = [id for id in new if not fray.pace.begin(game, id)]
    for id in unattended:
        fray.pace.end(game, id)
    game.put(replace(fray, begun=(*fray.begun, *new), done=(*fray.done, *unattended)))
    return not unattended


def _hand_over(game: Game, fray: Encounter, block: tuple[int, ...]) -> None:
    fresh = not set(block) <= set(fray.up) or deadlines.due(game, fray, TurnTimeout()) is None
    if fresh:
        deadlines.cancel(game, fray)
        deadlines.schedule(game, fray, TurnTimeout(), fray.wait)
    if fresh or block != fray.up:
        step = game.new_id() if fresh else fray.step
        _prompt(game, game.put(replace(fray, up=block, step=step)), fresh=fresh)


def players_up(game: Game, fray: Encounter) -> tuple[tuple[int, int | None], ...]:
    """Pair each sheet that is up with its player."""
    return tuple((id, sheets.sheet(game, id).player) for id in fray.up)


def _prompt(game: Game, fray: Encounter, *, fresh: bool) -> None:
    up = players_up(game, fray)
    by = deadlines.due(game, fray, TurnTimeout()) or game.now
    game.emit(TurnCame(fray.id, fray.step, fray.round, fray.segment, up, by, fresh))


class TurnTimeout(deadlines.Alarm, tag="FrayLapse"):
    def fire(self, play: Game, subject: int) -> None:
        fray = play.get(Encounter, subject)
        if fray.lapses >= MOST_LAPSES:
            play.emit(EncounterPaused())
            return
        play.put(replace(fray, done=(*fray.done, *fray.up), lapses=fray.lapses + 1))
        play.emit(SheetsMoved(fray.up, "lapsed"))
        for id in fray.up:
            fray.pace.end(play, id)
        play_until_prompt(play, subject)

    def resume(self, play: Game, subject: int) -> None:
        _prompt(play, play.get(Encounter, subject), fresh=True)
