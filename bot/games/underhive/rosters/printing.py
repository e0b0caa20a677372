"""A gang's roster as one HTML page, to print or to keep on a phone at the table."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from bot.games.underhive import knowledge, words
from bot.games.underhive.context import Context
from bot.games.underhive.rosters import export
from bot.ui.pages import PICTURE_BUDGET, WebPage, file_name
from rules.portraits import portrait_of
from rules.underhive import advancement
from rules.underhive.availability import unfit
from rules.underhive.catalogue import Item
from rules.underhive.profiles import profile, rating, visible_gear, weapons, worth_as_seen
from rules.underhive.records import Fighter, Gang, roster
from rules.underhive.wounds import NO_SAVE


def as_page(ctx: Context, gang: Gang, *, secrets: bool) -> WebPage:
    cards = [_card(ctx, each, secrets=secrets) for each in roster(ctx, gang.id)]
    room = PICTURE_BUDGET
    for card in cards:
        room -= len(card["picture"])
        if room < 0:
            card["picture"] = ""
    values = {
        "title": gang.name,
        "campaign": ctx.campaign.name,
        "house": ctx.catalogue.houses[gang.house].name,
        "rating": rating(ctx, gang),
        "holdings": export.holdings(ctx, gang) if secrets else {},
        "headings": words.HEADINGS,
        "cards": cards,
        "crowded": room < 0,
    }
    return WebPage(file_name(gang.name, "html"), "games/underhive/rosters/roster.html", values)


def _card(ctx: Context, fighter: Fighter, *, secrets: bool) -> dict[str, Any]:
    catalogue = ctx.catalogue
    withheld, fighter = knowledge.is_withheld(ctx, fighter), knowledge.as_known(ctx, fighter)
    now, portrait = profile(fighter, catalogue), portrait_of(ctx, fighter.id)
    about = [
        advancement.title(fighter),
        catalogue.roles[fighter.role].name,
        (unfit(ctx, fighter) or "").removeprefix("is "),
    ]

    def carried(keys: list[str]) -> list[tuple[str, list[str]]]:
        kit = fighter.kit if secrets else None
        return [
            (words.times(catalogue.items[key].name, copies), _figures(catalogue.items[key], kit))
            for key, copies in Counter(keys).items()
        ]

    return {
        "name": fighter.name,
        "about": " · ".join(filter(None, about)),
        "picture": portrait.image if portrait else "",
        "stats": ["?"] * len(now.stats) if withheld else now.stats,
        "xp": "?" if withheld else fighter.xp,
        "worth": "?" if withheld else worth_as_seen(fighter, catalogue, secrets=secrets),
        "credits": fighter.credits if secrets and fighter.character else None,
        "groups": {
            "Weapons": carried(weapons(fighter, catalogue)),
            "Gear": carried(visible_gear(fighter, catalogue, secrets=secrets)),
            "Skills": [(catalogue.skills[key].name, [catalogue.skills[key].text]) for key in now.skills],
            "Injuries": [
                (export.injury_name(catalogue, each), [catalogue.injuries[each.kind].text])
                for each in now.injuries
            ],
            "Notes": [("", [fighter.notes])] if secrets and fighter.notes else [],
        },
    }


def _figures(item: Item, kit: Collection[str] | None) -> list[str]:
    """Return an item's figures and text. Given her `kit`, leave out modes that she has no ammunition for."""
    modes = (mode for mode in item.modes if kit is None or not mode.needs or mode.needs in kit)
    figures = [(f"{mode.name}: " if mode.name else "") + words.mode_figures(mode) for mode in modes]
    if item.save < NO_SAVE and f"{item.save}+" not in item.text:
        figures.append(f"save {item.save}+")
    return [*figures, item.text]
