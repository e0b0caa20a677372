"""The base classes of actions and attacks. The actions themselves are in `turn.fighter_actions`."""

from typing import Any

from rules.errors import Refusal
from rules.references import Id
from rules.tagged import Tagged
from rules.underhive.battle.consequences import swimming
from rules.underhive.battle.field import shapes
from rules.underhive.battle.field.layout import Cover
from rules.underhive.battle.state import positions
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.records import Situation
from rules.underhive.catalogue import Mode

# The metres between two who fight hand to hand.
ARMS_LENGTH = 1


class FighterAction(Tagged, tag="Deed"):
    fighter: Id

    @property
    def others(self) -> tuple[int, ...]:
        """Everyone else that it names."""
        return ()

    def check(self, actor: Actor) -> None:
        """Refuse it if it can't be done. This rolls nothing, and changes nothing."""
        if swimming.is_swimming(actor):
            raise Refusal(f"{actor.name} is in the river, and can only swim. Use /move.")

    def carry_out(self, actor: Actor) -> bool:
        """Do it, and return whether her turn is over."""
        raise NotImplementedError


class TargetedAction(FighterAction, tag="Aimed"):
    """An attack on a target. In freeform, what is left as None is as the target's player last had it."""

    target: Id
    range: int | None = None
    cover: Cover | None = None
    ally_near: bool | None = None
    area: tuple[Id, ...] = ()
    edge: tuple[Id, ...] = ()

    @property
    def others(self) -> tuple[int, ...]:
        return self.target, *self.area, *self.edge

    @property
    def stated(self) -> dict[str, Any]:
        """What its player said that the GM can correct, by field."""
        return {"range": self.range, "cover": self.cover, "ally_near": self.ally_near}

    def check(self, actor: Actor) -> None:
        super().check(actor)
        require_freeform_for(actor, self.range, self.cover, self.ally_near, self.edge or None)

    def aimed_at(self, actor: Actor) -> tuple[Actor, Situation]:
        target = Actor(actor.game, self.target)
        situation = positions.situation(
            target, by=actor, range=self.range, cover=self.cover, ally_near=self.ally_near
        )
        return target, situation

    def _nearby(self, actor: Actor, mode: Mode) -> tuple[list[Actor], list[Actor]]:
        """Return the others in its area, and those at its edge.

        In freeform, whoever is fighting the target is beside her, and needs no naming.
        """
        area, edge = ([Actor(actor.game, id) for id in ids] for ids in (self.area, self.edge))
        if mode.area and not actor.mapped:
            beside = [each for each in Actor(actor.game, self.target).foes if each not in area + edge]
            if mode.template:
                edge += [each for each in beside if each != actor]
            elif zone := shapes.by_rim(ARMS_LENGTH - mode.blast):
                (area if zone == "inside" else edge).extend(beside)
        return area, edge


def require_freeform_for(actor: Actor, *options: object) -> None:
    """Refuse, on a map, options that only freeform needs."""
    if actor.mapped and any(each is not None for each in options):
        raise Refusal("The map settles range, cover, height and who is near. Leave them out.")
