"""The trade panel: everything that a gang can spend on or sell between battles."""

from collections.abc import Iterator

from bot.core.dispatch import case_of
from bot.games.underhive import knowledge, lookup, words
from bot.games.underhive.context import Context
from bot.games.underhive.gangs.actions import PostBail
from bot.games.underhive.sector.gang_pages import GangPage, back_to_orders
from bot.games.underhive.sector.trade import actions
from bot.store.context import checksum_of
from bot.ui.messages import SELECT_LIMIT, Button, Message, Page, Select, SelectOption, Style, lines, paginate
from bot.ui.rendering import render_reply
from bot.ui.text import count, escape, small
from rules.errors import Refusal
from rules.underhive import gangs, territory, trading
from rules.underhive.amounts import parse
from rules.underhive.records import Fighter, Gang, Offer, roster
from rules.underhive.sector import hexes, trade_window
from rules.underhive.sector.consolidation import deals, markets
from rules.underhive.sector.land import exile


def trade_panel(ctx: Context, gang: Gang, page: int = 0) -> Message:
    served = trading.is_served(ctx, gang.id)
    trading_now = served and trade_window.is_open(ctx, gang.id)
    offers, captives = ctx.under(Offer, gang.id), gangs.captives_of(ctx, gang.id)
    lists = {
        "Buy for the stash": (actions.BuyOffer(gang.id), _offers(ctx, offers) if trading_now else []),
        "See the surgeon": (actions.SeeSurgeon(gang.id), _treatments(ctx, gang) if trading_now else []),
        "Sell a captive": (
            ConfirmSale(gang.id),
            [SelectOption(each.id, each.name) for each in captives] if trading_now else [],
        ),
        "Manage territory": (actions.ManageLand(gang.id), _land_choices(ctx, gang)),
    }
    longest = max(len(picks) for _, picks in lists.values())
    shown = paginate(range(longest), page, lambda to: ShowTrade(gang.id, to))
    start = next(iter(shown.items), 0)
    selects = [
        Select(prompt, request, picks[start : start + SELECT_LIMIT])
        for prompt, (request, picks) in lists.items()
    ]
    lost = [f"{each.name} (held by {ctx.named(each.captor)})" for each in roster(ctx, gang.id) if each.captor]
    text = lines(
        f"### {escape(gang.name)} at the trading post",
        f"**Credits** {gang.credits:,}",
        "**Rare offers**"
        if offers
        else "No rare offers. They come at the end of each turn, or with /downtime in story play.",
        (f"{words.called(ctx.catalogue.items, each.item)}: {_asked(each)}" for each in offers),
        "Only Sludge Harbor trades with Outlaws. Move a fighter there." if not served else "",
        f"**Captives** {escape(', '.join(each.name for each in captives))}" if captives else "",
        f"**Taken** {escape(', '.join(lost))}" if lost else "",
        trade_window.CLOSED if served and not trading_now else "",
        small("Common kit: /character shop. Recruits: /gang hire. Gifts, ransoms and exchanges: /deal."),
        shown.footer,
    )
    return Message(text, [*selects, *_buttons(ctx, gang), *back_to_orders(ctx, gang), *shown.buttons])


def _asked(offer: Offer) -> str:
    if offer.of_gun:
        return f"{words.asking_price(offer.price, of_gun=True)}, in /character shop"
    return count(offer.price, "credit")


def _offers(ctx: Context, offers: list[Offer]) -> list[SelectOption]:
    items = ctx.catalogue.items
    return [
        SelectOption(each.id, f"{items[each.item].name}, {each.price}", words.item_figures(items[each.item]))
        for each in offers
        if not each.of_gun
    ]


def _treatments(ctx: Context, gang: Gang) -> list[SelectOption]:
    picks = []
    for key, (fighter, kind, bionic) in actions.treatments(ctx, gang.id).items():
        part = markets.bionic_for(ctx, kind) if bionic else None
        cure = f"{part.name if part else 'Surgery'}, {count(markets.fee(ctx, gang.id, part), 'credit')}"
        picks.append(SelectOption(key, f"{fighter.name}: {ctx.catalogue.injuries[kind].name}", cure))
    return picks


def _land_choices(ctx: Context, gang: Gang) -> list[SelectOption]:
    picks = []
    for site in territory.sites(ctx, gang.id):
        land = territory.land_at(ctx, site)
        name, now = f"{land.name} {territory.spot_of(site)}".strip(), site.dice or parse(land.income).dice
        picks += [
            SelectOption(f"{site.id} {dice}", f"{name}: {dice} dice", land.text)
            for dice in territory.dice_range(land)
            if dice != now
        ]
        if land.pick_any:
            picks += [
                SelectOption(f"{site.id} {each.key}", f"{name}: {each.name}", f"{each.income}. {each.text}")
                for each in territory.pickable(ctx)
            ]
    return picks


def _buttons(ctx: Context, gang: Gang) -> Iterator[Button]:
    if hexes.is_outlaw(ctx, gang.id):
        pardon = actions.BuyPardon(gang.id, checksum_of(gang))
        yield Button(f"Buy a pardon, {exile.pardon_price(ctx, gang)}", pardon)
    if bail := sum(each.bail for each in roster(ctx, gang.id)):
        yield Button(f"Pay bail, {bail}", PostBail(gang.id))


class ShowTrade(GangPage, tag="ShowTrade"):
    def about(self, ctx: Context, gang: Gang) -> Message:
        return trade_panel(ctx, gang, self.page)


class ConfirmSale(Page, tag="ConfirmSale"):
    gang: int
    picked: tuple[int, ...] = ()

    def show(self, ctx: Context) -> Message:
        gang, captive = lookup.own_gang(ctx, self.gang), ctx.get(Fighter, next(iter(self.picked), None))
        if captive.captor != gang.id:
            raise Refusal(f"{gang.name} is not holding {captive.name}.")
        guilders = Button("To the Guilders, D6x5", actions.SellCaptive(gang.id, captive.id), Style.DANGER)
        market = Button(
            f"At the Slave Market, {knowledge.as_known(ctx, captive).xp // 2}",
            actions.SellCaptive(gang.id, captive.id, at_market=True),
            Style.DANGER,
        )
        text = f"Sell **{escape(captive.name)}**? There is no coming back, and the gang keeps the kit."
        buyers = [guilders, market] if deals.slave_market(ctx, captive) else [guilders]
        return Message(text, [*buyers, Button("Back", ShowTrade(gang.id))])


@case_of(render_reply)
def reply_to_trade_action(action: actions.TradeAction, ctx: Context) -> Message:
    return trade_panel(ctx, ctx.get(Gang, action.gang))
