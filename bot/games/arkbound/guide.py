"""Arkbound's help, and its equipment as the rulebook shows it."""

from collections.abc import Iterator

from bot.features.guides import Topic
from bot.party.guide import PartyGuide
from bot.ui.messages import lines
from bot.ui.text import applicable
from rules.arkbound.equipment import FISTS, HEAVY, KIT, LIGHT, Kit


class ArkboundGuide(PartyGuide):
    pages = ("arkbound.md", "parties.md")
    for_players = (
        "`/arkbound attack` settles a whole shot or blow",
        "`/arkbound roll` tries anything else",
        "`/arkbound cover` takes cover, for free",
        "`/arkbound treat` saves the dying, and `/arkbound rest` heals",
    )
    for_gms = (
        "`/arkbound create npc:True` makes a foe",
        "`/arkbound fight start` sets the turn order",
        "`/arkbound equip` hands out better kit",
        "`/arkbound set` changes any sheet",
    )

    def topics(self, catalogue: None) -> Iterator[Topic]:
        for each in (FISTS, *KIT.values()):
            from_the_gm = "" if each == FISTS else "It comes from the GM."
            source = "A character may start with it." if each.starter else from_the_gm
            yield Topic(each.name, "Gear" if each.bonus is None else "Weapon", lines(_figures(each), source))
        yield Topic(
            "Equipment table", "Table", lines(f"**{each.name}** {_figures(each)}" for each in KIT.values())
        )


def _figures(kit: Kit) -> str:
    parts = {
        f"Damage D6{kit.bonus or 0:+}".removesuffix("+0"): kit.bonus is not None,
        "melee": kit.melee,
        "burns flammable cover": kit.burns_cover,
        "ignores light armour": kit.pierces == LIGHT,
        "ignores all armour": kit.pierces == HEAVY,
        f"Armour {kit.armour}": kit.armour,
        f"Precision +{kit.precision}": kit.precision,
        f"Cancels {kit.steadies} complication": kit.steadies,
    }
    return ", ".join(applicable(parts)) + "."
