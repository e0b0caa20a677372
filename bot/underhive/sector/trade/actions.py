"""Spending a gang's credits, and dealing with other gangs."""

from bot.requests import Action, Ref
from bot.store.visit import Visit, require_fresh
from bot.underhive import lookup
from rules.errors import Refusal
from rules.underhive import territory, trading
from rules.underhive.records import Fighter, Gang, Offer
from rules.underhive.sector.consolidation import deals, markets
from rules.underhive.sector.land import exile

GONE = "That is no longer on offer. Open /trade again."


class TradeAction(Action):
    """Something done from the trade panel, which is then drawn again."""

    gang: int


class BuyOffer(TradeAction):
    picked: tuple[int, ...] = ()

    def run(self, visit: Visit) -> None:
        gang = lookup.led_gang(visit, self.gang)
        offer = next((each for each in visit.under(Offer, gang.id) if each.id in self.picked), None)
        if offer is None:
            raise Refusal(GONE)
        trading.buy_offer(visit, gang, offer)


def treatments(visit: Visit, gang: int) -> dict[str, tuple[Fighter, str, bool]]:
    """Give each fighter, injury and whether to fit a bionic, by a key that changes once she is treated."""
    return {
        f"{fighter.id} {kind} {bionic:d} {len(fighter.injuries)} {len(fighter.kit)}": (fighter, kind, bionic)
        for fighter in visit.under(Fighter, gang)
        if fighter.status == "active"
        for kind in markets.operable(visit, fighter)
        for bionic in (False, True)
        if not bionic or markets.bionic_for(visit, kind)
    }


class SeeSurgeon(TradeAction):
    picked: tuple[str, ...] = ()

    def run(self, visit: Visit) -> None:
        found = treatments(visit, lookup.own_gang(visit, self.gang).id).get("".join(self.picked))
        if found is None:
            raise Refusal(GONE)
        fighter, kind, bionic = found
        if isinstance(trading.purse(visit, fighter), Gang):
            lookup.led_gang(visit, self.gang)
        else:
            lookup.own_fighter(visit, fighter.id)
        markets.operate(visit, fighter, kind, bionic=bionic)


class ManageLand(TradeAction):
    """The pick is a territory's id, and then a number of dice or a kind of territory."""

    picked: tuple[str, ...] = ()

    def run(self, visit: Visit) -> None:
        gang, (id, _, choice) = lookup.led_gang(visit, self.gang), "".join(self.picked).partition(" ")
        site = next((each for each in territory.sites(visit, gang.id) if str(each.id) == id), None)
        if site is None:
            raise Refusal("The gang no longer holds that territory.")
        with visit.privately(gang.id):
            if choice.isdecimal():
                territory.risk_dice(visit, site, int(choice))
            else:
                territory.follow_guides(visit, site, choice)


class SellCaptive(TradeAction):
    captive: int
    at_market: bool = False

    def run(self, visit: Visit) -> None:
        gang, captive = lookup.led_gang(visit, self.gang), visit.get(Fighter, self.captive)
        deals.sell(visit, gang, captive, at_market=self.at_market, ruled=visit.is_gm)


class BuyPardon(TradeAction):
    seen: int

    def run(self, visit: Visit) -> None:
        gang = lookup.led_gang(visit, self.gang)
        require_fresh(self.seen, gang)
        exile.pardon(visit, gang)


class Gift(Action):
    to: Ref
    credits: int
    item: str | None
    gang: Ref | None

    def run(self, visit: Visit) -> None:
        gang = lookup.led_gang(visit, self.gang)
        stash = (visit.catalogue.items[key] for key in dict.fromkeys(gang.stash))
        item = lookup.entry(self.item, stash, "item in the stash") if self.item else None
        deals.gift(visit, gang, lookup.gang(visit, self.to), item, self.credits)


class NameTerms(Action):
    captive: Ref
    credits: int
    swap: Ref | None
    gang: Ref | None

    def run(self, visit: Visit) -> None:
        captives = [each for each in visit.all(Fighter) if each.captor]
        captive = lookup.fighter(visit, self.captive, captives)
        swap = lookup.fighter(visit, self.swap, captives) if self.swap else None
        deals.propose(visit, lookup.led_gang(visit, self.gang), captive, self.credits, swap)
