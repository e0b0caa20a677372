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
    with open_injuries.as_rolled(game):
        _settle_all(game, turn)


def _settle_all(game: Game, turn: Turn) -> None:
    """A gang gets one recruiting roll at most, and no rare offers if it is absent."""
    crowd, wins = hexes.crowd(game), dict[int | None, list[Battle]]()
    for battle in game.all(Battle):
        if battle.turn == turn.number and battle.over:
            wins.setdefault(battle.winner, []).append(battle)
    for gang in attendance.players_gangs(game):
        given, first = orders_for(game, gang.id), len(game.events)
        with game.privately(gang.id):
            income.collect(game, given, turn.number, crowd, wins.get(gang.id, ()))
            trading.clear_offers(game, gang.id)
            if not given.absence:
                markets.restock(game, gang.id, len(income.sent_to(game, given, "rarities", turn.number)))
        _file(game, game.get(Orders, given.id), first)
        if recruiters := income.sent_to(game, given, "recruit", turn.number):
            errands.recruit(game, max(recruiters, key=lambda each: is_ganger(each, game.catalogue)))
        if not hexes.sector_of(game):
            for fighter in income.sent_to(game, given, "explore", turn.number):
                errands.explore(game, fighter, needs=6)


def _file(game: Game, given: Orders, first: int) -> None:
    """The working is for the log and the news for the report. Whoever closed the phase sees only totals."""
    recorded = game.events[first:]
    game.put(
        replace(given, news=tuple(each.event for each in recorded if isinstance(each.event, NEWSWORTHY)))
    )
    game.post_only(lambda each: isinstance(each.event, income.Banked), since=first)
