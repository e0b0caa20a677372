"""Plain sheets, which can only be up or down, and fights between them."""

from rules import deadlines
from rules.freeform import characters
from rules.party import sheets, turns
from rules.party.encounters import BySides, TurnCame
from rules.play import DAY
from tests.support.games import fresh, told


def person(game, name, player=None, **facts):
    return sheets.change(game, characters.create(game, name, player, ()), **facts)


def fight(game, *sides, order=None):
    return turns.start(
        game, [[fresh(game, each) for each in side] for side in sides], order or BySides(), DAY
    )


def prompt(game):
    return told(game, TurnCame)[-1]


def up(game):
    return [game.named(id) for id, _ in prompt(game).up]


def wait_out(game):
    [deadline] = game.all(deadlines.Deadline)
    game.now = deadline.at
    deadlines.fire_deadline(game, deadline)
