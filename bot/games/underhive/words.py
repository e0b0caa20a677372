"""Wording that posts share: catalogue entries, injuries, conditions and rivers."""

from collections.abc import Iterable, Mapping

from bot.games.underhive.context import Context
from bot.ui.matching import Named
from bot.ui.text import applicable, count, escape, listing, small
from rules import names
from rules.underhive.battle.field.liquids import River
from rules.underhive.catalogue import Catalogue, Item, Mode
from rules.underhive.effects import Stats
from rules.underhive.records import Body, Fighter, Injury
from rules.underhive.shooting import ALWAYS_FAILS
from rules.underhive.wounds import NO_SAVE

HEADINGS = ("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld")

# The tabletop game's other words for things, and the keys that they mean.
OTHER_WORDS = {
    "maul": "club",
    "bludgeon": "club",
    "flail": "chain",
    "knives": "knife",
    "bolter": "boltgun",
    "stubpistol": "stub_gun",
    "escher": "esher",
    "boss": "leader",
    "wyrd": "psyker",
}


def called(entries: Mapping[str, Named], key: str) -> str:
    """Return an entry's name, escaped, or its key if house rules have since removed it."""
    return escape(entries[key].name if key in entries else key.replace("_", " "))


def land_name(ctx: Context, key: str) -> str:
    """Return a territory's name for use after "the", which a few names have already."""
    return called(ctx.catalogue.lands, key).removeprefix("The ")


def name_of(ctx: Context, id: int | None) -> str:
    """Return the name of a gang or a fighter, ready to be posted."""
    return escape(ctx.named(id or 0) or "")


def times(name: str, copies: int) -> str:
    return f"{name} ×{copies}" if copies > 1 else name


def tally(entries: Mapping[str, Named], keys: Iterable[str]) -> str:
    held = list(keys)
    return ", ".join([times(called(entries, key), held.count(key)) for key in dict.fromkeys(held)])


a = names.a


def of_house(catalogue: Catalogue, key: str) -> str:
    return f"of {'the' if key in ('outlanders', 'ash_wastes') else 'House'} {called(catalogue.houses, key)}"


def profile_table(stats: Stats) -> str:
    rows = (" ".join(f"{cell:>2}" for cell in row) for row in (HEADINGS, stats))
    return "```\n{}\n{}\n```".format(*rows)


def profile_line(stats: Stats) -> str:
    return " ".join(f"{heading}{value}" for heading, value in zip(HEADINGS, stats, strict=True))


def mode_figures(mode: Mode) -> str:
    strength = f"S{mode.strength:+}".replace("S+0", "user's S") if mode.wielded else f"S{mode.strength}"
    parts = {
        f"{mode.short}/{mode.long} m" if mode.short != mode.long else f"{mode.long} m": mode.long,
        "thrown": mode.thrown,
        "hit {:+}/{:+}".format(*mode.to_hit).replace("+0", "0"): any(mode.to_hit),
        strength: mode.strength or mode.wielded,
        f"damage {mode.damage}": mode.damage != "1",
        f"save {mode.save_mod}": mode.save_mod,
        f"ammo {mode.ammo}+": 0 < mode.ammo < ALWAYS_FAILS,
        f"sustained {mode.sustained}": mode.sustained,
        f"blast {mode.blast:g} m": mode.blast,
        "template": mode.template,
    }
    return ", ".join(applicable(parts))


def list_price(item: Item) -> str:
    if item.gun_percent:
        return f"{item.gun_percent}% of its gun's price"
    return "+".join(escape(part) for part in (str(item.cost or ""), item.rare) if part) or "0"


def asking_price(price: int, *, of_gun: bool) -> str:
    return f"{price}% of its gun's price" if of_gun else count(price, "credit")


def with_credits(thing: str, credits: int) -> str:
    """Return what changes hands, as in "Lasgun and 20 credits". Either may be missing."""
    return " and ".join(filter(None, [thing, count(credits, "credit") if credits else ""])) or "nothing"


def some(names: list[str], most: int = 5) -> str:
    """List the first few names, and count the others."""
    others = [count(len(names) - most, "other")] if len(names) > most else []
    return listing(names[:most] + others)


def for_gun(item: Item, gun: Item | None) -> str:
    return f"{item.name} ({gun.name.lower()})" if gun else item.name


def item_figures(item: Item) -> str:
    """Sum an item up in plain text, for a sheet or a shop."""
    first = mode_figures(item.modes[0]) if item.modes else f"save {item.save}+" if item.save < NO_SAVE else ""
    return ". ".join(filter(None, [first, item.text]))


def injury_detail(injury: Injury) -> str:
    """Return what follows an injury's name, such as " (left, 2 fingers)"."""
    detail = ", ".join(filter(None, [injury.side, count(injury.fingers, "finger") if injury.fingers else ""]))
    return f" ({detail})" if detail else ""


def injury_name(catalogue: Catalogue, injury: Injury) -> str:
    return called(catalogue.injuries, injury.kind) + injury_detail(injury)


def condition(catalogue: Catalogue, body: Body) -> list[str]:
    if body.health == "out":
        return ["Out"]
    parts = {
        "Down": body.health == "down",
        times("Flesh Wound", body.flesh_wounds): body.flesh_wounds,
        f"-{body.wounds_lost} W": body.wounds_lost and not body.flesh_wounds and body.health == "up",
    }
    marks = [called(catalogue.marks, key) for key in body.marks]
    return applicable(parts) + marks


def river_words(river: River) -> str:
    current = f"{river.current} current to the {river.flow}" if river.current != "none" else ""
    gas = f"gas within {river.gas} m" if river.gas else ""
    return ", ".join(filter(None, [f"{river.water} of {river.kind.name}", current, gas]))


def cover_note(catalogue: Catalogue, fighter: Fighter) -> str:
    """Return what to tell those who know that a fighter is under cover."""
    if not fighter.cover:
        return ""
    cover = a(called(catalogue.roles, fighter.cover))
    return small(
        f"Under cover: others see {cover}, and public tests use those numbers. A fight may give it away."
    )
