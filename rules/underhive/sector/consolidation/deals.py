"""Business between gangs: gifts, and the ransom, exchange and sale of captives."""

from dataclasses import replace

from rules import choices
from rules.errors import Refusal
from rules.play import DAY, Event
from rules.references import Id
from rules.underhive import gangs, territory, trading
from rules.underhive.catalogue import Game, Item
from rules.underhive.records import Fighter, ForTheBoss, Gang, without
from rules.underhive.sector import trade_window
from rules.underhive.sector.hexes import Hex
from rules.underhive.sector.records import current_turn

MARKET_CUT_PERCENT = 20


class Gifted(Event, tag="Gifted"):
    giver: int
    taker: int
    item: str | None
    credits: int


class DealStruck(Event, tag="DealStruck"):
    """Two gangs agreed terms for a captive, and `payer` gave `credits` to the other."""

    payer: int
    payee: int
    credits: int


class DealRefused(Event, tag="DealRefused"):
    pass


class CaptiveSold(Event, tag="CaptiveSold"):
    """A captive was sold. At a Slave Market, `cut` of the price went to its owner."""

    fighter: int
    captor: int
    price: int
    landlord: int | None = None
    cut: int = 0


DealEvent = Gifted | DealStruck | DealRefused | CaptiveSold


def gift(game: Game, giver: Gang, taker: Gang, item: Item | None, credits: int) -> None:
    if giver == taker:
        raise Refusal("Name another gang. Within a gang, use /gang give.")
    if not item and credits < 1:
        raise Refusal("Name an item from the stash, or a number of credits.")
    if item:
        for gang in (giver, taker):
            trade_window.require_open(game, gang.id, "Until then, only credits can be given.")
    trading.transfer(game, giver, taker, item, credits)
    game.emit(Gifted(giver.id, taker.id, item.key if item else None, credits))


def propose(game: Game, gang: Gang, captive: Fighter, credits: int, swap: Fighter | None = None) -> None:
    """Offer the other gang terms on which `captive` goes home: for credits, `swap` or both from her gang."""
    if captive.captor is None or gang.id not in (captive.gang, captive.captor):
        raise Refusal(
            f"{captive.name} is not a captive of {gang.name}, nor one of its own held by another gang."
        )
    if swap and (swap.gang, swap.captor) != (captive.captor, captive.gang):
        raise Refusal(f"{swap.name} is not held by the gang of {captive.name}, so they can't be exchanged.")
    if gang.id == captive.gang:
        trading.require_credits(gang, credits, "That ransom")
    choices.withdraw_all(game, captive, CaptiveDeal)
    other = game.get(Gang, captive.captor if gang.id == captive.gang else captive.gang)
    terms = CaptiveDeal(other.id, gang.id, captive.id, captive.captor, credits, swap.id if swap else None)
    options = [choices.Option("yes", "Accept"), choices.Option("no", "Refuse")]
    choices.ask(game, captive, terms, options, owner=other.boss, default="no", wait=3 * DAY)


class CaptiveDeal(ForTheBoss, tag="Bargain"):
    proposer: Id
    captive: Id
    captor: Id
    credits: int
    swap: Id | None

    def settle(self, play: Game, answer: str) -> None:
        if answer == "no":
            play.emit(DealRefused())
            return
        captive, swap = play.get(Fighter, self.captive), play.find(Fighter, self.swap)
        payer = play.get(Gang, captive.gang)
        if captive.captor != self.captor or (swap and swap.captor != payer.id):
            raise Refusal("A captive in that deal is no longer held. Refuse it, and name new terms.")
        if payer.credits < self.credits:
            raise Refusal(f"{payer.name} can't pay {self.credits} credits just now.")
        trading.transfer(play, payer, play.get(Gang, self.captor), None, self.credits)
        play.emit(DealStruck(payer.id, self.captor, self.credits))
        for each in filter(None, (captive, swap)):
            gangs.release(play, each)


def slave_market(game: Game, captive: Fighter) -> Hex | None:
    """Return an open market that will take her: one with an owner, who is not her own gang."""
    owned = (each for each in game.all(Hex) if each.landmark and each.owner not in (None, captive.gang))
    return next((each for each in owned if territory.land_at(game, each).slave_market), None)


def sell(game: Game, captor: Gang, captive: Fighter, *, at_market: bool, ruled: bool = False) -> None:
    """Sell a captive for good, once her gang has had a turn to get her back. The captor keeps her kit."""
    turn = current_turn(game)
    if captive.captor != captor.id:
        raise Refusal(f"{captor.name} is not holding {captive.name}.")
    trading.require_open(game, captor.id)
    if turn and captive.out_in_turn is not None:
        last_action = turn.number if turn.phase == "consolidation" else turn.number - 1
        if last_action <= captive.out_in_turn:
            raise Refusal(
                f"{captive.name} was taken in turn {captive.out_in_turn}. Her gang has until the "
                f"Consolidation of turn {captive.out_in_turn + 1} to ransom or rescue her."
            )
    if not turn and captive.character and not ruled:
        raise Refusal("In story play, only the GM can have a player's own character sold.")
    market = slave_market(game, captive) if at_market else None
    if at_market and not market:
        raise Refusal(f"No Slave Market will take {captive.name}. Sell to the Guilders instead.")
    price = captive.xp // 2 if market else 5 * game.dice.die("Price", why="x5")
    landlord = market.owner if market and market.owner != captor.id else None
    cut = price * MARKET_CUT_PERCENT // 100 if landlord else 0
    kit = without(captive.kit, *captive.made_for)
    loot = [key for key in kit if trading.is_loose(captive, game.catalogue.items[key])]
    trading.require_room(captor, len(loot))
    game.put(replace(captor, credits=captor.credits + price - cut, stash=(*captor.stash, *loot)))
    if landlord:
        trading.pay(game, game.get(Gang, landlord), cut)
    gangs.leave_roster(game, replace(captive, kit=without(captive.kit, *loot)), "dismissed")
    game.emit(CaptiveSold(captive.id, captor.id, price, landlord, cut))
