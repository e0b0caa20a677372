"""What /arkbound does."""

from typing import Annotated

from pydantic import Field

from bot.core.requests import Action, Ref, SlashOnlyAction
from bot.party import access
from bot.store.context import CampaignContext
from bot.ui.matching import match
from rules import names
from rules.arkbound import characters, gunfight
from rules.arkbound.characters import Character, Health, Stat
from rules.arkbound.equipment import KIT, Cover, Kit
from rules.party import encounters, sheets, turns

MOST_COMPLICATIONS = 10


def _kit(typed: str) -> Kit:
    """Find a weapon or gear by its name, which may be run together, as in "flashrifle"."""
    whole = (each for each in KIT.values() if names.fold(each.name).replace(" ", "") == names.fold(typed))
    return next(whole, None) or match(typed, KIT.values(), "weapon or gear")


class CreateCharacter(Action, tag="ArkCreate"):
    name: str
    stats: dict[Stat, int]
    kit: tuple[str, ...]
    npc: bool

    def run(self, ctx: CampaignContext) -> None:
        player = access.owner(ctx, npc=self.npc)
        characters.create(ctx, self.name, player, self.stats, [_kit(each) for each in self.kit])


class Equip(Action, tag="ArkEquip"):
    sheet: Ref | None
    item: str

    def run(self, ctx: CampaignContext) -> None:
        sheet, kit = access.playable_sheet(ctx, Character, self.sheet), _kit(self.item)
        if not ctx.is_gm:
            characters.require_starter(kit)
            encounters.require_not_fighting(sheet)
        with turns.involving(ctx, sheet):
            characters.equip(ctx, sheet, kit)


class Drop(Action, tag="ArkDrop"):
    sheet: Ref | None
    item: str

    def run(self, ctx: CampaignContext) -> None:
        sheet = access.playable_sheet(ctx, Character, self.sheet)
        with turns.involving(ctx, sheet):
            characters.drop(ctx, sheet, match(self.item, sheet.carried, "item on that sheet"))


class RollStat(SlashOnlyAction, tag="ArkRoll"):
    sheet: Ref | None
    stat: Stat
    complications: int
    reason: str

    def run(self, ctx: CampaignContext) -> None:
        sheet = access.playable_sheet(ctx, Character, self.sheet)
        gunfight.roll(ctx, sheet, self.stat, self.complications, names.tidy(self.reason))


class Attack(Action, tag="ArkAttack"):
    sheet: Ref | None
    weapon: Ref | None
    step: int | None = None
    target: str = ""
    complications: Annotated[int, Field(le=MOST_COMPLICATIONS)] = 0
    cover: Cover | None = None
    picked: tuple[int, ...] = ()

    def parties(self, ctx: CampaignContext) -> tuple[Character, Character, Kit]:
        attacker = access.playable_sheet(ctx, Character, self.sheet, acting=True)
        target = access.target(ctx, attacker, self.target, self.picked)
        return attacker, target, access.one_of(self.weapon, attacker.weapons, "weapon on that sheet")

    def run(self, ctx: CampaignContext) -> None:
        gunfight.attack(ctx, *self.parties(ctx), self.complications, self.cover, self.step)


class TakeCover(Action, tag="ArkCover"):
    sheet: Ref | None
    cover: Cover
    step: int | None = None

    def run(self, ctx: CampaignContext) -> None:
        sheet = access.playable_sheet(ctx, Character, self.sheet, acting=True)
        if self.step:
            turns.require_turn(ctx, sheet, self.step)
        gunfight.take_cover(ctx, sheet, self.cover)


class Treat(Action, tag="ArkTreat"):
    sheet: Ref | None
    patient: Ref

    def run(self, ctx: CampaignContext) -> None:
        medic = access.playable_sheet(ctx, Character, self.sheet, acting=True)
        gunfight.treat(ctx, medic, access.find(ctx, Character, self.patient))


class Rest(Action, tag="ArkRest"):
    sheet: Ref | None

    def run(self, ctx: CampaignContext) -> None:
        gunfight.rest(ctx, access.playable_sheet(ctx, Character, self.sheet))


class Overrule(Action, tag="ArkOverrule"):
    sheet: Ref
    stats: dict[Stat, int]
    health: Health | None

    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        sheet = access.find(ctx, Character, self.sheet)
        facts = [f"{stat.title()} {value}" for stat, value in self.stats.items()]
        if self.health:
            facts.append(self.health)
        stats = {str(stat): value for stat, value in self.stats.items()}
        with turns.involving(ctx, sheet):
            sheets.overrule(ctx, sheet, facts, health=self.health or sheet.health, **stats)
