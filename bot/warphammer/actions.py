"""What /warphammer does."""

from dataclasses import replace

from bot.party import access
from bot.requests import Action, Ref, Typed
from bot.store.visit import Visit
from bot.ui.matching import match
from rules import names
from rules.party import frays, sheets, turns
from rules.warphammer import characters, fighting, gear, recovery
from rules.warphammer.characters import Ability, Fate, WarpSheet
from rules.warphammer.fighting import Edge
from rules.warphammer.gear import Gear
from rules.warphammer.tables import God, Stock, tables


class WarpCreate(Action):
    name: str
    god: God | None
    npc: bool

    def run(self, visit: Visit) -> None:
        characters.roll_up(visit, self.name, access.owner(visit, npc=self.npc), self.god)


class WarpMonster(Typed):
    kind: str
    name: str
    count: int

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        stock = match(self.kind, tables().stock, "monster")
        for _ in range(self.count):
            characters.bring_in(visit, stock, self.name and names.new_name(self.name))


class WarpInvent(Action):
    stock: Stock
    gear: str

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        name, kit = sheets.new_name(visit, self.stock.name), tuple(map(str, gear.read_all(self.gear)))
        characters.bring_in(visit, replace(self.stock, name=name, gear=kit))


class WarpEquip(Typed):
    sheet: Ref | None
    item: str

    def run(self, visit: Visit) -> None:
        sheet = access.played(visit, WarpSheet, self.sheet)
        if not visit.is_gm:
            frays.require_peace(sheet)
        with turns.involving(visit, sheet):
            characters.equip(visit, sheet, gear.read(self.item))


class WarpDrop(Action):
    sheet: Ref | None
    item: str

    def run(self, visit: Visit) -> None:
        sheet = access.played(visit, WarpSheet, self.sheet)
        with turns.involving(visit, sheet):
            characters.drop(visit, sheet, match(self.item, sheet.gear, "gear on that sheet"))


class WarpSave(Typed):
    sheet: Ref | None
    ability: Ability
    reason: str

    def run(self, visit: Visit) -> None:
        fighting.save(
            visit, access.played(visit, WarpSheet, self.sheet), self.ability, names.tidy(self.reason)
        )


class WarpAttack(Action):
    sheet: Ref | None
    weapon: Ref | None
    step: int | None = None
    targets: str = ""
    edge: Edge = Edge()
    picked: tuple[int, ...] = ()

    def parties(self, visit: Visit) -> tuple[WarpSheet, list[WarpSheet], Gear]:
        """With no weapon named, it is the biggest that can harm the first target."""
        attacker = access.played(visit, WarpSheet, self.sheet, acting=True)
        targets = access.targets(visit, attacker, self.targets, self.picked)
        weapons = characters.weapons(visit, attacker)
        if self.weapon is None:
            weapons.sort(key=lambda each: each.scale < targets[0].scale)
        return attacker, targets, access.one_of(self.weapon, weapons, "weapon on that sheet")

    def run(self, visit: Visit) -> None:
        fighting.attack(visit, *self.parties(visit), self.edge, self.step)


class WarpTrick(Action):
    sheet: Ref | None
    trick: Ref | None
    step: int | None = None

    def run(self, visit: Visit) -> None:
        monster = access.played(visit, WarpSheet, self.sheet, acting=True)
        fighting.use_trick(visit, monster, access.one_of(self.trick, monster.tricks, "special"), self.step)


class WarpTend(Action):
    patient: Ref
    sheet: Ref | None = None

    def run(self, visit: Visit) -> None:
        """A GM who names no helper rules that it is done."""
        by_ruling = self.sheet is None and visit.is_gm
        helper = None if by_ruling else access.played(visit, WarpSheet, self.sheet, acting=True)
        recovery.tend(visit, helper, access.find(visit, WarpSheet, self.patient))


class WarpRest(Action):
    sheets: str | None
    long: bool

    def run(self, visit: Visit) -> None:
        """With no names a player rests all that is hers, and a GM the whole group."""
        if self.sheets:
            named = access.find_all(visit, WarpSheet, self.sheets)
            resting = [access.played(visit, WarpSheet, each.id) for each in named]
        else:
            group = (each for each in sheets.roster(visit, WarpSheet) if each.player or each.is_shared)
            resting = [each for each in group if access.may_play(visit, each) and not each.is_gone]
        recovery.rest(visit, resting, long=self.long)


class WarpHour(Action):
    def run(self, visit: Visit) -> None:
        visit.require_gm()
        recovery.pass_hour(visit)


class WarpHazard(Typed):
    targets: str
    damage: str

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        source = gear.with_properties(Gear(""), self.damage)
        fighting.hazard(visit, access.find_all(visit, WarpSheet, self.targets), source)


class WarpDrain(Typed):
    sheet: Ref
    ability: Ability
    amount: int
    die: int | None

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        recovery.drain(visit, access.find(visit, WarpSheet, self.sheet), self.ability, self.amount, self.die)


class WarpOverrule(Action):
    sheet: Ref
    numbers: dict[str, int]
    lasting: bool
    god: God | None
    fate: Fate | None

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        sheet = access.find(visit, WarpSheet, self.sheet)
        recovery.overrule(visit, sheet, self.numbers, self.god, self.fate, lasting=self.lasting)
