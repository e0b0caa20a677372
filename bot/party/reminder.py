"""The one reminder that a turn in a fight gets."""

from typing import Any

from bot.party.fight_views import roll_call
from bot.party.panel import FrayPanel
from bot.ui.messages import Button, Message, Style
from bot.ui.reminding import REMINDERS
from bot.ui.telling import Voice, tell
from bot.ui.text import when
from rules.party import turns
from rules.party.frays import Fray
from rules.play import Event, Play


class FrayStillWaits(Event):
    fray: int
    step: int
    up: tuple[tuple[int, int | None], ...]
    by: int


def _remind(play: Play[Any], id: int, by: int) -> Event | None:
    """Once a turn has passed unplayed, the table is away, and each turn's own call is enough."""
    fray = play.get(Fray, id)
    return None if fray.lapses else FrayStillWaits(id, fray.step, turns.players_up(play, fray), by)


REMINDERS[turns.FrayLapse] = _remind


@tell.register
def _(event: FrayStillWaits, voice: Voice) -> Message:
    players = " ".join(map(voice.call, dict.fromkeys(player for _, player in event.up)))
    who = roll_call(voice, (id for id, _ in event.up))
    return Message(
        f"Still waiting: {players} with {who}, until {when(event.by)}.",
        [Button("Act", FrayPanel(event.fray, event.step), Style.MAIN)],
    )
