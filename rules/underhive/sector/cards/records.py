"""What a campaign stores about its deck, and about each card that has been played."""

from collections import Counter
from collections.abc import Collection
from typing import Annotated

from rules.bounds import Positive
from rules.references import Id, RecordRef, SafeText
from rules.state import Record, State
from rules.underhive.catalogue import Card, Game
from rules.underhive.keys import CardKey, MapSpot
from rules.underhive.sector import hexes
from rules.underhive.sector.bot_records import is_bot


class Deck(Record, tag="Deck"):
    """The event deck. A campaign with none has no events. `upcoming` and `vetoed` are the GM's secrets."""

    on: bool = True
    # Not declared as references, or a house rule that removes one would be refused, and give it away.
    upcoming: SafeText = ""
    vetoed: tuple[SafeText, ...] = ()


class PlayedCard(Record, tag="PlayedCard"):
    """An event that runs from turn `first` to turn `last`. All of it is public, and is kept for a season."""

    card: CardKey
    first: Positive
    last: Positive
    # The gang that it singles out, if any.
    gang: Id | None = None
    spot: Annotated[str, RecordRef("Hex", may_be_blank=True)] = ""
    force: Id | None = None
    # What has to be put back when it ends.
    hazards: tuple[MapSpot, ...] = ()
    jailed: tuple[Id, ...] = ()
    # A gang is listed once for each time that it won the prize.
    winners: tuple[Id, ...] = ()
    over: bool = False
    # For raids: the gangs as they ranked when this turn opened, the leader first.
    ranks: tuple[Id, ...] = ()

    def outranks(self, gang: int, other: int) -> bool:
        return gang in self.ranks and other not in self.ranks[: self.ranks.index(gang) + 1]


def deck_of(state: State) -> Deck | None:
    return state.first(Deck)


def is_on(state: State) -> bool:
    return (deck := deck_of(state)) is not None and deck.on


def _unfinished(played: Collection[PlayedCard]) -> list[PlayedCard]:
    return [each for each in played if not each.over]


def in_play(game: Game) -> list[tuple[PlayedCard, Card]]:
    """Return the events that are running, oldest first."""
    return [(each, game.catalogue.events[each.card]) for each in game.derived(PlayedCard, _unfinished)]


def prize_spots(game: Game) -> list[str]:
    """Return the hexes in which a gang can win a prize by standing there."""
    return [played.spot for played, card in in_play(game) if card.goal == "hold" and played.spot]


def objectives_won(state: State) -> Counter[int]:
    """Return how many prizes each gang has won this season."""
    return Counter(gang for played in state.all(PlayedCard) for gang in played.winners)


def runs_itself(state: State, gang: int) -> bool:
    """Return whether a gang is one of the authorities, and needs no GM to fight or move it."""
    brought = any(each.force == gang for each in state.derived(PlayedCard, _unfinished))
    return (brought or is_on(state)) and hexes.force_of(state, gang) is not None


def plays_itself(state: State, gang: int) -> bool:
    """Return whether no person has to act for a gang: it is a bot's, or a force that runs itself."""
    return is_bot(state, gang) or runs_itself(state, gang)
