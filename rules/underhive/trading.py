"""Buying, selling and passing things around. What a gang buys and holds is its own business."""

from contextlib import AbstractContextManager
from dataclasses import replace

from rules.errors import Refusal
from rules.names import capital_a
from rules.play import Event
from rules.underhive import covers
from rules.underhive.amounts import amount
from rules.underhive.availability import require_finished, require_free
from rules.underhive.catalogue import WEAPONS, Game, Item, chart
from rules.underhive.gun_gear import base_price, first_gun
from rules.underhive.profiles import can_use
from rules.underhive.records import Fighter, Gang, Offer, without
from rules.underhive.sector import hexes, trade_window
from rules.value import Value

MOST_KIT = 25
MOST_STASH = 500

Holder = Fighter | Gang


class Traded(Event, tag="Traded"):
    holder: int
    item: str
    price: int
    selling: bool = False


class Passed(Event, tag="Passed"):
    giver: int
    taker: int
    item: str | None
    credits: int


class Wielded(Event, tag="Wielded"):
    fighter: int
    item: str


class Offered(Event, tag="Offered"):
    gang: int
    item: str
    price: int
    of_gun: bool = False


TradeEvent = Traded | Passed | Wielded | Offered


class Ware(Value):
    item: Item
    price: int
    offer: Offer | None = None
    # The gun that it would be made for.
    gun: Item | None = None


def gang_of(holder: Holder) -> int:
    return holder.gang if isinstance(holder, Fighter) else holder.id


def belongings(holder: Holder) -> tuple[str, ...]:
    return holder.kit if isinstance(holder, Fighter) else holder.stash


def purse(game: Game, holder: Holder) -> Holder:
    """Return who pays: a character for herself and her allies, and otherwise the gang."""
    if isinstance(holder, Gang) or holder.character:
        return holder
    patron = game.find(Fighter, holder.patron)
    if patron and patron.on_roster and patron.gang == holder.gang:
        return patron
    return game.get(Gang, holder.gang)


def wares(game: Game, fighter: Fighter) -> list[Ware]:
    """Return what she can buy. A new character has her class's list and common gear, at base prices."""
    items = [item for item in game.catalogue.items.values() if not item.natural]
    if fighter.unfinished:
        listed = game.catalogue.roles[fighter.origin].may_buy
        starting = (it for it in items if it.key in listed or not (it.rare or it.kind in WEAPONS))
        return [ware for item in starting if (ware := _ware(game, fighter, item))]
    offers = game.under(Offer, fighter.gang)
    stock = [_ware(game, fighter, game.catalogue.items[each.item], each) for each in offers]
    stock += [_ware(game, fighter, item) for item in items if not item.rare]
    return [ware for ware in stock if ware and not cannot_carry(game, fighter, ware.item)]


