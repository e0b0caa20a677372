"""The start of Consolidation: each gang's income and errands are settled."""

from dataclasses import replace

from rules.underhive import gangs, injuries, territory, trading
from rules.underhive.battle.state.records import Battle
from rules.underhive.catalogue import Game
from rules.underhive.profiles import is_ganger
from rules.underhive.sector import attendance, hexes, open_injuries
from rules.underhive.sector.consolidation import errands, income, markets
from rules.underhive.sector.records import Orders, Turn, orders_for

NEWSWORTHY = (gangs.Joined, injuries.Injured, territory.LandChanged, income.WentHungry)


def settle_accounts(game: Game, turn: Turn) -> None:
    """Settle every gang's income and errands, counting unshifted injuries as they were rolled."""
    fought = [each for each in game.all(Battle) if each.turn == turn.number and each.over]
    with open_injuries.as_rolled(game):
        crowd = hexes.crowd(game)
        for gang in attendance.players_gangs(game):
            wins = [each for each in fought if each.winner == gang.id]
            _settle(game, orders_for(game, gang.id), turn.number, crowd, wins)


def _settle(game: Game, given: Orders, turn: int, crowd: hexes.Crowd, wins: list[Battle]) -> None:
    """Settle a gang's income and errands, with one recruiting roll at most, and no rare offers if absent."""
    first = len(game.events)
    with game.privately(given.gang):
        income.collect(game, given, turn, crowd, wins)
        trading.clear_offers(game, given.gang)
        if not given.absence:
            markets.restock(game, given.gang, len(income.sent_to(game, given, "rarities", turn)))
    _keep_news(game, game.get(Orders, given.id), first)
    if recruiters := income.sent_to(game, given, "recruit", turn):
        errands.recruit(game, max(recruiters, key=lambda each: is_ganger(each, game.catalogue)))
    if not hexes.sector_of(game):
        for fighter in income.sent_to(game, given, "explore", turn):
            errands.explore(game, fighter, needs=6)


def _keep_news(game: Game, given: Orders, first: int) -> None:
    """Keep the news for the gang's report, and post only its totals. The rest is left to the log."""
    news = tuple(each.event for each in game.events[first:] if isinstance(each.event, NEWSWORTHY))
    game.put(replace(given, news=news))
    game.post_only(lambda each: isinstance(each.event, income.Banked), since=first)
