"""How reinforcements read."""

from bot.core.dispatch import case_of
from bot.games.underhive.context import View
from bot.ui.messages import lines
from bot.ui.rendering import render_event
from rules.underhive.battle.setup.starting import Reinforced


@case_of(render_event)
def show_reinforced(event: Reinforced, view: View) -> str:
    sides: dict[int, list[int]] = {}
    for fighter, side in event.fighters:
        sides.setdefault(side, []).append(fighter)
    return lines(
        f"{view.names(ids)} **{'joins' if len(ids) == 1 else 'join'} the battle** for {view.name(side)}."
        for side, ids in sides.items()
    )
