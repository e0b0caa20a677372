"""The private panel from which a turn is played."""

from dataclasses import replace
from typing import Literal

from bot.core.requests import Ref
from bot.features.registry import game_of
from bot.party import access
from bot.party.actions import PassAllTurns, PassTurn
from bot.party.party_game import THIS_GAME, party_game_of
from bot.party.sheet_views import ShowSheet
from bot.store.context import CampaignContext
from bot.ui.messages import SELECT_LIMIT, Button, Message, Page, Select, SelectOption, lines
from bot.ui.text import escape, listing, small
from rules.errors import Refusal, StaleButton
from rules.party import encounters, sheets, turns
from rules.party.encounters import Encounter
from rules.party.sheets import Sheet


class TurnPanel(Page, tag="FrayPanel"):
    """Who acts, with what, and on whom. `choosing` is what a select's `picked` stands for."""

    encounter: int
    step: int
    sheet: int = 0
    weapon: int = 0
    choosing: Literal["", "sheet", "weapon"] = ""
    picked: tuple[int, ...] = ()

    def show(self, ctx: CampaignContext) -> Message:
        encounter = access.encounter_by_id(ctx, self.encounter)
        if encounter.over or encounter.step != self.step:
            raise StaleButton("from an earlier turn")
        up = [sheets.sheet(ctx, id) for id in encounter.up]
        if not (mine := [each for each in up if access.may_play(ctx, each)][:SELECT_LIMIT]):
            raise Refusal(
                f"The fight is waiting for {listing(turns.short_list([each.name for each in up]))}."
            )
        sheet, weapon = self.sheet, self.weapon
        if self.picked and self.choosing == "sheet":
            sheet, weapon = self.picked[0], 0
        elif self.picked and self.choosing == "weapon":
            weapon = self.picked[0]
        actor = next((each for each in mine if each.id == sheet), mine[0])
        return replace(self, sheet=actor.id, weapon=weapon, picked=())._draw(ctx, encounter, actor, mine)

    def _draw(self, ctx: CampaignContext, encounter: Encounter, actor: Sheet, mine: list[Sheet]) -> Message:
        game = party_game_of(ctx)
        weapons = game.weapons(ctx, actor)[:SELECT_LIMIT]
        foes = (sheets.sheet(ctx, id) for id in encounter.foes_of(actor.id))
        standing = [each for each in foes if not each.incapacity][:SELECT_LIMIT]
        targets = [SelectOption(each.id, each.name, game.summary(ctx, each)) for each in standing]
        controls: list[Button | Select] = []
        if len(mine) > 1:
            who = [SelectOption(each.id, each.name, chosen=each is actor) for each in mine]
            controls.append(Select("Who acts", replace(self, choosing="sheet"), who))
        if len(weapons) > 1:
            what = [SelectOption(at, name, chosen=at == self.weapon) for at, name in enumerate(weapons)]
            controls.append(Select("Weapon", replace(self, choosing="weapon"), what))
        if self.weapon < len(weapons):
            attack = game.attack(actor, self.weapon, self.step)
            many = game.hits_many(ctx, actor, self.weapon)
            controls.append(Select(f"Attack with {weapons[self.weapon]}", attack, targets, many))
        controls += game.other_moves(ctx, actor, self.step)
        controls.append(Button("Pass", PassTurn(THIS_GAME, actor.id, self.step)))
        if sum(access.is_own(ctx, each) for each in mine) > 1:
            controls.append(Button("All mine pass", PassAllTurns(encounter.id, self.step)))
        controls.append(Button("Sheet", ShowSheet(THIS_GAME, actor.id)))
        hint = small(f"For {game.extras}, use `{game_of(ctx).command_hint} attack`.") if game.extras else None
        return Message(lines(f"**{escape(actor.name)}** {escape(game.brief(actor))}", hint), controls)


def panel_again(ctx: CampaignContext, actor: Ref | None, step: int | None) -> Message | None:
    """Keep a panel open after one of its moves that left the turn to play."""
    if step is None or not isinstance(actor, int):
        return None
    encounter = encounters.encounter_of(ctx, actor)
    if encounter and encounter.waits_for(actor, step):
        return TurnPanel(encounter.id, step, actor).show(ctx)
    return None
