"""The turn panel's buttons for the doors beside a fighter."""

from bot.games.underhive.battles.field.actions import WorkDoor
from bot.ui.messages import Button
from rules.underhive.battle.movement import doors
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.turn import legal_actions


def door_buttons(actor: Actor) -> list[Button]:
    buttons = []
    for action in legal_actions.legal(legal_actions.door_actions(actor)):
        verb = "Open" if doors.is_shut(actor, doors.beside(actor)[action.side]) else "Shut"
        buttons.append(
            Button(f"{verb} {action.side} door", WorkDoor(actor.id, actor.battle.step, action.side))
        )
    return buttons
