"""The one reminder that a turn in a fight gets."""

from typing import Any

from bot.core.dispatch import case_of
from bot.party.fight_views import short_names
from bot.party.panel import TurnPanel
from bot.ui.messages import Button, Message, Style
from bot.ui.rendering import RenderContext, render_event
from bot.ui.text import when
from rules.party import turns
from rules.party.encounters import Encounter
from rules.play import Event, Play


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
    players = " ".join(map(view.call, dict.fromkeys(player for _, player in event.up)))
    who = short_names(view, (id for id, _ in event.up))
    return Message(
        f"Still waiting: {players} with {who}, until {when(event.by)}.",
        [Button("Act", TurnPanel(event.encounter, event.step), Style.MAIN)],
    )
