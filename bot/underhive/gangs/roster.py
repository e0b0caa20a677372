"""A gang's sheet. Only its own players see its credits, its stash and its offers."""

from bot.requests import Ref
from bot.store.visit import Visit
from bot.ui.messages import Message, Page, Pick, Select, leaf, lines
from bot.ui.telling import call
from bot.ui.text import count, escape, listing, mention, small
from bot.underhive import lookup, words
from bot.underhive.characters.sheet import ShowFighter
from rules.audience import Member
from rules.errors import Refusal
from rules.underhive import advancement, gangs, territory
from rules.underhive.availability import unfit
from rules.underhive.catalogue import Catalogue
from rules.underhive.profiles import rating, weapons
from rules.underhive.records import Fighter, Gang, Offer, roster
from rules.underhive.sector import hexes

PAGE = 10


def gang_sheet(visit: Visit, gang: Gang, page: int = 0, *, secrets: bool) -> Message:
    catalogue: Catalogue = visit.catalogue
    fighters = roster(visit, gang.id)
    shown = leaf(fighters, page, lambda to: ShowGang(gang.id, to), PAGE)
    others = [
        mention(each.user) for each in visit.all(Member) if gang.id in each.teams and each.id != gang.boss
    ]
    boss = f"run by {call(visit, gang.boss)}" + (f" with {listing(others)}" if others else "")
    captives = [escape(each.name) for each in gangs.captives_of(visit, gang.id)]
    text = lines(
        f"## {escape(gang.name)}",
        small(f"{words.called(catalogue.houses, gang.house)} · {boss}"),
        f"**Rating** {rating(visit, gang):,} · {count(len(fighters), 'fighter')}",
        _standing(visit, gang),
        _holdings(visit, gang) if secrets else None,
        f"**Captives** {', '.join(captives)}" if captives else None,
        (_line(visit, each) for each in shown.items),
        shown.footer,
    )
    sheets = Select("Open a sheet", ShowFighter(), [Pick(each.id, each.name) for each in shown.items])
    return Message(text, [sheets, *shown.buttons])


def _standing(visit: Visit, gang: Gang) -> str:
    foothold = hexes.foothold_of(visit, gang.id)
    if foothold is None or foothold.force:
        return ""
    if foothold.status == "fled":
        return "Has fled the sector."
    guests = listing(map(escape, filter(None, map(visit.named, foothold.guests))))
    parts = {
        f"**Base** {foothold.base}": True,
        count(len(hexes.territories(visit, gang.id)), "territory", "territories"): True,
        "**Outlaws**": foothold.status == "outlaw",
        count(foothold.sanctions, "sanction"): foothold.sanctions,
        f"welcomes {guests}": foothold.guests,
    }
    return " · ".join(part for part, shown in parts.items() if shown)


def _holdings(visit: Visit, gang: Gang) -> list[str]:
    items, lands = visit.catalogue.items, visit.catalogue.lands
    offers = (
        f"{words.called(items, each.item)} for {words.asking_price(each.price, of_gun=each.of_gun)}"
        for each in visit.under(Offer, gang.id)
    )
    parts = {
        "Credits": f"{gang.credits:,}",
        "Territories": words.tally(lands, (each.key for each in territory.lands_of(visit, gang.id))),
        "Stash": words.tally(items, gang.stash),
        "Notes": escape(gang.notes),
        "On offer": ", ".join(offers),
    }
    return [f"**{heading}** {text}" for heading, text in parts.items() if text]


def _line(visit: Visit, fighter: Fighter) -> str:
    catalogue: Catalogue = visit.catalogue
    due = advancement.advances_due(fighter, catalogue)
    spot = hexes.whereabouts(visit, fighter) if fighter.status == "active" else ""
    notes = [
        f"{fighter.xp} XP",
        spot and f"in {spot}",
        unfit(visit, fighter),
        f"{count(due, 'advance')} due" * bool(due),
    ]
    arms = words.tally(catalogue.items, weapons(fighter, catalogue)) or "Unarmed"
    about = ", ".join([words.called(catalogue.roles, fighter.role), *filter(None, notes)])
    return lines(f"**{escape(fighter.name)}** {about}", small(arms))


class ShowGang(Page):
    gang: Ref | None = None
    page: int = 0
    picked: tuple[int, ...] = ()

    def show(self, visit: Visit) -> Message:
        ref = self.picked[0] if self.picked else self.gang
        mine = lookup.my_gangs(visit)
        if ref is None and len(mine) != 1:
            return ListGangs().show(visit)
        gang = mine[0] if ref is None else lookup.gang(visit, ref)
        return gang_sheet(visit, gang, self.page, secrets=lookup.is_insider(visit, gang.id))


class ListGangs(Page):
    page: int = 0

    def show(self, visit: Visit) -> Message:
        rated = sorted(((rating(visit, gang), gang) for gang in visit.all(Gang)), key=lambda pair: -pair[0])
        if not rated:
            raise Refusal("There are no gangs yet. Start one with /gang create.")
        shown = leaf(rated, self.page, ListGangs, 2 * PAGE)
        rows = (
            f"**{escape(gang.name)}** {score:,} · {call(visit, gang.boss)}" for score, gang in shown.items
        )
        sheets = Select("Open a gang", ShowGang(), [Pick(gang.id, gang.name) for _, gang in shown.items])
        return Message(lines("## Gangs by rating", rows, shown.footer), [sheets, *shown.buttons])
