"""Tells the clock which event opens a turn, so that it can count the turns in which nobody played."""

from bot.delivery.sleeping import turn_opening
from rules.underhive.sector.turns import PhaseOpened


@turn_opening.register
def _(event: PhaseOpened) -> dict[str, str] | None:
    return {"tag": event.tag, "phase": event.phase} if event.phase == "assessment" else None
