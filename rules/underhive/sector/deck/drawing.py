"""Which card comes next, and the GM's say in it. Nobody who plays sees a card before it is dealt."""

from dataclasses import replace

from rules.errors import Refusal
from rules.play import Event
from rules.underhive.catalogue import Card, Game
from rules.underhive.keys import LooseCardKey
from rules.underhive.sector import hexes
from rules.underhive.sector.cards.records import Deck, PlayedCard, deck_of, in_play, is_on
from rules.underhive.sector.records import current_turn, next_turn_number
from rules.underhive.sector.season_records import season_of


class DeckSwitched(Event, tag="DeckSwitched"):
    on: bool


class NextCardSet(Event, tag="NextCardSet"):
    """The next card was drawn, or else `chosen` by the GM."""

    card: LooseCardKey
    chosen: bool = False


class CardVetoed(Event, tag="CardVetoed"):
    pass


def switch(game: Game, *, on: bool) -> None:
    """Turn events on or off. Those that are running go on to their end."""
    if is_on(game) == on:
        raise Refusal(f"Events are {'on' if on else 'off'} already.")
    game.put(replace(deck_of(game) or Deck(game.new_id()), on=on))
    game.emit(DeckSwitched(on))
    if on and current_turn(game):
        draw(game)


def require_deck(game: Game) -> Deck:
    if (deck := deck_of(game)) and deck.on:
        return deck
    raise Refusal("Events are off. Turn them on first, with /sector events.")


def upcoming(game: Game) -> Card | None:
    return game.catalogue.events.get(require_deck(game).upcoming)


def remaining(game: Game, turn: int) -> list[Card]:
    """Return what may be drawn for a turn. No card comes again until all the others have come as often.

    Cards with an objective take turns with cards that have none, while both kinds are left.
    """
    played = [each.card for each in game.all(PlayedCard)]
    of_season = turn - season_of(game).first_turn + 1
    barred = {*require_deck(game).vetoed, *(card.key for _, card in in_play(game))}
    cards = [
        card
        for card in game.catalogue.events.values()
        if card.weight and card.from_turn <= of_season and card.key not in barred and fits(game, card)
    ]
    fewest = min((played.count(card.key) for card in cards), default=0)
    fresh = [card for card in cards if played.count(card.key) == fewest]
    had_goal = bool(played and game.catalogue.events[played[-1]].goal)
    return [card for card in fresh if bool(card.goal) != had_goal] or fresh


def remaining_for_next(game: Game) -> list[Card]:
    turn = current_turn(game)
    return remaining(game, turn.number + 1 if turn else next_turn_number(game))


def fits(game: Game, card: Card) -> bool:
    return hexes.sector_of(game) is not None or not (card.site or card.goal or card.maglev)


def pick(game: Game, cards: list[Card]) -> Card:
    return game.pick([card for card in cards for _ in range(card.weight)], "Event")


def draw(game: Game) -> None:
    """Draw next turn's card, with dice that only a GM who doesn't play can read."""
    cards = remaining_for_next(game)
    with game.unposted(), game.privately():
        key = pick(game, cards).key if cards else ""
        game.put(replace(require_deck(game), upcoming=key))
        game.emit(NextCardSet(key))


def veto(game: Game) -> None:
    """Take the next card out of the deck for the season, and draw another."""
    deck = require_deck(game)
    if card := upcoming(game):
        game.put(replace(deck, vetoed=tuple(dict.fromkeys((*deck.vetoed, card.key)))))
        game.emit(CardVetoed())
    draw(game)


def choose(game: Game, card: Card) -> None:
    deck = require_deck(game)
    if not fits(game, card):
        raise Refusal(f"{card.name} needs a map. Lay one with /sector create, or choose another event.")
    game.put(replace(deck, upcoming=card.key, vetoed=tuple(key for key in deck.vetoed if key != card.key)))
    game.emit(NextCardSet(card.key, chosen=True))