def _ware(game: Game, fighter: Fighter, item: Item, offer: Offer | None = None) -> Ware | None:
    """Price an item for her. Gear for one gun goes by her first, and is None if she has no gun."""
    if not (offer.of_gun if offer else item.gun_percent):
        return Ware(item, offer.price if offer else item.cost, offer)
    gun, percent = first_gun(fighter, game.catalogue), offer.price if offer else item.gun_percent
    return Ware(item, gun.cost * percent // 100, offer, gun) if gun else None


def cannot_carry(game: Game, fighter: Fighter, item: Item) -> str | None:
    if not can_use(fighter, item, game.catalogue):
        role = game.catalogue.roles[fighter.cover or fighter.role]
        return f"{capital_a(role.name)} can't use that: {item.name}."
    if fighter.untried and item.kind not in (*WEAPONS, "ammo"):
        return f"{fighter.name} can carry only weapons until after a first battle."
    if item.gun_percent and item.key in fighter.kit:
        return f"{fighter.name} can carry only one of that: {item.name}."
    if item.kind == "armour" and any(game.catalogue.items[key].kind == "armour" for key in fighter.kit):
        return f"{fighter.name} is wearing armour already. Stash or sell it first."
    return None


def is_served(game: Game, gang: int) -> bool:
    """Return whether a gang can trade. Outlaws can only in Sludge Harbor."""
    return not hexes.is_outlaw(game, gang) or any(
        each.town == "Sludge Harbor" for each in hexes.visited(game, gang)
    )


def require_served(game: Game, gang: int) -> None:
    if not is_served(game, gang):
        raise Refusal("Only Sludge Harbor trades with Outlaws. Move a fighter there first.")


def require_open(game: Game, gang: int) -> None:
    trade_window.require_open(game, gang)
    require_served(game, gang)


def _require_shop(game: Game, holder: Holder) -> None:
    """Refuse unless trading is open and the gang is served. A new character's kit needs no trading post."""
    trade_window.require_open(game, gang_of(holder))
    if isinstance(holder, Gang) or not holder.unfinished:
        require_served(game, gang_of(holder))


def require_together(game: Game, giver: Holder, taker: Holder) -> None:
    """While trading is closed, kit changes hands only within a hex. A stash is at its gang's base."""
    here, there = _location(game, giver), _location(game, taker)
    if here != there:
        trade_window.require_open(game, gang_of(giver), f"Until then, kit can't go from {here} to {there}.")


def _location(game: Game, holder: Holder) -> str:
    if isinstance(holder, Fighter):
        return hexes.whereabouts(game, holder)
    map_state = hexes.map_state_of(game, holder.id)
    return map_state.base if map_state and map_state.on_map else ""


def buy_offer(game: Game, gang: Gang, offer: Offer) -> None:
    """Buy a rare item for the stash."""
    require_open(game, gang.id)
    item = game.catalogue.items[offer.item]
    if offer.of_gun:
        raise Refusal(f"{item.name} is made for one gun. Buy it for a fighter, with /character shop.")
    require_credits(gang, offer.price, item.name)
    _receive(game, gang, item)
    pay(game, gang, -offer.price)
    game.drop(offer)
    with game.privately(gang.id):
        game.emit(Traded(gang.id, item.key, offer.price))


def _privately(game: Game, holder: Holder, item: Item) -> AbstractContextManager[None]:
    """Keep a block within the gang, or from the gang too if the item would give a cover away."""
    if isinstance(holder, Fighter) and covers.conceals(holder, item.key, game.catalogue):
        return game.among(covers.readers(holder))
    return game.privately(gang_of(holder))


def require_credits(payer: Holder, price: int, what: str) -> None:
    if payer.credits < price:
        raise Refusal(f"{what} costs {price} credits, and {payer.name} has {payer.credits}.")


def buy(game: Game, fighter: Fighter, item: Item) -> None:
    require_free(game, fighter)
    _require_shop(game, fighter)
    on_sale = [ware for ware in wares(game, fighter) if ware.item == item]
    if not on_sale:
        raise Refusal(cannot_carry(game, fighter, item) or _why_unsold(game, fighter, item))
    ware, payer = min(on_sale, key=lambda ware: ware.price), purse(game, fighter)
    require_credits(payer, ware.price, item.name)
    if ware.gun:
        fighter = replace(fighter, made_for=fighter.made_for | {item.key: ware.gun.key})
    if fighter.unfinished:
        fighter = replace(fighter, bought=(*fighter.bought, item.key))
    _receive(game, fighter, item)
    pay(game, payer, -ware.price)
    if ware.offer:
        game.drop(ware.offer)
    with _privately(game, fighter, item):
        game.emit(Traded(fighter.id, item.key, ware.price))


def _why_unsold(game: Game, fighter: Fighter, item: Item) -> str:
    if item.gun_percent and not first_gun(fighter, game.catalogue):
        return f"{item.name} is made for one gun, and {fighter.name} carries none."
    if item.natural:
        return f"{item.name} is part of a body, and nobody sells it."
    if fighter.unfinished:
        return f"{item.name} isn't on {fighter.name}'s starting list."
    return f"{item.name} is rare, and no trader is offering it. Look for rarities first."


def resale(game: Game, holder: Holder, item: Item) -> int:
    if isinstance(holder, Gang):
        return item.cost // 2
    price = base_price(holder, item, game.catalogue)
    return price if item.key in holder.bought else price // 2


def sell(game: Game, holder: Holder, item: Item) -> None:
    """Kit sells for half its base price. A character who is being made gets her money back."""
    if isinstance(holder, Fighter) and item.key not in holder.bought:
        require_finished(holder)
    _require_shop(game, holder)
    _give_up(game, holder, item)
    pay(game, purse(game, holder), resale(game, holder, item))
    with _privately(game, holder, item):
        game.emit(Traded(holder.id, item.key, resale(game, holder, item), selling=True))


def pass_on(game: Game, giver: Holder, taker: Holder, item: Item | None, credits: int) -> None:
    """Move an item or credits within a gang."""
    if gang_of(giver) != gang_of(taker) or giver == taker:
        raise Refusal("Things can pass only between two fighters of one gang, or a fighter and its stash.")
    if not item and credits < 1:
        raise Refusal("Name an item, or a number of credits.")
    for holder in (giver, taker):
        if isinstance(holder, Fighter):
            require_finished(holder)
            require_free(game, holder)
            if credits and not holder.character:
                raise Refusal(f"{holder.name} keeps no purse: only players' characters and gangs do.")
    if item:
        require_together(game, giver, taker)
    transfer(game, giver, taker, item, credits)
    with game.privately(gang_of(giver)):
        game.emit(Passed(giver.id, taker.id, item.key if item else None, credits))


def transfer(game: Game, giver: Holder, taker: Holder, item: Item | None, credits: int) -> None:
    if not 0 <= credits <= giver.credits:
        raise Refusal(f"{giver.name} has {giver.credits} credits.")
    if item and isinstance(giver, Fighter) and item.key in giver.made_for and item.key in giver.kit:
        raise Refusal(f"{item.name} was made for {giver.name}'s gun. It can be sold, but not passed on.")
    if item:
        _give_up(game, giver, item)
        _receive(game, taker, item)
    pay(game, giver, -credits)
    pay(game, taker, credits)


def wield(game: Game, fighter: Fighter, item: Item) -> None:
    """Put a weapon first, so that it is fired by default and strikes first."""
    if item.key not in fighter.kit or item.kind not in WEAPONS:
        raise Refusal(f"{fighter.name} carries no such weapon.")
    game.put(replace(fighter, kit=(item.key, *without(fighter.kit, item.key))))
    with _privately(game, fighter, item):
        game.emit(Wielded(fighter.id, item.key))


def pay(game: Game, holder: Holder, credits: int) -> None:
    current: Holder = game.get(type(holder), holder.id)
    game.put(replace(current, credits=max(0, current.credits + credits)))


def room(holder: Holder) -> int:
    """Return how many more items a fighter or a stash can take."""
    return max(0, _capacity(holder) - len(belongings(holder)))


def _capacity(holder: Holder) -> int:
    return MOST_KIT if isinstance(holder, Fighter) else MOST_STASH


def require_room(holder: Holder, more: int = 1) -> None:
    if more > room(holder):
        raise Refusal(f"{holder.name} can hold up to {_capacity(holder)} items. Make room first.")


def _receive(game: Game, holder: Holder, item: Item) -> None:
    require_room(holder)
    if isinstance(holder, Gang):
        game.put(replace(holder, stash=(*holder.stash, item.key)))
    elif why := cannot_carry(game, holder, item):
        raise Refusal(why)
    else:
        game.put(replace(holder, kit=(*holder.kit, item.key)))


def _give_up(game: Game, holder: Holder, item: Item) -> None:
    if item.key not in belongings(holder):
        raise Refusal(f"{holder.name} doesn't have that: {item.name}.")
    if isinstance(holder, Gang):
        game.put(replace(holder, stash=without(holder.stash, item.key)))
        return
    require_free(game, holder)
    if not is_loose(holder, item):
        raise Refusal(f"{holder.name} can't part with that: {item.name}.")
    kit, bought = without(holder.kit, item.key), without(holder.bought, item.key)
    made_for = {key: gun for key, gun in holder.made_for.items() if key in kit}
    game.put(replace(holder, kit=kit, bought=bought, made_for=made_for))


def is_loose(fighter: Fighter, item: Item) -> bool:
    """Return whether an item can be taken from her: not claws, fitted bionics or the free knife."""
    if item.key in fighter.bought:
        return True
    return not (item.fitted or (item.key == "knife" and fighter.kit.count("knife") == 1))


def rare_item(game: Game) -> Item:
    row = chart(game.catalogue.rare_trade)[game.dice.d66("Rare trade")]
    return game.catalogue.items[game.pick(row.items, "Which")]


def find_offers(game: Game, gang: int, count: int, *, percent: int = 100) -> None:
    for _ in range(count):
        item = rare_item(game)
        price = item.gun_percent or item.cost + amount(game.dice, item.rare, "Price")
        price, of_gun = price * percent // 100, bool(item.gun_percent)
        game.put(Offer(game.new_secret_id(), gang, item.key, price, of_gun))
        game.emit(Offered(gang, item.key, price, of_gun))


def clear_offers(game: Game, gang: int) -> None:
    game.drop(*game.under(Offer, gang))
