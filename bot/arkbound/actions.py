"""What /arkbound does."""

from typing import Annotated

from pydantic import Field

from bot.party import access
from bot.requests import Action, Ref, Typed
from bot.store.visit import Visit
from bot.ui.matching import match
from rules import names
from rules.arkbound import characters, gunfight
from rules.arkbound.characters import ArkSheet, Health, Stat
from rules.arkbound.equipment import KIT, Cover, Kit
from rules.party import frays, sheets, turns

MOST_COMPLICATIONS = 10


def _kit(typed: str) -> Kit:
    """A name may be run together, as in "flashrifle"."""
    whole = (each for each in KIT.values() if names.fold(each.name).replace(" ", "") == names.fold(typed))
    return next(whole, None) or match(typed, KIT.values(), "weapon or gear")


class ArkCreate(Action):
    name: str
    stats: dict[Stat, int]
    kit: tuple[str, ...]
    npc: bool

    def run(self, visit: Visit) -> None:
        player = access.owner(visit, npc=self.npc)
        characters.create(visit, self.name, player, self.stats, [_kit(each) for each in self.kit])


class ArkEquip(Action):
    sheet: Ref | None
    item: str

    def run(self, visit: Visit) -> None:
        sheet, kit = access.played(visit, ArkSheet, self.sheet), _kit(self.item)
        if not visit.is_gm:
            characters.require_starter(kit)
            frays.require_peace(sheet)
        with turns.involving(visit, sheet):
            characters.equip(visit, sheet, kit)


class ArkDrop(Action):
    sheet: Ref | None
    item: str

    def run(self, visit: Visit) -> None:
        sheet = access.played(visit, ArkSheet, self.sheet)
        with turns.involving(visit, sheet):
            characters.drop(visit, sheet, match(self.item, sheet.carried, "item on that sheet"))


class ArkRoll(Typed):
    sheet: Ref | None
    stat: Stat
    complications: int
    reason: str

    def run(self, visit: Visit) -> None:
        sheet = access.played(visit, ArkSheet, self.sheet)
        gunfight.roll(visit, sheet, self.stat, self.complications, names.tidy(self.reason))


class ArkAttack(Action):
    sheet: Ref | None
    weapon: Ref | None
    step: int | None = None
    target: str = ""
    complications: Annotated[int, Field(le=MOST_COMPLICATIONS)] = 0
    cover: Cover | None = None
    picked: tuple[int, ...] = ()

    def parties(self, visit: Visit) -> tuple[ArkSheet, ArkSheet, Kit]:
        attacker = access.played(visit, ArkSheet, self.sheet, acting=True)
        target = access.target(visit, attacker, self.target, self.picked)
        return attacker, target, access.one_of(self.weapon, attacker.weapons, "weapon on that sheet")

    def run(self, visit: Visit) -> None:
        gunfight.attack(visit, *self.parties(visit), self.complications, self.cover, self.step)


class ArkCover(Action):
    sheet: Ref | None
    cover: Cover
    step: int | None = None

    def run(self, visit: Visit) -> None:
        sheet = access.played(visit, ArkSheet, self.sheet, acting=True)
        if self.step:
            turns.require_turn(visit, sheet, self.step)
        gunfight.take_cover(visit, sheet, self.cover)


class ArkTreat(Action):
    sheet: Ref | None
    patient: Ref

    def run(self, visit: Visit) -> None:
        medic = access.played(visit, ArkSheet, self.sheet, acting=True)
        gunfight.treat(visit, medic, access.find(visit, ArkSheet, self.patient))


class ArkRest(Action):
    sheet: Ref | None

    def run(self, visit: Visit) -> None:
        gunfight.rest(visit, access.played(visit, ArkSheet, self.sheet))


class ArkOverrule(Action):
    sheet: Ref
    stats: dict[Stat, int]
    health: Health | None

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        sheet = access.find(visit, ArkSheet, self.sheet)
        facts = [
            *(f"{stat.title()} {value}" for stat, value in self.stats.items()),
            *filter(None, [self.health]),
        ]
        stats = {str(stat): value for stat, value in self.stats.items()}
        with turns.involving(visit, sheet):
            sheets.overrule(visit, sheet, facts, health=self.health or sheet.health, **stats)
