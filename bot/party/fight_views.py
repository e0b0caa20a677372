"""A fight's posts, its status, and the one reminder that a turn gets."""

from collections.abc import Iterable
from typing import Any

from bot.core.dispatch import case_of
from bot.core.requests import Ref
from bot.party import access
from bot.party.actions import PassTurn
from bot.party.panel import TurnPanel
from bot.party.party_game import THIS_GAME, party_game_of
from bot.store.context import CampaignContext
from bot.ui.messages import Button, Message, Page, Style, lines
from bot.ui.rendering import RenderContext, StatusPost, render_event
from bot.ui.text import clip, escape, listing, small, when
from rules.party import sheets, turns
from rules.party.encounters import (
    Encounter,
    EncounterBegan,
    EncounterEnded,
    EncounterPaused,
    SheetsMoved,
    TurnCame,
)
from rules.play import Event, Play

NEXT_SHOWN = 6


def status(ctx: CampaignContext, encounter: Encounter) -> str:
    game = party_game_of(ctx)

    def row(id: int) -> str:
        sheet = sheets.sheet(ctx, id)
        state = "has left" if id in encounter.gone else escape(game.summary(ctx, sheet))
        return f"{'▶ ' if id in encounter.up else ''}**{escape(sheet.name)}** {state}"

    later = [] if encounter.over else turns.order(ctx, encounter)[len(encounter.up) :][:NEXT_SHOWN]
    order = ", ".join(escape(sheets.sheet(ctx, id).name) for _, id in later)
    return lines(
        f"**{'The fight is over' if encounter.over else game.moment(encounter.round, encounter.segment)}**",
        map(row, encounter.sides[0]),
        small("against"),
        map(row, encounter.sides[1]),
        order and small(f"Then: {order}"),
    )


def encounter_status(ctx: CampaignContext, id: int) -> StatusPost:
    encounter = ctx.get(Encounter, id)
    title = " against ".join(clip(sheets.sheet(ctx, side[0]).name, 45) for side in encounter.sides if side)
    return StatusPost(
        title, Message(status(ctx, encounter), [Button("Details", ShowEncounter(THIS_GAME, None, id))])
    )


class ShowEncounter(Page, tag="ShowFray"):
    system: str
    member: Ref | None
    encounter: int | None = None

    def show(self, ctx: CampaignContext) -> Message:
        party_game_of(ctx, self.system)
        if self.encounter:
            encounter = access.encounter_by_id(ctx, self.encounter)
        else:
            encounter = access.encounter_meant(ctx, self.member)
        act = [] if encounter.over else [Button("Act", TurnPanel(encounter.id, encounter.step), Style.MAIN)]
        return Message(status(ctx, encounter), act)


def short_names(view: RenderContext, ids: Iterable[int]) -> str:
    return listing(turns.short_list([view.name(id) for id in ids]))


@case_of(render_event)
def show_encounter_began(event: EncounterBegan, view: RenderContext) -> str:
    return f"**A fight begins:** {' against '.join(short_names(view, side) for side in event.sides)}."


@case_of(render_event)
def show_turn_came(event: TurnCame, view: RenderContext) -> Message:
    buttons = [Button("Act", TurnPanel(event.encounter, event.step), Style.MAIN)]
    if len(event.up) == 1:
        buttons.append(Button("Pass", PassTurn(THIS_GAME, event.up[0][0], event.step)))
    buttons.append(Button("Status", ShowEncounter(THIS_GAME, None, event.encounter)))
    if not event.fresh:
        return Message(f"Still to act: {short_names(view, (id for id, _ in event.up))}.", buttons)
    players = dict.fromkeys(player for _, player in event.up)
    who = "; ".join(
        f"{view.ping(player)} with {short_names(view, (id for id, owner in event.up if owner == player))}"
        for player in players
    )
    moment = party_game_of(view.ctx).moment(event.round, event.segment)
    return Message(lines(f"**{moment}:** {who}", small(f"The turn passes at {when(event.by)}.")), buttons)


@case_of(render_event)
def show_sheets_moved(event: SheetsMoved, view: RenderContext) -> str:
    who = short_names(view, event.sheets)
    passes = "passes" if len(event.sheets) == 1 else "pass"
    return {
        "joined": f"{who} joins the fight.",
        "left": f"{who} flees or surrenders, and is out of the fight.",
        "passed": f"{who} uses the turn: {view.words}" if view.words else f"{who} {passes}.",
        "lapsed": f"Time is up, so the turn passes for {who}.",
    }[event.how]


@case_of(render_event)
def show_encounter_paused(event: EncounterPaused, view: RenderContext) -> str:
    return f"{view.ping(None)} Nobody has acted for a while, so this fight waits until somebody does."


@case_of(render_event)
def show_encounter_ended(event: EncounterEnded, view: RenderContext) -> str:
    winners = f" Left standing: {short_names(view, event.winners)}." if event.winners else ""
    return f"**The fight is over.**{winners}"


class TurnStillWaits(Event, tag="FrayStillWaits"):
    encounter: int
    step: int
    up: tuple[tuple[int, int | None], ...]
    by: int


def turn_reminder(play: Play[Any], id: int, by: int) -> Event | None:
    """Return a reminder, unless a turn has already lapsed: the players are then likely to be away."""
    encounter = play.get(Encounter, id)
    if encounter.lapses:
        return None
    return TurnStillWaits(id, encounter.step, turns.players_up(play, encounter), by)


@case_of(render_event)
def show_turn_still_waits(event: TurnStillWaits, view: RenderContext) -> Message:
    players = " ".join(map(view.ping, dict.fromkeys(player for _, player in event.up)))
    who = short_names(view, (id for id, _ in event.up))
    return Message(
        f"Still waiting: {players} with {who}, until {when(event.by)}.",
        [Button("Act", TurnPanel(event.encounter, event.step), Style.MAIN)],
    )
