"""HeroHammer's help, and its weapons, skills and tables as the rulebook shows them."""

from collections.abc import Iterator, Sequence

from bot.features.guides import TodoItem, Topic
from bot.features.rulebook.tables import chart, grid
from bot.games.herohammer import news, todo
from bot.party.guide import PartyGuide
from bot.store.context import CampaignContext
from bot.store.history import Entry
from bot.ui.messages import lines
from bot.ui.text import count
from rules.herohammer import crafting, locations, rolls, skills
from rules.herohammer.characteristics import CHARACTERISTICS
from rules.herohammer.presence import POWDER_DICE
from rules.herohammer.weapons import ARMOURY, Weapon


class HeroHammerGuide(PartyGuide):
    pages = ("herohammer.md", "parties.md")
    for_players = (
        "`/hero attack` settles a whole attack, and `/hero roll` rolls a skill",
        "`/hero buy`, `/hero skill` and `/hero equip` spend points",
        "`/hero manoeuvre` is Dodge, Block and Set, also out of turn",
        "`/hero reload` and `/hero recover` take a phase",
        "`/hero hap spend` changes your latest roll",
    )
    for_gms = (
        "`/hero session open` rolls Heroic Action Points",
        "`/hero create npc:True` makes a foe",
        "`/hero fight start` sets the turn order",
        "`/hero gm give` and `/hero gm set` change sheets",
    )

    def todo_items(self, ctx: CampaignContext) -> Iterator[TodoItem]:
        yield from super().todo_items(ctx)
        yield from todo.waiting(ctx)

    def standing(self, entries: Sequence[Entry]) -> Sequence[Entry]:
        return news.without_replayed(entries)

    def topics(self, catalogue: None) -> Iterator[Topic]:
        yield from (Topic(each.name, "Weapon", _weapon(each)) for each in ARMOURY.values())
        for name, basis in skills.COMMON.items():
            cost, most = skills.Skill(name, basis).cost, skills.Skill(name, basis, skills.MOST_INCREASES).cost
            text = (
                f"A roll on {basis}. It costs {cost} points, and up to {most} with +{skills.MOST_INCREASES}."
            )
            yield Topic(name, "Skill", text)
        for name, each in CHARACTERISTICS.items():
            text = f"Starts at {each.base}, with a maximum of {each.maximum}."
            yield Topic(name, "Characteristic", f"{text} +{each.per} costs {count(each.points, 'point')}.")
        yield from _tables()


def _weapon(weapon: Weapon) -> str:
    parts = {
        f"{weapon.reach} m, RMod {weapon.rmod:+}, STR {weapon.strength}, {count(weapon.hands, 'hand')}": True,
        f"Activation {weapon.activation}-": weapon.activation,
        f"Blackpowder +{POWDER_DICE * weapon.powder}d6": weapon.powder,
        count(weapon.shots, "charge" if weapon.charges else "shot"): weapon.shots > 1 or weapon.charges,
        f"{count(weapon.phases, 'phase')} to reload": weapon.kind == "crossbow",
        f"OCV +{weapon.ocv}": weapon.ocv,
        f"PSL +{weapon.psl}": weapon.psl,
        f"warranty {weapon.warranty}": weapon.warranty,
    }
    return lines(f"**{weapon.damage}**", ", ".join(part for part, shown in parts.items() if shown))


def _tables() -> Iterator[Topic]:
    yield chart(
        "Hit location table",
        locations.TABLE,
        lambda row: (
            f"{row.name}: OCV {row.ocv}, STUN ×{row.killing_stun}/×{row.normal_stun}, BODY ×{row.body}"
        ),
        "The two STUN multipliers are for killing and normal attacks.",
    )
    zones = ((each.name, each.ocv, f"{each.dice}D6+{each.plus}") for each in locations.ZONES)
    yield Topic("Called shot table", "Table", grid([("Aim", "OCV", "Roll"), *zones]))
    bands = ((f"{metres} m", rolls.range_modifier(metres)) for metres in rolls.RANGE_BANDS)
    yield Topic("Range modifier table", "Table", grid([("Up to", "OCV"), *bands]))
    costs = (
        (name, each.base, each.maximum, f"{each.points} for {each.per}")
        for name, each in CHARACTERISTICS.items()
    )
    yield Topic("Characteristic table", "Table", grid([("", "Base", "Max", "Cost"), *costs]))
    yield Topic("Crafting table", "Table", grid([("Work", "Days to Live"), *crafting.DAYS.items()]))
