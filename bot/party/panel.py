"""The private panel from which a turn is played."""

from dataclasses import replace
from typing import Literal

from bot.party import access
from bot.party.actions import PassFrayTurn, PassFrayTurns
from bot.party.sheet_views import ShowSheet
from bot.party.tables import THIS_GAME, table_of
from bot.requests import Ref
from bot.store.visit import Visit
from bot.ui.messages import SELECT_LIMIT, Button, Message, Page, Pick, Select, lines
from bot.ui.text import escape, listing, small
from rules.errors import Refusal
from rules.party import frays, sheets, turns
from rules.party.frays import Fray
from rules.party.sheets import Sheet


class FrayPanel(Page):
    """Who acts, with what, and on whom. `choosing` is what a select's `picked` stands for."""

    fray: int
    step: int
    sheet: int = 0
    weapon: int = 0
    choosing: Literal["", "sheet", "weapon"] = ""
    picked: tuple[int, ...] = ()

    def show(self, visit: Visit) -> Message:
        fray = access.fray_by_id(visit, self.fray)
        if fray.over or fray.step != self.step:
            raise Refusal(turns.STALE)
        up = [sheets.sheet(visit, id) for id in fray.up]
        if not (mine := [each for each in up if access.may_play(visit, each)][:SELECT_LIMIT]):
            raise Refusal(f"The fight is waiting for {listing(turns.roll_call([each.name for each in up]))}.")
        sheet, weapon = self.sheet, self.weapon
        if self.picked and self.choosing == "sheet":
            sheet, weapon = self.picked[0], 0
        elif self.picked and self.choosing == "weapon":
            weapon = self.picked[0]
        actor = next((each for each in mine if each.id == sheet), mine[0])
        return replace(self, sheet=actor.id, weapon=weapon, picked=())._draw(visit, fray, actor, mine)

    def _draw(self, visit: Visit, fray: Fray, actor: Sheet, mine: list[Sheet]) -> Message:
        table = table_of(visit)
        weapons = table.weapons(visit, actor)[:SELECT_LIMIT]
        foes = (sheets.sheet(visit, id) for id in fray.foes_of(actor.id))
        standing = [each for each in foes if not each.trouble][:SELECT_LIMIT]
        targets = [Pick(each.id, each.name, table.summary(visit, each)) for each in standing]
        controls: list[Button | Select] = []
        if len(mine) > 1:
            who = [Pick(each.id, each.name, chosen=each is actor) for each in mine]
            controls.append(Select("Who acts", replace(self, choosing="sheet"), who))
        if len(weapons) > 1:
            what = [Pick(at, name, chosen=at == self.weapon) for at, name in enumerate(weapons)]
            controls.append(Select("Weapon", replace(self, choosing="weapon"), what))
        if self.weapon < len(weapons):
            attack = table.attack(actor, self.weapon, self.step)
            many = table.hits_many(visit, actor, self.weapon)
            controls.append(Select(f"Attack with {weapons[self.weapon]}", attack, targets, many))
        controls += table.other_moves(visit, actor, self.step)
        controls.append(Button("Pass", PassFrayTurn(THIS_GAME, actor.id, self.step)))
        if sum(access.is_own(visit, each) for each in mine) > 1:
            controls.append(Button("All mine pass", PassFrayTurns(fray.id, self.step)))
        controls.append(Button("Sheet", ShowSheet(THIS_GAME, actor.id)))
        hint = small(f"For {table.extras}, use `/{table.command} attack`.")
        return Message(lines(f"**{escape(actor.name)}** {escape(table.brief(actor))}", hint), controls)


def panel_again(visit: Visit, actor: Ref | None, step: int | None) -> Message | None:
    """Keep a panel open after one of its moves that left the turn to play."""
    if step is None or not isinstance(actor, int):
        return None
    fray = frays.fray_of(visit, actor)
    return FrayPanel(fray.id, step, actor).show(visit) if fray and fray.waits_for(actor, step) else None
