"""What the GM tells the gangs in Assessment, and the three questions that each may ask."""

from dataclasses import replace
from typing import Literal

from rules.errors import Refusal
from rules.play import Event
from rules.references import Id, Prose
from rules.state import Record
from rules.underhive.catalogue import Game
from rules.underhive.records import Gang
from rules.underhive.sector.records import Turn, current_turn, in_the_turn, require_turn

MOST_QUESTIONS = 3


class Note(Record, tag="Note"):
    """A briefing, or a gang's question with its answer. With no gang it is for everyone."""

    parent_field = "gang"
    gang: Id | None
    turn: int
    kind: Literal["briefing", "open", "answered", "declined"]
    question: Prose = ""
    text: Prose = ""


class Briefed(Event, tag="Briefed"):
    gang: int | None


class Questioned(Event, tag="Questioned"):
    gang: int
    left: int


class Replied(Event, tag="Replied"):
    gang: int
    declined: bool


class MailCame(Event, tag="MailCame"):
    """The public half of something private: there is word for a gang, or from it for the GM."""

    gang: int
    for_gm: bool = False


BriefingEvent = Briefed | Questioned | Replied | MailCame


def brief(game: Game, text: str, gang: int | None) -> None:
    turn = current_turn(game)
    game.put(Note(game.new_id(), gang, turn.number if turn else 1, "briefing", text=text))
    with in_the_turn(game):
        if gang is None:
            game.emit(Briefed(None), words=text)
            return
        with game.privately(gang):
            game.emit(Briefed(gang), words=text)
        game.emit(MailCame(gang))


def questions_left(game: Game, gang: int, turn: Turn) -> int:
    asked = sum(each.turn == turn.number and each.kind != "briefing" for each in game.under(Note, gang))
    return MOST_QUESTIONS - asked


def ask(game: Game, gang: Gang, question: str) -> None:
    turn = require_turn(game)
    if turn.phase != "assessment":
        raise Refusal("The GM takes questions in Assessment. Ask next turn.")
    if not (left := questions_left(game, gang.id, turn)):
        raise Refusal(f"{gang.name} has asked its {MOST_QUESTIONS} questions for this turn.")
    game.put(Note(game.new_id(), gang.id, turn.number, "open", question))
    with game.within(turn.scene):
        with game.privately(gang.id):
            game.emit(Questioned(gang.id, left - 1), words=question)
        game.emit(MailCame(gang.id, for_gm=True))


def unanswered(game: Game) -> list[Note]:
    return [each for each in game.all(Note) if each.kind == "open"]


def reply(game: Game, note: Note, text: str) -> None:
    """Answer a gang's question in private. An empty answer declines it."""
    if note.kind != "open" or note.gang is None:
        raise Refusal("That question has been dealt with already.")
    game.put(replace(note, kind="answered" if text else "declined", text=text))
    with game.within(require_turn(game).scene):
        with game.privately(note.gang):
            game.emit(Replied(note.gang, declined=not text), words=text)
        game.emit(MailCame(note.gang))


def lapse(game: Game, turn: Turn) -> None:
    """As a turn ends, open questions are declined, and last turn's notes are left to the log."""
    for note in list(game.all(Note)):
        if note.turn < turn.number:
            game.drop(note)
        elif note.kind == "open":
            game.put(replace(note, kind="declined"))
