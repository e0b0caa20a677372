"""The end of a season: who has won it, and who has earned which title."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Literal

from rules.bounds import Count, Positive
from rules.play import Event
from rules.references import Id
from rules.underhive.catalogue import Game
from rules.underhive.records import Fighter
from rules.underhive.sector.maps.known_map import KnownMap
from rules.underhive.sector.records import current_turn
from rules.underhive.sector.season_records import Standing, TurnResult, last_result, season_of
from rules.underhive.sector.seasons import news
from rules.value import Value

Honour = Literal["land", "wins", "objectives", "rating", "climb", "losses", "graves", "veteran"]


class Title(Value):
    """A season's title. `holder` is a gang, or for the veteran a fighter. `figure` is what earned it."""

    honour: Honour
    holder: Id
    figure: Count


class SeasonEnded(Event, tag="SeasonEnded"):
    """A season ended. `results` has each of its turns. `known_map` is the public map, with no gang names."""

    season: Positive
    results: tuple[TurnResult, ...]
    titles: tuple[Title, ...]
    known_map: KnownMap | None

    @property
    def standings(self) -> tuple[Standing, ...]:
        return self.results[-1].standings


def end_season(game: Game) -> None:
    """End the season on the result of its last turn. Until the next one begins, it is story play."""
    season, results = season_of(game), tuple(game.all(TurnResult))
    game.put(replace(season, id=season.id or game.new_id(), over=True))
    game.emit(SeasonEnded(season.number, results, tuple(_titles(game, results)), news.public_map(game)))


def end_early(game: Game) -> None:
    """End the season as things stand in the middle of a turn, if one is under way."""
    if turn := current_turn(game):
        news.record_result(game, turn.number)
        end_season(game)
        game.mark_changed(game.put(replace(turn, over=True)).scene)


def _titles(game: Game, results: tuple[TurnResult, ...]) -> Iterator[Title]:
    """A title goes to the highest figure, and in a tie to the lower placed. If all tie, it is not given."""
    final, first_turn = last_result(game), season_of(game).first_turn
    rows = final.standings if final else ()
    places = {row.gang: place for place, row in enumerate(rows)}
    fighters = [each for each in game.all(Fighter) if each.gang in places]
    dead = (each for each in fighters if each.status == "dead")
    graves = Counter(each.gang for each in dead if (each.out_in_turn or 0) >= first_turn)
    contests: dict[Honour, Mapping[int, int]] = {
        "land": {row.gang: row.territories for row in rows},
        "wins": {row.gang: row.wins for row in rows},
        "objectives": {row.gang: row.objectives for row in rows},
        "rating": {row.gang: row.rating for row in rows},
        "climb": {gang: _lowest_place(results, gang) - place for gang, place in places.items()},
        "losses": {row.gang: row.losses for row in rows},
        "graves": {gang: graves[gang] for gang in places},
        "veteran": {each.id: each.xp - each.starting_xp for each in fighters if each.on_roster},
    }
    for honour, figures in contests.items():
        holder = max(reversed(list(figures)), key=figures.__getitem__, default=None)
        if holder is not None and figures[holder] > max(0, min(figures.values())):
            yield Title(honour, holder, figures[holder])


def _lowest_place(results: tuple[TurnResult, ...], gang: int) -> int:
    """Return a gang's worst place this season, except after the first turn, when gangs are all but level."""
    tables = (each.standings for each in results[1:])
    return max((place for rows in tables for place, row in enumerate(rows) if row.gang == gang), default=0)
