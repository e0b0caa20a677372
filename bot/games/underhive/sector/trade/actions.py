"""Spending a gang's credits, and dealing with other gangs."""

from bot.core.requests import Action, Ref
from bot.games.underhive import lookup
from bot.games.underhive.context import Context
from bot.store.context import checksum_of
from rules.errors import Refusal, StaleButton, require_fresh
from rules.underhive import territory, trading
from rules.underhive.records import Fighter, Offer
from rules.underhive.sector.consolidation import deals, markets
from rules.underhive.sector.land import exile

GONE = "for something that is no longer on offer", "Open /trade again."


class TradeAction(Action, tag="TradeAction"):
    """Something done from the trade panel, which is then drawn again."""

    gang: int


class BuyOffer(TradeAction, tag="BuyOffer"):
    picked: tuple[int, ...] = ()

    def run(self, ctx: Context) -> None:
        gang = lookup.led_gang(ctx, self.gang)
        offer = next((each for each in ctx.under(Offer, gang.id) if each.id in self.picked), None)
        if offer is None:
            raise StaleButton(*GONE)
        trading.buy_offer(ctx, gang, offer)


def treatments(ctx: Context, gang: int) -> dict[str, tuple[Fighter, str, bool]]:
    """Return each fighter, injury and whether to fit a bionic, by a key that changes once she is treated."""
    return {
        f"{fighter.id} {kind} {bionic:d} {len(fighter.injuries)} {len(fighter.kit)}": (fighter, kind, bionic)
        for fighter in ctx.under(Fighter, gang)
        if fighter.status == "active"
        for kind in markets.operable(ctx, fighter)
        for bionic in (False, True)
        if not bionic or markets.bionic_for(ctx, kind)
    }


class SeeSurgeon(TradeAction, tag="SeeSurgeon"):
    picked: tuple[str, ...] = ()

    def run(self, ctx: Context) -> None:
        found = treatments(ctx, lookup.own_gang(ctx, self.gang).id).get("".join(self.picked))
        if found is None:
            raise StaleButton(*GONE)
        fighter, kind, bionic = found
        lookup.require_purse(ctx, fighter)
        markets.operate(ctx, fighter, kind, bionic=bionic)


class ManageLand(TradeAction, tag="ManageLand"):
    """Choose how a territory is worked. The pick is its id, then a number of dice or a kind of territory."""

    picked: tuple[str, ...] = ()

    def run(self, ctx: Context) -> None:
        gang, (id, _, choice) = lookup.led_gang(ctx, self.gang), "".join(self.picked).partition(" ")
        site = next((each for each in territory.sites(ctx, gang.id) if str(each.id) == id), None)
        if site is None:
            raise Refusal("The gang no longer holds that territory.")
        with ctx.privately(gang.id):
            if choice.isdecimal():
                territory.risk_dice(ctx, site, int(choice))
            else:
                territory.follow_guides(ctx, site, choice)


class SellCaptive(TradeAction, tag="SellCaptive"):
    captive: int
    at_market: bool = False

    def run(self, ctx: Context) -> None:
        gang, captive = lookup.led_gang(ctx, self.gang), ctx.get(Fighter, self.captive)
        deals.sell(ctx, gang, captive, at_market=self.at_market, ruled=ctx.is_gm)


class BuyPardon(TradeAction, tag="BuyPardon"):
    seen: int

    def run(self, ctx: Context) -> None:
        gang = lookup.led_gang(ctx, self.gang)
        require_fresh(self.seen, checksum_of(gang), remedy="Open the panel again.")
        exile.pardon(ctx, gang)


class Gift(Action, tag="Gift"):
    to: Ref
    credits: int
    item: str | None
    gang: Ref | None

    def run(self, ctx: Context) -> None:
        gang = lookup.led_gang(ctx, self.gang)
        item = lookup.belonging(ctx, gang, self.item, "item in the stash") if self.item else None
        deals.gift(ctx, gang, lookup.gang(ctx, self.to), item, self.credits)


class NameTerms(Action, tag="NameTerms"):
    captive: Ref
    credits: int
    swap: Ref | None
    gang: Ref | None

    def run(self, ctx: Context) -> None:
        captives = [each for each in ctx.all(Fighter) if each.captor]
        captive = lookup.fighter(ctx, self.captive, captives)
        swap = lookup.fighter(ctx, self.swap, captives) if self.swap else None
        deals.propose(ctx, lookup.led_gang(ctx, self.gang), captive, self.credits, swap)
