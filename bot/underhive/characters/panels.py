"""The private panels that finish a character, and the shop."""

from collections.abc import Iterator, Sequence

from bot.requests import Ref
from bot.store.visit import Visit, stamp
from bot.ui.messages import SELECT_LIMIT, Blank, Button, Form, Message, Page, Pick, Select, Style, leaf, lines
from bot.ui.telling import reply
from bot.ui.text import count, escape, small
from bot.underhive import lookup, words
from bot.underhive.characters import actions
from rules.errors import Refusal
from rules.underhive import advancement, creation, gangs, trading
from rules.underhive.catalogue import WEAPONS, Catalogue
from rules.underhive.profiles import profile
from rules.underhive.records import Fighter
from rules.underhive.sector import trade_window


def advance_button(visit: Visit, fighter: Fighter, label: str = "Advance") -> list[Button]:
    if not advancement.can_advance(visit, fighter):
        return []
    return [Button(label, actions.TakeAdvance(fighter.id, len(fighter.advances)), Style.GO)]


def next_steps(visit: Visit, fighter: Fighter) -> list[Button]:
    setup = [Button("Set up", ShowSetup(fighter.id), Style.MAIN)] * fighter.unfinished
    return [*setup, Button("Shop", ShowShop(fighter.id)), *advance_button(visit, fighter)]


def _wares(wares: Sequence[trading.Ware]) -> list[Pick]:
    return [
        Pick(
            each.item.key,
            f"{words.for_gun(each.item, each.gun)} · {each.price}" + " · rare" * bool(each.offer),
            words.item_figures(each.item),
        )
        for each in wares
    ]


def setup(visit: Visit, fighter: Fighter) -> Message:
    catalogue: Catalogue = visit.catalogue
    seen, now = stamp(fighter), profile(fighter, catalogue)
    affordable = [each for each in trading.wares(visit, fighter) if each.price <= fighter.credits]
    weapons = [each for each in affordable if each.item.kind in WEAPONS][:SELECT_LIMIT]
    text = lines(
        f"### {escape(fighter.name)}, {words.called(catalogue.roles, fighter.role)}",
        words.profile_table(now.stats),
        f"**Kit** {words.tally(catalogue.items, fighter.kit)}",
        f"**Skills** {words.tally(catalogue.skills, now.skills)}" if now.skills else None,
        f"**Credits** {fighter.credits} · **XP** {fighter.xp}",
        small("Ready to play now. These options close at Finish, or with a first battle."),
    )
    return Message(
        text,
        [
            Select("Buy a weapon", actions.BuyItem(fighter.id, seen, page=None), _wares(weapons)),
            *_class_options(visit, fighter, seen),
            *[Button("Gear and returns", ShowShop(fighter.id))] * bool(fighter.credits or fighter.bought),
            *[Button("Credits for XP", AskXp(fighter.id))] * bool(fighter.credits),
            *advance_button(visit, fighter),
            Button("Finish", actions.FinishCharacter(fighter.id), Style.MAIN),
        ],
    )


def _class_options(visit: Visit, fighter: Fighter, seen: int) -> Iterator[Select]:
    catalogue: Catalogue = visit.catalogue
    role = catalogue.roles[fighter.origin]

    def select(prompt: str, kind: str, picks: list[Pick]) -> Select:
        return Select(prompt, actions.TakeOption(fighter.id, seen, kind), picks[:SELECT_LIMIT])

    allies = ((catalogue.roles[each.role], each.price) for each in creation.allies_on_offer(visit, fighter))
    yield select(
        "Take an ally",
        "ally",
        [Pick(ally.key, f"{ally.name} · {price}", ally.text) for ally, price in allies],
    )
    pistols = (catalogue.items[key] for key in role.pistols)
    yield select(
        "Choose a pistol", "pistol", [Pick(each.key, each.name, words.item_figures(each)) for each in pistols]
    )
    yield select(
        "Choose a package", "package", [Pick(at, each.name) for at, each in enumerate(role.packages)]
    )
    yield from _power_options(catalogue, fighter, seen)


