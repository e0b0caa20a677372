"""Challenges: a D6 for each point of a Tag, and only the highest counts."""

from enum import IntEnum

from rules import choices
from rules.dice import Dice, odds
from rules.hellspace.characters import HellSheet, Line
from rules.party.odds import Odds, by_name
from rules.party.sheets import Game
from rules.play import Event

UNTAGGED = Line("No Tag", 1)


class Result(IntEnum):
    CRISIS = 0
    MESS = 1
    SUCCESS = 2


class HellChallenged(Event):
    """The told words are the Tag, the Move and the risk, a line each."""

    sheet: int
    result: Result


class HellCalled(Event):
    sheet: int


def roll(dice: Dice, count: int) -> Result:
    highest = dice.pool(count, "Challenge")[0]
    return Result.SUCCESS if highest == 6 else Result.MESS if highest >= 4 else Result.CRISIS


def odds_of(count: int) -> Odds:
    return by_name(Result, odds(roll, count))


def pool(tag: Line, move: Line | None) -> int:
    return tag.dice + (move.dice if move else 0)


def face(game: Game, sheet: HellSheet, tag: Line, move: Line | None = None, risk: str = "") -> None:
    """Roll a Challenge. It is the answer to the oldest one that the GM has called on her, if any."""
    if called := choices.pending(game, sheet, HellCall):
        choices.withdraw(game, called[0])
    _roll_for(game, sheet.id, tag, move, risk)


def _roll_for(game: Game, sheet: int, tag: Line, move: Line | None, risk: str) -> None:
    result = roll(game.dice, pool(tag, move))
    game.tell(HellChallenged(sheet, result), words="\n".join([tag.name, move.name if move else "", risk]))


def call(game: Game, sheet: HellSheet, risk: str, wait: int) -> None:
    """Put a Challenge to a player. If she says nothing, it is rolled with her best Tag."""
    tags = (*sorted(sheet.tags, key=lambda tag: -tag.dice)[:9], UNTAGGED)
    options = [choices.Option(str(at), f"{tag.name} ({tag.dice})") for at, tag in enumerate(tags)]
    game.tell(HellCalled(sheet.id), words=risk)
    choices.ask(game, sheet, HellCall(sheet.id, tags), options, owner=sheet.player, wait=wait)


class HellCall(choices.Question):
    sheet: int
    tags: tuple[Line, ...]

    def settle(self, play: Game, answer: str) -> None:
        _roll_for(play, self.sheet, self.tags[int(answer)], None, "")
