"""The deck's part in a turn: a card as it opens, and prizes, tolls and endings as it closes."""

from dataclasses import replace

from rules.bounds import Positive
from rules.play import Event
from rules.references import Id
from rules.underhive.catalogue import Card, Game
from rules.underhive.keys import LooseCardKey, Spot
from rules.underhive.sector.cards.records import Deck, PlayedCard, deck_of, in_play, is_on
from rules.underhive.sector.deck import drawing, effects, patrols, prizes, sites
from rules.underhive.sector.records import Turn
from rules.underhive.sector.season_records import turns_after


class CardPlayed(Event, tag="CardPlayed"):
    """An event begins, or else has `continued` into another turn."""

    card: LooseCardKey
    gang: Id | None
    spot: Spot
    turns_left: Positive
    continued: bool = False


def add_deck(game: Game) -> None:
    game.put(Deck(game.new_id()))


def open_turn(game: Game, turn: Turn) -> None:
    """Deal the turn's new event, and then carry on those that are still running."""
    older = in_play(game)
    if not (is_on(game) or older):
        return
    order = sites.leader_first(game)
    if is_on(game):
        _deal(game, turn, order)
        patrols.move(game, turn, next(iter(order), None))
        drawing.draw(game)
    for played, card in older:
        first = len(game.events)
        _announce(game, effects.carry_on(game, played, card, order), card, turn, order, first)


def _deal(game: Game, turn: Turn, order: list[int]) -> None:
    """Play the card that was drawn. If it has no gang or hex to land on, another takes its place."""
    card, others = drawing.upcoming(game), drawing.remaining(game, turn.number)
    while not (card and _play(game, card, turn, order)):
        others = [each for each in others if each != card]
        if not others:
            _play_any(game, turn, order)
            return
        card = drawing.pick(game, others)


def _play_any(game: Game, turn: Turn, order: list[int]) -> None:
    """Play a random card that needs no gang or hex, for when nothing fresh can be played."""
    vetoed = drawing.require_deck(game).vetoed
    cards = (each for each in game.catalogue.events.values() if each.weight and each.key not in vetoed)
    simple = [it for it in cards if it.falls_on == "everyone" and not it.site and drawing.fits(game, it)]
    if simple:
        _play(game, drawing.pick(game, simple), turn, order)


def _play(game: Game, card: Card, turn: Turn, order: list[int]) -> bool:
    """Play a card if it can be played, and return whether it was."""
    gang, first = sites.single_out(game, card, order), len(game.events)
    places = sites.candidates(game, card, gang, order) if card.site else []
    if (card.site and not places) or (gang is None and card.falls_on != "everyone"):
        return False
    spot = game.pick(places, "Where").spot if places else ""
    after = turns_after(game, turn.number)
    last = turn.number + (card.turns - 1 if after is None else min(card.turns - 1, after))
    played = PlayedCard(game.new_id(), card.key, turn.number, last, gang, spot)
    _announce(game, effects.begin(game, played, card), card, turn, order, first)
    return True


def _announce(game: Game, played: PlayedCard, card: Card, turn: Turn, order: list[int], first: int) -> None:
    """Store a card and announce it. Of its workings, only what the card's own words can't say is posted."""
    game.put(replace(played, ranks=tuple(order) if card.goal == "raid" else ()))
    left = max(1, played.last - turn.number + 1)
    game.emit(CardPlayed(card.key, played.gang, played.spot, left, continued=played.first < turn.number))
    game.move_last_event(to=first)
    game.post_only(
        lambda it: isinstance(it.event, effects.FightersAfflicted | effects.HazardSpread), since=first + 1
    )


def close_turn(game: Game, turn: Turn) -> None:
    """Pay prizes and tolls. An event ends when its time is up, its prize is gone or its force is beaten."""
    for played, card in in_play(game):
        won = prizes.winners(game, played, card)
        for gang in won:
            played = game.put(prizes.award(game, played, card, gang))
        routed = bool(prizes.victors_over(game, played.force))
        if card.toll and not routed:
            effects.collect_toll(game, played, card)
        expired = played.last <= turn.number or turns_after(game, turn.number) == 0
        if expired or routed or (won and not card.repeats):
            effects.end(game, played, turn.number)


def new_season(game: Game) -> None:
    """End what is running, forget the objectives that were won, and put every card back."""
    for played, _ in in_play(game):
        effects.end(game, played, played.first)
    game.drop(*game.all(PlayedCard))
    if deck := deck_of(game):
        game.put(replace(deck, upcoming="", vetoed=()))
