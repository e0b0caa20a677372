"""HeroHammer's help and to-do items, and its weapons, skills and tables as the rulebook shows them."""

from collections.abc import Iterator, Sequence

from bot.features.guides import TodoItem, Topic
from bot.features.rulebook.tables import chart, grid
from bot.games.herohammer import news
from bot.games.herohammer.play.actions import TakeOffer
from bot.games.herohammer.play.views import gain_text
from bot.party import access
from bot.party.fight_views import ShowEncounter
from bot.party.guide import PartyGuide
from bot.party.party_game import THIS_GAME
from bot.store.context import CampaignContext
from bot.store.history import Entry
from bot.ui.messages import Button, lines
from bot.ui.text import applicable, count, escape
from rules.herohammer import crafting, hero_actions, locations, rolls, skills
from rules.herohammer.characteristics import CHARACTERISTICS
from rules.herohammer.hero_actions import LatestAction
from rules.herohammer.heroes import Hero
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
        yield from _out_of_turn(ctx)

    def without_replayed(self, entries: Sequence[Entry]) -> Sequence[Entry]:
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


def _out_of_turn(ctx: CampaignContext) -> Iterator[TodoItem]:
    """Yield what a hero may still do out of turn: take a held action, or spend Heroic Action Points."""
    own = {each.id: each for each in access.own_sheets(ctx) if isinstance(each, Hero)}
    for hero in own.values():
        if hero.holding and hero.encounter and not hero.incapacity:
            text = f"{escape(hero.name)} holds an action until the next Phase. `/hero attack` uses it now."
            yield TodoItem(text, Button("Fight", ShowEncounter(THIS_GAME, None, hero.encounter)))
    for latest in ctx.all(LatestAction):
        for offer in hero_actions.open_offers(ctx, latest):
            chance = offer.chance
            if chance.hero in own and not offer.ally:
                use = "turn a hit" if chance.use == "dcv" else "change a roll"
                gain = escape(gain_text(chance, chance.needed))
                text = f"{escape(own[chance.hero].name)} can still {use} with {gain}, until play moves on."
                spend = Button(f"Spend {chance.needed} HAP", TakeOffer(latest.id, offer.index, ally=False))
                yield TodoItem(text, spend)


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
    return lines(f"**{weapon.damage}**", ", ".join(applicable(parts)))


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
