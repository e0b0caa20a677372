"""The trading post's rare offers, the towns that improve them, and the surgeon."""

from dataclasses import replace

from rules.errors import Refusal
from rules.play import Event
from rules.underhive import territory, trading
from rules.underhive.availability import require_free
from rules.underhive.catalogue import Game, Item
from rules.underhive.profiles import profile
from rules.underhive.records import Fighter, Injury
from rules.underhive.sector import hexes
from rules.underhive.sector.assessment import conditions
from rules.underhive.sector.consolidation.income import STARVING

BAZAAR_OFFERS = 3
GUILDER_OFFERS = 1
MARTYR_TOWN_PERCENT = 75
SURGERY, SURGERY_WITH_A_DOC = 60, 30
# What the surgeon adds to the base price of a bionic, for finding one.
FITTING = 30


class Operated(Event, tag="Operated"):
    """A surgeon treated an injury. With a `bionic`, it is cancelled for as long as that is worn."""

    fighter: int
    injury: str
    price: int
    bionic: str = ""


def restock(game: Game, gang: int, seekers: int) -> None:
    """Roll D3 rare offers, with one more for each seeker, and any bonus for the places visited."""
    if not trading.is_served(game, gang):
        return
    visited = [] if hexes.is_outlaw(game, gang) else hexes.visited(game, gang)
    towns = {each.town for each in visited}
    in_force = conditions.upon(game, gang)
    more = seekers + sum(condition.offers for condition in in_force)
    if "Dust Falls" in towns:
        more += BAZAAR_OFFERS
    if any(each.ground == "guilder" for each in visited):
        more += GUILDER_OFFERS
    count = game.dice.die("Offers", sides=3, why=f"+{more}" if more else "") + more
    percent = MARTYR_TOWN_PERCENT if "Martyr Town" in towns else 100
    for condition in in_force:
        percent = percent * (100 + condition.price_percent) // 100
    trading.find_offers(game, gang, count, percent=percent)


def operable(game: Game, fighter: Fighter) -> list[str]:
    """Return the injuries that can be treated: not starvation, a Bitter Enemy, or one with a net bonus."""
    injuries = profile(fighter, game.catalogue).injuries
    kinds = (each.kind for each in injuries if each != STARVING and each.foe is None)
    return [kind for kind in dict.fromkeys(kinds) if sum(game.catalogue.injuries[kind].bonus) <= 0]


def bionic_for(game: Game, injury: str) -> Item | None:
    return next((item for item in game.catalogue.items.values() if item.mends == injury and item.rare), None)


def fee(game: Game, gang: int, bionic: Item | None) -> int:
    if bionic:
        return bionic.cost + FITTING
    return SURGERY_WITH_A_DOC if any(land.buys_bodies for land in territory.lands_of(game, gang)) else SURGERY


def operate(game: Game, fighter: Fighter, kind: str, *, bionic: bool) -> None:
    trading.require_open(game, fighter.gang)
    require_free(game, fighter)
    part = bionic_for(game, kind) if bionic else None
    if kind not in operable(game, fighter) or (bionic and not part):
        raise Refusal(f"{fighter.name} has no such injury for the surgeon to mend.")
    payer, price = trading.purse(game, fighter), fee(game, fighter.gang, part)
    trading.require_credits(payer, price, part.name if part else "Surgery")
    if part:
        trading.require_room(fighter)
        game.put(replace(fighter, kit=(*fighter.kit, part.key)))
    else:
        game.put(replace(fighter, injuries=_without_latest(fighter.injuries, kind)))
    trading.pay(game, payer, -price)
    with game.privately(fighter.gang):
        game.emit(Operated(fighter.id, kind, price, part.key if part else ""))


def _without_latest(injuries: tuple[Injury, ...], kind: str) -> tuple[Injury, ...]:
    """Remove the latest injury of a kind. An eye that was lost twice counts as one."""
    at = max(at for at, each in enumerate(injuries) if each.kind == kind)
    twice = injuries[at] if kind == "blinded_eye" else None
    return tuple(each for place, each in enumerate(injuries) if place != at and each != twice)
