"""Serious injuries that still await the victor's shift when the campaign has to move on."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from rules import choices
from rules.choices import Choice
from rules.play import Event
from rules.underhive import injuries
from rules.underhive.catalogue import Game
from rules.underhive.records import Fighter


class ShiftsClosed(Event, tag="ShiftsClosed"):
    fighters: tuple[int, ...]


def waiting(game: Game) -> list[Choice]:
    return [each for each in game.all(Choice) if isinstance(each.question, injuries.Shift)]


def settle(game: Game) -> None:
    """Let each roll stand, so that nobody who is dead or a captive holds a hex or follows an order."""
    if shifts := waiting(game):
        game.emit(ShiftsClosed(tuple(each.subject for each in shifts)))
    for choice in shifts:
        if game.find(Choice, choice.id):
            choices.answer(game, replace(choice, scene=game.scene), choice.default)


@contextmanager
def as_rolled(game: Game) -> Iterator[None]:
    """For the length of a block, count fighters as dead or captive if their unshifted rolls say so."""
    before = [game.get(Fighter, each.subject) for each in waiting(game)]
    for fighter, choice in zip(before, waiting(game), strict=True):
        assert isinstance(choice.question, injuries.Shift)
        if choice.default == injuries.DEAD:
            game.put(replace(fighter, status="dead"))
        elif choice.default == injuries.CAPTURED:
            captor = game.get(Fighter, choice.question.casualty.victor).gang
            game.put(replace(fighter, status="captive", captor=captor))
    yield
    for fighter in before:
        game.put(replace(game.get(Fighter, fighter.id), status=fighter.status, captor=fighter.captor))
