"""The trade panel: everything that a gang can spend on or sell between battles."""

from bot.store.visit import Visit, stamp
from bot.ui.messages import SELECT_LIMIT, Button, Message, Page, Pick, Select, Style, leaf, lines
from bot.ui.telling import reply
from bot.ui.text import count, escape, small
from bot.underhive import lookup, words
from bot.underhive.gangs.actions import PostBail
from bot.underhive.sector.trade import actions
from bot.underhive.sector.whose import GangPage
from rules.errors import Refusal
from rules.underhive import gangs, territory, trading
from rules.underhive.amounts import parse
from rules.underhive.records import Fighter, Gang, Offer, roster
from rules.underhive.sector import hexes, trade_window
from rules.underhive.sector.consolidation import deals, markets
from rules.underhive.sector.land import exile


def trade_panel(visit: Visit, gang: Gang, page: int = 0) -> Message:
    served = trading.is_served(visit, gang.id)
    trading_now = served and trade_window.is_open(visit, gang.id)
    offers, captives = visit.under(Offer, gang.id), gangs.captives_of(visit, gang.id)
    lists = {
        "Buy for the stash": (actions.BuyOffer(gang.id), _offers(visit, offers) * trading_now),
        "See the surgeon": (actions.SeeSurgeon(gang.id), _treatments(visit, gang) * trading_now),
        "Sell a captive": (
            ConfirmSale(gang.id),
            [Pick(each.id, each.name) for each in captives] * trading_now,
        ),
        "Manage territory": (actions.ManageLand(gang.id), _land_choices(visit, gang)),
    }
    shown = leaf(
        range(max(len(picks) for _, picks in lists.values())), page, lambda to: ShowTrade(gang.id, to)
    )
    start = next(iter(shown.items), 0)
    selects = [
        Select(prompt, request, picks[start : start + SELECT_LIMIT])
        for prompt, (request, picks) in lists.items()
    ]
    lost = [
        f"{each.name} (held by {visit.named(each.captor)})" for each in roster(visit, gang.id) if each.captor
    ]
    text = lines(
        f"### {escape(gang.name)} at the trading post",
        f"**Credits** {gang.credits:,}",
        [f"{words.called(visit.catalogue.items, each.item)}: {_asked(each)}" for each in offers]
        or "No rare offers. They come with each Consolidation, or with /downtime in story play.",
        "Only Sludge Harbor trades with Outlaws. Move a fighter there." * (not served),
        f"**Captives** {escape(', '.join(each.name for each in captives))}" * bool(captives),
        f"**Taken** {escape(', '.join(lost))}" * bool(lost),
        trade_window.CLOSED if served and not trading_now else "",
        small("Common kit: /character shop. Recruits: /gang hire. Gifts, ransoms and exchanges: /deal."),
        shown.footer,
    )
    return Message(text, [*selects, *_buttons(visit, gang), *shown.buttons])


def _asked(offer: Offer) -> str:
    if offer.of_gun:
        return f"{words.asking_price(offer.price, of_gun=True)}, in /character shop"
    return str(offer.price)


def _offers(visit: Visit, offers: list[Offer]) -> list[Pick]:
    items = visit.catalogue.items
    return [
        Pick(each.id, f"{items[each.item].name}, {each.price}", words.item_figures(items[each.item]))
        for each in offers
        if not each.of_gun
    ]


def _treatments(visit: Visit, gang: Gang) -> list[Pick]:
    picks = []
    for key, (fighter, kind, bionic) in actions.treatments(visit, gang.id).items():
        part = markets.bionic_for(visit, kind) if bionic else None
        cure = f"{part.name if part else 'Surgery'}, {count(markets.fee(visit, gang.id, part), 'credit')}"
        picks.append(Pick(key, f"{fighter.name}: {visit.catalogue.injuries[kind].name}", cure))
    return picks


def _land_choices(visit: Visit, gang: Gang) -> list[Pick]:
    picks = []
    for site in territory.sites(visit, gang.id):
        land = territory.land_at(visit, site)
        name, now = f"{land.name} {territory.spot_of(site)}".strip(), site.dice or parse(land.income).dice
        picks += [
            Pick(f"{site.id} {dice}", f"{name}: {dice} dice", land.text)
            for dice in territory.dice_range(land)
            if dice != now
        ]
        if land.pick_any:
            picks += [
                Pick(f"{site.id} {each.key}", f"{name}: {each.name}", f"{each.income}. {each.text}")
                for each in territory.pickable(visit)
            ]
    return picks


def _buttons(visit: Visit, gang: Gang) -> list[Button]:
    bail = sum(each.bail for each in roster(visit, gang.id))
    pardon = Button(
        f"Buy a pardon, {exile.pardon_price(visit, gang)}", actions.BuyPardon(gang.id, stamp(gang))
    )
    release = Button(f"Pay bail, {bail}", PostBail(gang.id))
    return [pardon] * hexes.is_outlaw(visit, gang.id) + [release] * bool(bail)


class ShowTrade(GangPage):
    def about(self, visit: Visit, gang: Gang) -> Message:
        return trade_panel(visit, gang, self.page)


class ConfirmSale(Page):
    gang: int
    picked: tuple[int, ...] = ()

    def show(self, visit: Visit) -> Message:
        gang, captive = lookup.own_gang(visit, self.gang), visit.get(Fighter, next(iter(self.picked), None))
        if captive.captor != gang.id:
            raise Refusal(f"{gang.name} is not holding {captive.name}.")
        guilders = Button("To the Guilders, D6x5", actions.SellCaptive(gang.id, captive.id), Style.DANGER)
        market = Button(
            f"At the Slave Market, {captive.xp // 2}",
            actions.SellCaptive(gang.id, captive.id, at_market=True),
            Style.DANGER,
        )
        return Message(
            f"Sell **{escape(captive.name)}**? There is no coming back, and the gang keeps the kit.",
            [
                guilders,
                *[market] * bool(deals.slave_market(visit, captive)),
                Button("Back", ShowTrade(gang.id)),
            ],
        )


@reply.register
def _(action: actions.TradeAction, visit: Visit) -> Message:
    return trade_panel(visit, visit.get(Gang, action.gang))
