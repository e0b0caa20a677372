"""Objectives: who has met one as a turn ends, and what it pays."""

from dataclasses import replace

from rules.play import Event
from rules.references import Id
from rules.underhive import trading
from rules.underhive.catalogue import Card, Game
from rules.underhive.keys import LooseCardKey, Spot
from rules.underhive.records import Gang
from rules.underhive.sector import hexes
from rules.underhive.sector.cards.records import PlayedCard
from rules.underhive.sector.records import Confrontation


class PrizeWon(Event, tag="PrizeWon"):
    card: LooseCardKey
    gang: Id
    spot: Spot


def victors_over(game: Game, gang: int | None) -> list[int]:
    """Return those who have beaten a gang in a confrontation this turn."""
    fought = (each for each in game.all(Confrontation) if gang in each.sides)
    return [each.winner for each in fought if each.winner and each.winner != gang]


def winners(game: Game, played: PlayedCard, card: Card) -> list[int]:
    match card.goal:
        case "hold":
            found = _holders(game, played.spot)
        case "beat":
            found = victors_over(game, played.gang)
        case "rout":
            found = victors_over(game, played.force)
        case "raid":
            won = (each for each in game.all(Confrontation) if each.winner == each.attacker)
            found = [each.attacker for each in won if played.outranks(each.defender, each.attacker)]
        case _:
            found = []
    return [gang for gang in dict.fromkeys(found) if not hexes.is_npc(game, gang)]


def _holders(game: Game, spot: str) -> list[int]:
    """Return the one gang in a hex. Of several, it is the one that won a fight there, if only one did."""
    present = [gang for gang in hexes.crowd(game).get(spot, ()) if not hexes.is_npc(game, gang)]
    if len(present) > 1:
        victors = {each.winner for each in game.all(Confrontation) if each.spot == spot}
        present = [gang for gang in present if gang in victors]
    return present if len(present) == 1 else []


def award(game: Game, played: PlayedCard, card: Card, gang: int) -> PlayedCard:
    """Pay a prize. Items go to the stash, and any that don't fit are paid at their price."""
    winner = game.get(Gang, gang)
    room = trading.room(winner)
    spare = sum(game.catalogue.items[key].cost for key in card.items[room:])
    trading.pay(game, game.put(replace(winner, stash=winner.stash + card.items[:room])), card.credits + spare)
    game.emit(PrizeWon(card.key, gang, played.spot))
    return replace(played, winners=(*played.winners, gang))
