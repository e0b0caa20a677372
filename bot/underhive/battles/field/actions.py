"""Changing a battle's map, and who stands where on it."""

from bot.requests import Action
from bot.store.visit import Visit
from bot.underhive import lookup
from bot.underhive.battles.lookup import is_visible, live_battle, on_field
from rules.underhive.battle import deeds
from rules.underhive.battle.actors import Actor
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.movement import hiding, places
from rules.underhive.battle.rounds import flow
from rules.underhive.battle.setup import editing, redeployment


class BuildOnField(Action):
    heavy = True

    what: str
    first: str
    last: str | None = None

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        battle = live_battle(visit)
        first, last = squares.parse(self.first), squares.parse(self.last or self.first)
        with visit.within(battle.scene):
            editing.build(visit, battle, self.what, first, last)
            flow.carry_on(visit, battle.id)


class PlaceFighter(Action):
    """A GM can put anyone anywhere. A player can change where her own start, until her side has acted."""

    heavy = True

    fighter: str
    square: str

    def run(self, visit: Visit) -> None:
        battle, square = live_battle(visit), squares.parse(self.square)
        editing.battlefield(visit, battle)
        fighter = lookup.fighter(visit, self.fighter, on_field(visit, battle.id))
        deeds.require_present(visit, battle, fighter.id)
        actor = Actor(visit, fighter.id)
        with visit.within(battle.scene):
            if visit.is_gm and not (visit.me.teams and actor.state.hidden):
                _put(visit, actor, square)
            else:
                lookup.own_fighter(visit, fighter.id)
                redeployment.redeploy(actor, square)
            flow.carry_on(visit, battle.id)


def _put(visit: Visit, actor: Actor, square: Square) -> None:
    """A refusal would tell a GM who plays, and nobody else, where a rival hides. So it is found in public."""
    there = places.others(actor).get(square)
    if there and not is_visible(visit, there):
        hiding.reveal(Actor(visit, there.id))
    else:
        editing.put(actor, square)
