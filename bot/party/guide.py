"""What the small games' guides share: turns in a fight, and where a newcomer starts."""

from collections.abc import Iterator
from typing import ClassVar

from bot.features.guides import STORY_FOR_GMS, STORY_FOR_PLAYERS, Advice, Guide, TodoItem
from bot.features.registry import game_of
from bot.party import access
from bot.party.fight_views import ShowEncounter
from bot.party.panel import TurnPanel
from bot.party.party_game import THIS_GAME, party_game_of
from bot.party.sheet_views import ShowSheet, ShowSheets
from bot.store.context import CampaignContext
from bot.ui.messages import Button, Style
from bot.ui.rendering import mention_of
from bot.ui.text import escape, listing
from rules import deadlines
from rules.party import encounters, sheets, turns


class PartyGuide(Guide):
    """A small game's guide. A GM is shown the first line of `for_players` as well as `for_gms`."""

    for_players: ClassVar[tuple[str, ...]]
    for_gms: ClassVar[tuple[str, ...]]

    def own_characters(self, ctx: CampaignContext) -> list[int]:
        return [each.id for each in sheets.everyone(ctx) if access.is_own(ctx, each)]

    def all_own_characters(self, ctx: CampaignContext) -> list[int]:
        every = (each for kind in ctx.kinds(sheets.Sheet) for each in ctx.all(kind))
        return [each.id for each in every if access.is_own(ctx, each)]

    def todo_items(self, ctx: CampaignContext) -> Iterator[TodoItem]:
        for encounter in encounters.running(ctx):
            up = [sheets.sheet(ctx, id) for id in encounter.up]
            by = deadlines.due(ctx, encounter, turns.TurnTimeout())
            if mine := [escape(each.name) for each in up if access.is_own(ctx, each)]:
                act = Button("Act", TurnPanel(encounter.id, encounter.step))
                yield TodoItem(f"Your turn with {listing(turns.short_list(mine))}.", act, by)
            elif ctx.is_gm:
                late = turns.short_list(
                    [f"{mention_of(ctx, each.player)} with {escape(each.name)}" for each in up]
                )
                look = Button("Look", ShowEncounter(THIS_GAME, None, encounter.id))
                yield TodoItem(f"A fight waits for {listing(late)}.", look, by, others=True)

    def advice(self, ctx: CampaignContext) -> Advice:
        game, fights, own = party_game_of(ctx), access.encounters_here(ctx), self.own_characters(ctx)
        moment = f"a fight, {game.moment(fights[0].round, fights[0].segment)}" if fights else "story play"
        buttons = [Button("Party", ShowSheets(THIS_GAME))]
        if ctx.is_gm:
            step = "Tell the story. The commands roll the dice and keep the sheets."
        elif not own:
            step = f"Start with `{game_of(ctx).command_hint} create`."
        else:
            step = _players_step(ctx, [sheets.sheet(ctx, id) for id in own])
            buttons.insert(0, Button("My sheet", ShowSheet(THIS_GAME, own[0]), Style.MAIN))
        story = () if fights else STORY_FOR_GMS if ctx.is_gm else STORY_FOR_PLAYERS
        commands = self.for_players
        if ctx.is_gm:
            reveal = f"`{game_of(ctx).command_hint} party reveal` shows players an NPC's sheet"
            commands = (*self.for_gms, *self.for_players[:1], reveal, "`/gm undo` takes back a slip")
        elif own and all(sheets.sheet(ctx, id).life == "dead" for id in own):
            return Advice(moment, step, (), buttons)
        return Advice(moment, step, [*story, *commands], buttons)


def _players_step(ctx: CampaignContext, own: list[sheets.Sheet]) -> str:
    characters = [each for each in own if each.is_character] or own
    if not (able := [each for each in characters if not each.incapacity]):
        last, command = characters[-1], game_of(ctx).command_hint
        unless = "" if last.life == "dead" else "If that is for good, "
        state = f"{escape(last.name)} is {last.incapacity}, and can't act."
        return f"{state} {unless}`{command} create` makes someone new."
    if any(each.encounter for each in able):
        return "Press Act when you are called."
    return "Post as your character, and roll when asked."
