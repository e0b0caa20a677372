"""The start of Consolidation: each gang's books are done, and its errands bear fruit."""

from dataclasses import replace

from rules.underhive import trading
from rules.underhive.battle.records import Battle
from rules.underhive.catalogue import Game
from rules.underhive.sector import errands, hexes, income, markets, orders
from rules.underhive.sector.records import Turn


def settle_accounts(game: Game, turn: Turn) -> None:
    """One recruiter is as good as several. An absent gang has no Leader to visit the trading post."""
    crowd, wins = hexes.crowd(game), dict[int | None, list[Battle]]()
    for battle in game.all(Battle):
        if battle.turn == turn.number and battle.over:
            wins.setdefault(battle.winner, []).append(battle)
    for gang in orders.players_gangs(game):
        given = orders.orders_for(game, gang.id)
        first = len(game.told)
        with game.privately(gang.id):
            income.collect(game, given, turn.number, crowd, wins.get(gang.id, ()))
            trading.clear_offers(game, gang.id)
            if not given.absence:
                markets.restock(game, gang.id, len(income.sent_to(game, given, "rarities", turn.number)))
        # The working is for the log. Whoever closed the phase needs only the totals.
        game.told[first:] = [
            replace(each, aside=not isinstance(each.event, income.Banked)) for each in game.told[first:]
        ]
        for fighter in income.sent_to(game, given, "recruit", turn.number)[:1]:
            errands.recruit(game, fighter)
        for fighter in income.sent_to(game, given, "explore", turn.number):
            errands.explore(game, fighter, needs=6)
