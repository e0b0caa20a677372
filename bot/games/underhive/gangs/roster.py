"""A gang's sheet. Only its own players see its credits, its stash and its offers."""

from bot.core.requests import Ref
from bot.games.underhive import knowledge, lookup, words
from bot.games.underhive.characters.sheet import ShowFighter
from bot.games.underhive.context import Context
from bot.games.underhive.sector.bots.views import bot_line
from bot.ui.cards import sheet_card
from bot.ui.messages import Message, Page, Select, SelectOption, lines, paginate
from bot.ui.rendering import mention_of
from bot.ui.text import applicable, count, escape, listing, mention, small
from rules.audience import Member
from rules.errors import Refusal
from rules.underhive import advancement, gangs, territory
from rules.underhive.availability import unfit
from rules.underhive.battle.state.records import body_holder
from rules.underhive.profiles import rating, visible_gear, weapons
from rules.underhive.records import Fighter, Gang, Offer, gangs_in_play, roster
from rules.underhive.sector import hexes

PAGE = 10


def gang_sheet(ctx: Context, gang: Gang, page: int = 0, *, secrets: bool) -> Message:
    catalogue = ctx.catalogue
    fighters = roster(ctx, gang.id)
    shown = paginate(fighters, page, lambda to: ShowGang(gang.id, to), PAGE)
    others = [
        mention(each.user) for each in ctx.all(Member) if gang.id in each.teams and each.id != gang.boss
    ]
    boss = f"run by {mention_of(ctx, gang.boss)}" + (f" with {listing(others)}" if others else "")
    captives = [escape(each.name) for each in gangs.captives_of(ctx, gang.id)]
    text = lines(
        f"## {escape(gang.name)}",
        small(f"{words.called(catalogue.houses, gang.house)} · {boss}"),
        f"**Rating** {rating(ctx, gang):,} · {count(len(fighters), 'fighter')}",
        _map_summary(ctx, gang, secrets=secrets),
        bot_line(ctx, gang),
        _holdings(ctx, gang) if secrets else None,
        f"**Captives** {', '.join(captives)}" if captives else None,
        (_line(ctx, knowledge.as_known(ctx, each), secrets=secrets) for each in shown.items),
        shown.footer,
    )
    sheets = Select("Open a sheet", ShowFighter(), [SelectOption(each.id, each.name) for each in shown.items])
    return Message(text, [sheets, *shown.buttons], card=sheet_card(ctx, gang))


def _map_summary(ctx: Context, gang: Gang, *, secrets: bool) -> str:
    map_state = hexes.map_state_of(ctx, gang.id)
    if map_state is None or map_state.force:
        return ""
    if map_state.status == "fled":
        return "Has fled the sector."
    guests = listing(map(escape, filter(None, map(ctx.named, map_state.guests))))
    on_map = len(hexes.territories(ctx, gang.id))
    off_map = len(territory.sites(ctx, gang.id)) - on_map if secrets else 0
    parts = {
        f"**Base** {map_state.base}": True,
        count(on_map, "territory", "territories"): True,
        f"{off_map} more off the map": off_map,
        "**Outlaws**": map_state.status == "outlaw",
        count(map_state.sanctions, "sanction"): map_state.sanctions,
        f"welcomes {guests}": map_state.guests,
    }
    return " · ".join(applicable(parts))


def _holdings(ctx: Context, gang: Gang) -> list[str]:
    items, lands = ctx.catalogue.items, ctx.catalogue.lands
    offers = (
        f"{words.called(items, each.item)} for {words.asking_price(each.price, of_gun=each.of_gun)}"
        for each in ctx.under(Offer, gang.id)
    )
    parts = {
        "Credits": f"{gang.credits:,}",
        "Territories": words.tally(lands, (each.key for each in territory.lands_of(ctx, gang.id))),
        "Stash": words.tally(items, gang.stash),
        "Notes": escape(gang.notes),
        "On offer": ", ".join(offers),
    }
    return [f"**{heading}** {text}" for heading, text in parts.items() if text]


def _line(ctx: Context, fighter: Fighter, *, secrets: bool) -> str:
    catalogue = ctx.catalogue
    due = advancement.advances_due(fighter, catalogue)
    spot = hexes.whereabouts(ctx, fighter) if fighter.status == "active" else ""
    notes = [
        "" if knowledge.is_withheld(ctx, fighter) else f"{fighter.xp} XP",
        spot and f"in {spot}",
        (unfit(ctx, fighter) or "").removeprefix("is "),
        f"{count(due, 'advance')} due" if due else "",
    ]
    arms = words.tally(catalogue.items, weapons(fighter, catalogue)) or "Unarmed"
    about = ", ".join([words.called(catalogue.roles, fighter.role), *filter(None, notes)])
    gear = words.tally(catalogue.items, visible_gear(fighter, catalogue, secrets=secrets))
    ailments = ", ".join(_ailments(ctx, fighter))
    kit = small(f"{arms} · {gear}" if gear else arms)
    return lines(f"**{escape(fighter.name)}** {about}", kit, f"🩸 {ailments}" if ailments else "")


def _ailments(ctx: Context, fighter: Fighter) -> list[str]:
    """Return her wounds and conditions, then her sickness and lasting injuries."""
    injuries = [words.injury_name(ctx.catalogue, each) for each in fighter.injuries]
    return [*words.condition(ctx.catalogue, body_holder(ctx, fighter).body), *injuries]


class ShowGang(Page, tag="ShowGang"):
    gang: Ref | None = None
    page: int = 0
    picked: tuple[int, ...] = ()

    def show(self, ctx: Context) -> Message:
        ref = self.picked[0] if self.picked else self.gang
        mine = lookup.my_gangs(ctx)
        if ref is None and len(mine) != 1:
            return ListGangs().show(ctx)
        gang = mine[0] if ref is None else lookup.gang(ctx, ref)
        return gang_sheet(ctx, gang, self.page, secrets=lookup.is_insider(ctx, gang.id))


class ListGangs(Page, tag="ListGangs"):
    page: int = 0

    def show(self, ctx: Context) -> Message:
        rated = sorted(((rating(ctx, gang), gang) for gang in gangs_in_play(ctx)), key=lambda pair: -pair[0])
        if not rated:
            raise Refusal("There are no gangs yet. Start one with /gang create.")
        shown = paginate(rated, self.page, ListGangs, 2 * PAGE)
        rows = (
            f"**{escape(gang.name)}** {score:,} · {mention_of(ctx, gang.boss)}" for score, gang in shown.items
        )
        options = [SelectOption(gang.id, gang.name) for _, gang in shown.items]
        sheets = Select("Open a gang", ShowGang(), options)
        return Message(lines("## Gangs by rating", rows, shown.footer), [sheets, *shown.buttons])
