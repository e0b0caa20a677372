"""Events in words. Effects are described from a card's fields, so they stay true under house rules.

Everything here is plain text, which a view has to escape.
"""

from collections.abc import Iterator
from dataclasses import replace

from rules.underhive.catalogue import Card, Catalogue, Game
from rules.underhive.sector.cards.records import PlayedCard
from rules.value import Value

_WHOM = {"everyone": "every gang", "leader": "the leading gang", "underdog": "a trailing gang"}
_FORCES = {"arbites": "the Arbites", "guilders": "the Guilders", "flamingos": "the Flamingos"}


class Bulletin(Value):
    """An event as a news-sheet prints it. It is `new` in the turn that it began."""

    headline: str
    sentence: str
    spot: str
    new: bool


def bulletins(game: Game, turn: int) -> list[Bulletin]:
    """Return the events that ran in a turn, the newest first."""
    found = []
    for played in game.all(PlayedCard):
        if played.first <= turn <= played.last:
            card, gang = game.catalogue.events[played.card], game.named(played.gang or 0) or ""
            text = sentence(card, gang, played.spot)
            found.append(Bulletin(card.headline or card.name, text, played.spot, played.first == turn))
    return found[::-1]


def sentence(card: Card, gang: str = "", spot: str = "") -> str:
    """Return a card's story. Before it is dealt, it has no gang or hex to name."""
    return card.text.replace("{hex}", spot or "a hex").replace("{gang}", gang or _WHOM[card.falls_on])


def effects(
    card: Card, catalogue: Catalogue, gang: str = "", spot: str = "", *, continued: bool = False
) -> str:
    """Return all that a card does, in a few short sentences. Once it has `continued`, its gifts are past."""
    if continued:
        card = replace(card, gift=0, volunteers=(), uncovers="")
    gang, spot = gang or _WHOM[card.falls_on], spot or "a hex"
    parts = [conditions(card, catalogue), *_blows(card, catalogue)]
    on_gangs = " ".join(filter(None, parts))
    whom = f"For {gang}: " if on_gangs and card.falls_on != "everyone" else ""
    on_map = _on_the_map(card, catalogue, gang, spot)
    return " ".join(filter(None, [whom + on_gangs, *on_map, _prize(card, catalogue, gang, spot)]))


def conditions(card: Card, catalogue: Catalogue) -> str:
    """Return what a card does to battles, travel and trade for as long as it runs."""
    parts = []
    if card.mark:
        mark = catalogue.marks[card.mark]
        parts.append(f"Fighters go into battle {mark.name}. {mark.text}".strip())
    if card.pins:
        parts.append("Each fighter starts a battle pinned on a 1-3.")
    if card.maglev == "stopped":
        parts.append("The Maglev is not running.")
    if card.maglev == "express":
        parts.append("One Maglev ride reaches any stop of any line.")
    if card.income_percent:
        parts.append(f"Territory income {card.income_percent:+}%.")
    if card.offers:
        parts.append(f"Rare offers {card.offers:+}.")
    if card.price_percent:
        parts.append(f"Prices of rare offers {card.price_percent:+}%.")
    return " ".join(parts)


def _blows(card: Card, catalogue: Catalogue) -> Iterator[str]:
    if card.gift:
        yield f"A gift of {card.gift} credits."
    if card.volunteers:
        yield f"Joining free: {', '.join(catalogue.roles[key].name for key in card.volunteers)}."
    if card.ailment:
        injury = catalogue.injuries[card.ailment]
        again = " each turn" if card.turns > 1 else ""
        yield f"{injury.name} strikes {_fighters(card)}{again}. {injury.text}".strip()
    if card.bail:
        yield f"The Arbites hold {_fighters(card)} until it ends, or for {card.bail} credits' bail each."
    if card.toll:
        yield f"A toll of {card.toll} credits at the end of each turn."


def _fighters(card: Card) -> str:
    some = "a fighter" if card.victims == 1 else f"up to {card.victims} fighters"
    return f"{some} of each gang" if card.falls_on == "everyone" else some


def _on_the_map(card: Card, catalogue: Catalogue, gang: str, spot: str) -> Iterator[str]:
    match card.hex_becomes:
        case "hazard":
            yield f"Nobody may enter {spot} until it ends."
        case "spreading_hazard":
            yield f"Nobody may enter {spot} until it ends, and it spreads by a hex each turn."
        case "unowned":
            yield f"Nobody owns {spot} now."
        case "theirs":
            yield f"From now on {spot} belongs to {gang}."
    if card.uncovers:
        yield f"For all to see, {spot} holds: {catalogue.lands[card.uncovers].name}."
    if card.force and card.toll:
        yield f"Beating {_FORCES[card.force]} in {spot} ends it."


def reward(card: Card, catalogue: Catalogue) -> str:
    parts = [f"{card.credits} credits"] if card.credits else []
    *first, last = parts + [catalogue.items[key].name for key in card.items] or ["the glory"]
    return f"{', '.join(first)} and {last}" if first else last


def _prize(card: Card, catalogue: Catalogue, gang: str, spot: str) -> str:
    if not card.goal:
        return ""
    task = {
        "hold": f"end the turn as the only gang in {spot}",
        "beat": f"beat {gang} in a confrontation",
        "raid": "attack a gang that ranks above yours, and win",
        "rout": f"beat {_FORCES.get(card.force, 'them')}",
    }[card.goal]
    again = " It pays every turn." if card.repeats else ""
    moves = " It moves each turn." if card.moves else ""
    return f"Objective: {task}, for {reward(card, catalogue)}.{again}{moves}"
