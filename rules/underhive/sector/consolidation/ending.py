"""The end of a turn: claims are counted, what lasted for one turn is cleared, and the standings are told."""

from dataclasses import replace

from rules import choices
from rules.bounds import Count, Positive
from rules.play import Event
from rules.underhive import advancement, territory
from rules.underhive.availability import busy
from rules.underhive.catalogue import Game
from rules.underhive.profiles import rating
from rules.underhive.records import Fighter
from rules.underhive.sector import attendance, open_injuries
from rules.underhive.sector.assessment import away, briefings, conditions
from rules.underhive.sector.deck import dealing
from rules.underhive.sector.land import control
from rules.underhive.sector.records import (
    Confrontation,
    Turn,
)


class TurnClosed(Event, tag="TurnClosed"):
    number: Positive
    # Each gang with its rating and its number of territories, the highest rated first.
    standings: tuple[tuple[int, Count, Count], ...]


def end_turn(game: Game, turn: Turn) -> None:
    """An injury that nobody has shifted stands, and an advance that nobody has rolled is rolled now."""
    open_injuries.settle(game)
    for id in [fighter.id for fighter in game.all(Fighter) if fighter.player and not fighter.unfinished]:
        while _has_advance(game, fighter := game.get(Fighter, id)):
            advancement.advance(game, fighter)
    dealing.close_turn(game, turn)
    control.count_claims(game, turn.number)
    for confrontation in list(game.all(Confrontation)):
        game.drop(confrontation)
    conditions.clear(game)
    briefings.lapse(game, turn)
    away.expire(game, turn)
    game.put(replace(turn, over=True))
    standings = (
        (gang.id, rating(game, gang), len(territory.sites(game, gang.id)))
        for gang in attendance.players_gangs(game)
    )
    game.emit(TurnClosed(turn.number, tuple(sorted(standings, key=lambda row: -row[1]))))
    game.renew_dice()


def _has_advance(game: Game, fighter: Fighter) -> bool:
    due = advancement.advances_due(fighter, game.catalogue) > 0
    return due and not busy(game, fighter) and not choices.pending(game, fighter)