def _power_options(catalogue: Catalogue, fighter: Fighter, seen: int) -> Iterator[Select]:
    for group, prompt in (("psychic", "Choose a power"), ("minor", "Choose a minor power")):
        powers = creation.starting_powers(fighter, catalogue, group)
        picks = [Pick(each.key, each.name, each.text) for each in powers]
        yield Select(prompt, actions.TakeOption(fighter.id, seen, group), picks[:SELECT_LIMIT])


def shop(visit: Visit, fighter: Fighter, page: int) -> Message:
    if not fighter.unfinished:
        trade_window.require_open(visit, fighter.gang)
    items, purse, seen = visit.catalogue.items, trading.purse(visit, fighter), stamp(fighter)
    cheapest = {
        each.item.key: each for each in sorted(trading.wares(visit, fighter), key=lambda each: -each.price)
    }
    wares = sorted(cheapest.values(), key=lambda each: (not each.offer, _shelf(each, fighter), each.price))
    shelf = leaf(wares, page, lambda to: ShowShop(fighter.id, to))
    loose = (items[key] for key in dict.fromkeys(fighter.bought if fighter.unfinished else fighter.kit))
    sales = [
        Pick(item.key, f"{item.name} · {trading.resale(visit, fighter, item)}")
        for item in loose
        if trading.is_loose(fighter, item)
    ]
    powers = [it for it in _power_options(visit.catalogue, fighter, seen) if it.picks and fighter.untried]
    text = lines(
        f"### Shopping for {escape(fighter.name)}",
        f"**Kit** {words.tally(items, fighter.kit)}",
        f"**Skills** {words.tally(visit.catalogue.skills, fighter.skills)}" if powers else None,
        f"{escape(purse.name)} has **{count(purse.credits, 'credit')}**.",
        shelf.footer,
    )
    return Message(
        text,
        [
            Select("Buy", actions.BuyItem(fighter.id, seen, page), _wares(shelf.items)),
            Select(
                "Return" if fighter.unfinished else "Sell",
                actions.SellItem(fighter.id, seen, page),
                sales[:SELECT_LIMIT],
            ),
            *powers,
            *shelf.buttons,
            *[Button("Set up", ShowSetup(fighter.id), Style.MAIN)] * fighter.unfinished,
        ],
    )


def _shelf(ware: trading.Ware, fighter: Fighter) -> tuple[bool, str]:
    """Weapons come first, except for a new character, who has them on her own panel."""
    return (ware.item.kind in WEAPONS) == fighter.unfinished, ware.item.kind


class ShowSetup(Page):
    fighter: Ref | None = None

    def show(self, visit: Visit) -> Message:
        unfinished = (each.id for each in lookup.my_fighters(visit) if each.unfinished)
        fighter = lookup.own_fighter(visit, self.fighter or next(unfinished, None))
        if not fighter.unfinished:
            raise Refusal(f"{fighter.name} is finished. Buy and sell with /character shop.")
        return setup(visit, fighter)


class ShowShop(Page):
    fighter: Ref | None = None
    page: int = 0

    def show(self, visit: Visit) -> Message:
        return shop(visit, lookup.own_fighter(visit, self.fighter), self.page)


class AskXp(Page):
    fighter: int

    def show(self, visit: Visit) -> Form:
        fighter = lookup.own_fighter(visit, self.fighter)
        blank = Blank("credits", f"Credits to spend, of {fighter.credits}", required=True, longest=6)
        return Form("One credit buys one XP", actions.BuyXp(fighter.id, stamp(fighter)), [blank])


@reply.register
def _(action: actions.CreateCharacter, visit: Visit) -> Message:
    joined = (told.event for told in visit.told if isinstance(told.event, gangs.Joined))
    return setup(visit, visit.get(Fighter, next(joined).fighter))


@reply.register
def _(action: actions.TakeOption | actions.BuyXp, visit: Visit) -> Message:
    fighter = lookup.fighter(visit, action.fighter or 0)
    return setup(visit, fighter) if fighter.unfinished else shop(visit, fighter, 0)


@reply.register
def _(action: actions.Shopping, visit: Visit) -> Message:
    fighter = visit.get(Fighter, visit.last(trading.Traded).holder)
    return setup(visit, fighter) if action.page is None else shop(visit, fighter, action.page)
