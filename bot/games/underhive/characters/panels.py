"""The private panels that finish a character, and the shop."""

from collections.abc import Iterator, Sequence

from bot.core.dispatch import case_of
from bot.core.requests import Ref
from bot.games.underhive import knowledge, lookup, words
from bot.games.underhive.characters import actions
from bot.games.underhive.characters.renaming import AskForName
from bot.games.underhive.context import Context
from bot.store.context import checksum_of
from bot.ui.messages import (
    SELECT_LIMIT,
    Button,
    Form,
    Message,
    Page,
    Select,
    SelectOption,
    Style,
    TextField,
    lines,
    paginate,
)
from bot.ui.rendering import render_reply
from bot.ui.text import count, escape, small
from rules.errors import Refusal
from rules.underhive import advancement, creation, gangs, trading
from rules.underhive.catalogue import WEAPONS, Catalogue
from rules.underhive.profiles import profile
from rules.underhive.records import Fighter
from rules.underhive.sector import trade_window


def advance_button(ctx: Context, fighter: Fighter, label: str = "Advance") -> list[Button]:
    if not advancement.can_advance(ctx, fighter):
        return []
    return [Button(label, actions.TakeAdvance(fighter.id, len(fighter.advances)), Style.GO)]


def _setup_button(fighter: Fighter) -> list[Button]:
    return [Button("Set up", ShowSetup(fighter.id), Style.MAIN)] if fighter.unfinished else []


def next_steps(ctx: Context, fighter: Fighter) -> list[Button]:
    shop, rename = Button("Shop", ShowShop(fighter.id)), Button("Rename", AskForName(fighter.id))
    return [*_setup_button(fighter), shop, *advance_button(ctx, fighter), rename]


def _wares(wares: Sequence[trading.Ware]) -> list[SelectOption]:
    return [
        SelectOption(
            each.item.key,
            f"{words.for_gun(each.item, each.gun)} · {each.price}" + (" · rare" if each.offer else ""),
            words.item_figures(each.item),
        )
        for each in wares
    ]


def setup(ctx: Context, fighter: Fighter) -> Message:
    fighter = knowledge.as_known(ctx, fighter)
    catalogue = ctx.catalogue
    seen, now = checksum_of(fighter), profile(fighter, catalogue)
    affordable = [each for each in trading.wares(ctx, fighter) if each.price <= fighter.credits]
    weapons = [each for each in affordable if each.item.kind in WEAPONS][:SELECT_LIMIT]
    text = lines(
        f"### {escape(fighter.name)}, {words.called(catalogue.roles, fighter.role)}",
        words.profile_table(now.stats),
        f"**Kit** {words.tally(catalogue.items, fighter.kit)}",
        f"**Skills** {words.tally(catalogue.skills, now.skills)}" if now.skills else None,
        f"**Credits** {fighter.credits} · **XP** {fighter.xp}",
        words.cover_note(catalogue, fighter),
        small("Ready to play now. These options close at Finish, or with a first battle, errand or gift."),
    )
    if not trade_window.is_open(ctx, fighter.gang):
        later = f"{trade_window.CLOSED} Choose kit and options then, with /character setup."
        return Message(lines(text, later), advance_button(ctx, fighter))
    buy = Select("Buy a weapon", actions.BuyItem(fighter.id, seen, page=None), _wares(weapons))
    gear = [Button("Gear and returns", ShowShop(fighter.id))] if fighter.credits or fighter.bought else []
    xp = [Button("Credits for XP", AskXp(fighter.id))] if fighter.credits else []
    finish = Button("Finish", actions.FinishCharacter(fighter.id), Style.MAIN)
    buttons = [*gear, *xp, *advance_button(ctx, fighter), finish]
    return Message(text, [buy, *_class_options(ctx, fighter, seen), *buttons])


def _class_options(ctx: Context, fighter: Fighter, seen: int) -> Iterator[Select]:
    catalogue = ctx.catalogue
    role = catalogue.roles[fighter.origin]

    def select(prompt: str, kind: str, picks: list[SelectOption]) -> Select:
        return Select(prompt, actions.TakeOption(fighter.id, seen, kind), picks[:SELECT_LIMIT])

    offered = ((catalogue.roles[each.role], each.price) for each in creation.allies_on_offer(ctx, fighter))
    allies = [SelectOption(ally.key, f"{ally.name} · {price}", ally.text) for ally, price in offered]
    items = (catalogue.items[key] for key in role.pistols)
    pistols = [SelectOption(each.key, each.name, words.item_figures(each)) for each in items]
    packages = [SelectOption(at, each.name) for at, each in enumerate(role.packages)]
    yield select("Take an ally", "ally", allies)
    yield select("Choose a pistol", "pistol", pistols)
    yield select("Choose a package", "package", packages)
    yield from _power_options(catalogue, fighter, seen)


