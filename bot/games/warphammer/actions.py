"""What /warphammer does."""

from dataclasses import replace

from bot.core.requests import Action, Ref, SlashOnlyAction
from bot.party import access
from bot.store.context import CampaignContext
from bot.ui.matching import match
from rules import names
from rules.party import encounters, sheets, turns
from rules.warphammer import characters, fighting, gear, recovery
from rules.warphammer.characters import Ability, Fate, Unit
from rules.warphammer.fighting import Edge
from rules.warphammer.gear import Gear
from rules.warphammer.tables import God, Stock, tables


class CreateCharacter(Action, tag="WarpCreate"):
    name: str
    god: God | None
    npc: bool

    def run(self, ctx: CampaignContext) -> None:
        characters.roll_up(ctx, self.name, access.owner(ctx, npc=self.npc), self.god)


class AddMonster(SlashOnlyAction, tag="WarpMonster"):
    kind: str
    name: str
    count: int

    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        stock = match(self.kind, tables().stock, "monster")
        for _ in range(self.count):
            characters.bring_in(ctx, stock, self.name and names.new_name(self.name))


class InventMonster(Action, tag="WarpInvent"):
    stock: Stock
    gear: str

    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        name, kit = sheets.new_name(ctx, self.stock.name), tuple(map(str, gear.read_all(self.gear)))
        characters.bring_in(ctx, replace(self.stock, name=name, gear=kit))


class Equip(SlashOnlyAction, tag="WarpEquip"):
    sheet: Ref | None
    item: str

    def run(self, ctx: CampaignContext) -> None:
        sheet = access.playable_sheet(ctx, Unit, self.sheet)
        if not ctx.is_gm:
            encounters.require_not_fighting(sheet)
        with turns.involving(ctx, sheet):
            characters.equip(ctx, sheet, gear.read(self.item))


class Drop(Action, tag="WarpDrop"):
    sheet: Ref | None
    item: str

    def run(self, ctx: CampaignContext) -> None:
        sheet = access.playable_sheet(ctx, Unit, self.sheet)
        with turns.involving(ctx, sheet):
            characters.drop(ctx, sheet, match(self.item, sheet.gear, "gear on that sheet"))


class MakeSave(SlashOnlyAction, tag="WarpSave"):
    sheet: Ref | None
    ability: Ability
    reason: str

    def run(self, ctx: CampaignContext) -> None:
        sheet = access.playable_sheet(ctx, Unit, self.sheet)
        fighting.save(ctx, sheet, self.ability, names.tidy(self.reason))


class Attack(Action, tag="WarpAttack"):
    sheet: Ref | None
    weapon: Ref | None
    step: int | None = None
    targets: str = ""
    edge: Edge = Edge()
    picked: tuple[int, ...] = ()

    def parties(self, ctx: CampaignContext) -> tuple[Unit, list[Unit], Gear]:
        """Return the attacker, targets and weapon: by default her biggest that can harm the first target."""
        attacker = access.playable_sheet(ctx, Unit, self.sheet, acting=True)
        targets = access.targets(ctx, attacker, self.targets, self.picked)
        weapons = characters.weapons(ctx, attacker)
        if self.weapon is None:
            weapons.sort(key=lambda each: each.scale < targets[0].scale)
        return attacker, targets, access.one_of(self.weapon, weapons, "weapon on that sheet")

    def run(self, ctx: CampaignContext) -> None:
        fighting.attack(ctx, *self.parties(ctx), self.edge, self.step)


class UseTrick(Action, tag="WarpTrick"):
    sheet: Ref | None
    trick: Ref | None
    step: int | None = None

    def run(self, ctx: CampaignContext) -> None:
        monster = access.playable_sheet(ctx, Unit, self.sheet, acting=True)
        fighting.use_trick(ctx, monster, access.one_of(self.trick, monster.tricks, "special"), self.step)


class Tend(Action, tag="WarpTend"):
    patient: Ref
    sheet: Ref | None = None

    def run(self, ctx: CampaignContext) -> None:
        # A GM who names no helper rules that it is done.
        by_ruling = self.sheet is None and ctx.is_gm
        helper = None if by_ruling else access.playable_sheet(ctx, Unit, self.sheet, acting=True)
        recovery.tend(ctx, helper, access.find(ctx, Unit, self.patient))


class Rest(Action, tag="WarpRest"):
    sheets: str | None
    long: bool

    def run(self, ctx: CampaignContext) -> None:
        """Rest those named or, with no names, all of a player's own, or for a GM the whole group."""
        if self.sheets:
            named = access.find_all(ctx, Unit, self.sheets)
            resting = [access.playable_sheet(ctx, Unit, each.id) for each in named]
        else:
            group = (each for each in sheets.roster(ctx, Unit) if each.player or each.is_shared)
            resting = [each for each in group if access.may_play(ctx, each) and not each.is_gone]
        recovery.rest(ctx, resting, long=self.long)


class PassHour(Action, tag="WarpHour"):
    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        recovery.pass_hour(ctx)


class Hazard(SlashOnlyAction, tag="WarpHazard"):
    targets: str
    damage: str

    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        source = gear.with_properties(Gear(""), self.damage)
        fighting.hazard(ctx, access.find_all(ctx, Unit, self.targets), source)


class Drain(SlashOnlyAction, tag="WarpDrain"):
    sheet: Ref
    ability: Ability
    amount: int
    die: int | None

    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        recovery.drain(ctx, access.find(ctx, Unit, self.sheet), self.ability, self.amount, self.die)


class Overrule(Action, tag="WarpOverrule"):
    sheet: Ref
    numbers: dict[str, int]
    lasting: bool
    god: God | None
    fate: Fate | None

    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        sheet = access.find(ctx, Unit, self.sheet)
        recovery.overrule(ctx, sheet, self.numbers, self.god, self.fate, lasting=self.lasting)
