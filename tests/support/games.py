"""Playing the four small games' rules with no bot."""

from rules.dice import ScriptedDice
from rules.play import Play
from rules.state import State


def table():
    return Play(State(), None, 0, ScriptedDice())


def load(game, *faces):
    """Script the next dice. The last ones must all have been rolled."""
    assert not game.dice.left
    game.dice.left.extend(faces)


def fresh(game, sheet):
    return game.get(type(sheet), sheet.id)


def told(game, kind):
    return [each.event for each in game.events if isinstance(each.event, kind)]


def heard(game, since=0):
    """Return each event from an index on, with its audience."""
    return [(each.event, each.audience) for each in game.events[since:]]