def _power_options(catalogue: Catalogue, fighter: Fighter, seen: int) -> Iterator[Select]:
    for group, prompt in (("psychic", "Choose a power"), ("minor", "Choose a minor power")):
        powers = creation.powers_on_offer(catalogue.roles[fighter.origin], catalogue, group)
        picks = [SelectOption(key, catalogue.skills[key].name, catalogue.skills[key].text) for key in powers]
        yield Select(prompt, actions.TakeOption(fighter.id, seen, group), picks[:SELECT_LIMIT])


def shop(ctx: Context, fighter: Fighter, page: int) -> Message:
    fighter = knowledge.as_known(ctx, fighter)
    trade_window.require_open(ctx, fighter.gang)
    items, purse, seen = ctx.catalogue.items, trading.purse(ctx, fighter), checksum_of(fighter)
    dearest_first = sorted(trading.wares(ctx, fighter), key=lambda each: -each.price)
    cheapest = {each.item.key: each for each in dearest_first}
    wares = sorted(cheapest.values(), key=lambda each: (not each.offer, _sort_key(each, fighter), each.price))
    shown = paginate(wares, page, lambda to: ShowShop(fighter.id, to))
    loose = (items[key] for key in dict.fromkeys(fighter.bought if fighter.unfinished else fighter.kit))
    sales = [
        SelectOption(item.key, f"{item.name} · {trading.resale(ctx, fighter, item)}")
        for item in loose
        if trading.is_loose(fighter, item)
    ]
    powers = [it for it in _power_options(ctx.catalogue, fighter, seen) if it.picks and fighter.untried]
    text = lines(
        f"### Shopping for {escape(fighter.name)}",
        f"**Kit** {words.tally(items, fighter.kit)}",
        f"**Skills** {words.tally(ctx.catalogue.skills, fighter.skills)}" if powers else None,
        f"{escape(purse.name)} has **{count(purse.credits, 'credit')}**.",
        shown.footer,
    )
    buy = Select("Buy", actions.BuyItem(fighter.id, seen, page), _wares(shown.items))
    verb = "Return" if fighter.unfinished else "Sell"
    sell = Select(verb, actions.SellItem(fighter.id, seen, page), sales[:SELECT_LIMIT])
    return Message(text, [buy, sell, *powers, *shown.buttons, *_setup_button(fighter)])


def _sort_key(ware: trading.Ware, fighter: Fighter) -> tuple[bool, str]:
    """Put weapons first, or last for a new character, whose panel lists them."""
    return (ware.item.kind in WEAPONS) == fighter.unfinished, ware.item.kind


class ShowSetup(Page, tag="ShowSetup"):
    fighter: Ref | None = None

    def show(self, ctx: Context) -> Message:
        unfinished = (each.id for each in lookup.my_fighters(ctx) if each.unfinished)
        fighter = lookup.own_fighter(ctx, self.fighter or next(unfinished, None))
        if not fighter.unfinished:
            raise Refusal(f"{fighter.name} is finished. Buy and sell with /character shop.")
        return setup(ctx, fighter)


class ShowShop(Page, tag="ShowShop"):
    fighter: Ref | None = None
    page: int = 0

    def show(self, ctx: Context) -> Message:
        return shop(ctx, lookup.own_fighter(ctx, self.fighter), self.page)


class AskXp(Page, tag="AskXp"):
    fighter: int

    def show(self, ctx: Context) -> Form:
        fighter = lookup.own_fighter(ctx, self.fighter)
        text_field = TextField("credits", f"Credits to spend, of {fighter.credits}", required=True, longest=6)
        return Form("One credit buys one XP", actions.BuyXp(fighter.id, checksum_of(fighter)), [text_field])


@case_of(render_reply)
def reply_to_create_character(action: actions.CreateCharacter, ctx: Context) -> Message:
    return setup(ctx, ctx.get(Fighter, ctx.emitted(gangs.Joined)[0].fighter))


@case_of(render_reply)
def reply_to_take_option(action: actions.TakeOption | actions.BuyXp, ctx: Context) -> Message:
    fighter = lookup.fighter(ctx, action.fighter or 0)
    return setup(ctx, fighter) if fighter.unfinished else shop(ctx, fighter, 0)


@case_of(render_reply)
def reply_to_shopping(action: actions.Shopping, ctx: Context) -> Message:
    fighter = ctx.get(Fighter, ctx.last(trading.Traded).holder)
    return setup(ctx, fighter) if action.page is None else shop(ctx, fighter, action.page)
