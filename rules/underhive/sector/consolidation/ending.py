"""The end of a turn: claims are counted, what lasted for one turn is cleared, and the standings are told."""

from dataclasses import replace

from rules import choices
from rules.bounds import Count, Positive
from rules.play import Event
from rules.underhive import advancement
from rules.underhive.catalogue import Game
from rules.underhive.records import Fighter, settings
from rules.underhive.sector import open_injuries
from rules.underhive.sector.assessment import away, briefings, conditions
from rules.underhive.sector.deck import dealing
from rules.underhive.sector.land import control
from rules.underhive.sector.records import (
    Confrontation,
    Turn,
)
from rules.underhive.sector.seasons.news import News, fights_in, gather


class TurnClosed(Event, tag="TurnClosed"):
    number: Positive
    # Each gang with its rating and its number of territories, the leader first.
    standings: tuple[tuple[int, Count, Count], ...]
    # Release 0.1.0 had none.
    news: News | None = None


def end_turn(game: Game, turn: Turn) -> TurnClosed:
    """Settle what is left of a turn, and return its news for the caller to emit."""
    open_injuries.settle(game)
    if settings(game).pace == "stepped":
        roll_advances(game)
    first, fights = len(game.events), fights_in(game, turn)
    dealing.close_turn(game, turn)
    control.count_claims(game, turn.number)
    game.drop(*game.all(Confrontation), *game.all(conditions.Condition))
    briefings.lapse(game, turn)
    away.expire(game, turn)
    gathered = gather(game, turn, fights, game.events[first:])
    game.put(replace(turn, over=True))
    if gathered.turns_left != 0:
        # A season's last secret is opened with the next turn, an export or the campaign's end.
        game.renew_dice()
    rows = tuple((row.gang, row.rating, row.territories) for row in gathered.standings)
    return TurnClosed(turn.number, rows, gathered)


def roll_advances(game: Game, *, by_default: bool = False) -> None:
    """Roll every advance that nobody has. With `by_default`, any choice that one brings takes its default."""
    for id in [fighter.id for fighter in game.all(Fighter) if fighter.player and not fighter.unfinished]:
        while advancement.can_roll_advance(game, fighter := game.get(Fighter, id)):
            advancement.advance(game, fighter)
            while by_default and (asked := choices.pending(game, fighter)):
                choices.answer(game, asked[0], asked[0].default)
