"""Where the map points out prizes and other events."""

from bot.games.underhive.sector.maps.layout import Marker
from rules.underhive.catalogue import Card, Game
from rules.underhive.sector.cards.records import in_play


def markers(game: Game) -> tuple[Marker, ...]:
    """Return a marker for each prize that has a hex. The map shows hazards and forces by itself."""
    return tuple(
        Marker(played.spot, _icon(card), f"{card.credits} cr" if card.credits else card.name)
        for played, card in in_play(game)
        if played.spot and card.goal
    )


def _icon(card: Card) -> str:
    if card.goal != "hold":
        return "target"
    return "wagon" if card.force else "star"
