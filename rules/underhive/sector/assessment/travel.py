"""Where fighters can get to in one turn, and which orders that allows.

Nothing here reads a rival's orders or an unscouted hex, so no list or refusal can give one away.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property

from rules.underhive.catalogue import Game
from rules.underhive.profiles import is_ganger
from rules.underhive.records import Fighter, Gang
from rules.underhive.sector import grid, hexes
from rules.underhive.sector.assessment import conditions
from rules.underhive.sector.hexes import Crowd, Hex
from rules.underhive.sector.records import Journey, Order


class TravelOptions:
    """One gang's routes, as the map stands. Make another once it has changed."""

    def __init__(self, game: Game, gang: int, crowd: Crowd | None = None) -> None:
        self.game = game
        self.gang = gang
        self.held = {each.spot for each in game.under(Hex, gang)}
        self._crowd = crowd
        self._walks: dict[str, set[str]] = {}
        self._rides: dict[str, set[str]] = {}

    @cached_property
    def crowd(self) -> Crowd:
        return hexes.crowd(self.game) if self._crowd is None else self._crowd

    @cached_property
    def parties(self) -> dict[str, list[Fighter]]:
        return hexes.parties(self.game, self.gang)

    @cached_property
    def maglev_runs(self) -> bool:
        return not any(each.maglev == "stopped" for each in conditions.upon(self.game, self.gang))

    @cached_property
    def express(self) -> bool:
        return any(each.maglev == "express" for each in conditions.upon(self.game, self.gang))

    def start(self, fighter: Fighter) -> str:
        return hexes.whereabouts(self.game, fighter)

    def walk(self, start: str) -> set[str]:
        """Return the hexes that free movement reaches: across the gang's contiguous hexes, then one step."""
        if start not in self._walks:
            reached, crossing = {start}, [start]
            for spot in crossing:
                for step in hexes.neighbours(self.game, spot):
                    if step.spot not in reached and not step.hazard:
                        reached.add(step.spot)
                        if start in self.held and step.spot in self.held:
                            crossing.append(step.spot)
            self._walks |= dict.fromkeys(crossing, reached)
        return self._walks[start]

    def ride(self, start: str) -> set[str]:
        """Board a line anywhere that free movement reaches, and leave it anywhere along it."""
        if start not in self._rides:
            walk, lines = self.walk(start), hexes.require_sector(self.game).lines if self.maglev_runs else ()
            boarded = [line for line in lines if not walk.isdisjoint(line.spots)]
            stops = {spot for line in (lines if boarded and self.express else boarded) for spot in line.spots}
            self._rides[start] = {spot for spot in stops if not hexes.hex_at(self.game, spot).hazard}
        return self._rides[start]

    def reach(self, start: str, task: Journey) -> set[str]:
        if task == "move":
            return self.walk(start)
        return self.ride(start) if task == "maglev" else self.walk(start) | self.ride(start)

    def way_home(self, fighter: Fighter) -> str | None:
        """Return the nearest of the gang's hexes that she can get to."""
        if (start := self.start(fighter)) in self.held:
            return start
        return grid.nearest(start, self.held & (self.walk(start) | self.ride(start)))

    def holds_claim(self, fighter: Fighter) -> bool:
        here = hexes.hex_at(self.game, self.start(fighter))
        wanted = here.claimable and hexes.intruders(self.game, here, [self.gang])
        return bool(wanted) and is_ganger(fighter, self.game.catalogue)

    def claim_holders(self, fighters: Iterable[Fighter]) -> dict[str, Fighter]:
        """Return one of these fighters for each hex in which they hold a claim."""
        return {self.start(each): each for each in fighters if self.holds_claim(each)}

    def is_unknown(self, there: Hex) -> bool:
        return there.claimable and self.gang not in there.scouted_by and not there.landmark

    def starts_a_fight(self, order: Order) -> bool:
        """Return whether an order starts a confrontation. Continuing or joining an occupation does not."""
        if not order.to:
            return False
        if self.is_hostile(hexes.hex_at(self.game, order.to)):
            return order.to not in self.parties
        return order.task == "assault"

    def is_hostile(self, there: Hex) -> bool:
        """Return whether a rival holds a hex, or stands in a free one, and would be confronted there."""
        if there.shared or hexes.force_of(self.game, self.gang):
            return False
        if there.owner is not None:
            return not hexes.is_welcome(self.game, self.gang, there.owner)
        rivals = hexes.intruders(self.game, there, self.crowd.get(there.spot, ()))
        return not all(hexes.at_peace(self.game, self.gang, rival) for rival in rivals)

    def destinations(self, fighters: Sequence[Fighter], task: Journey) -> list[Hex]:
        """Return the hexes that they can all be ordered to, the nearest first."""
        starts = list(dict.fromkeys(map(self.start, fighters)))
        spots = set.intersection(*(self.reach(start, task) for start in starts))
        if task in ("move", "maglev") and len(starts) == 1:
            spots -= set(starts)
        nearest_first = sorted(spots, key=lambda spot: (grid.distance(starts[0], spot), grid.place(spot)))
        places = (hexes.hex_at(self.game, spot) for spot in nearest_first)
        return [there for there in places if not self.why_pointless(task, there)]

    def too_far(self, fighter: Fighter, task: Journey, there: Hex) -> str | None:
        start, spot = self.start(fighter), there.spot
        if spot in self.reach(start, task):
            return None
        if there.hazard:
            return f"{spot} is a Hazard Territory, and the Arbites let nobody in."
        if task == "move" and spot in self.ride(start):
            return f"{spot} is too far for {fighter.name} to walk. Take the Maglev."
        if task == "maglev" and not self.maglev_runs:
            return "The Maglev is not running this turn. Move on foot."
        if task == "maglev" and spot in self.walk(start):
            return f"No line that {fighter.name} can board stops at {spot}. Move there on foot."
        at_home = start in self.held
        pace = "crosses the gang's own land and one hex more" if at_home else "moves one hex a turn"
        return (
            f"{fighter.name} can't reach {spot} this turn. From {start} a fighter {pace}, "
            "or boards one Maglev line within that reach and rides along it."
        )

    def why_pointless(self, task: Journey, there: Hex) -> str | None:
        """Return why there is nothing of the kind to be done in a hex."""
        if task == "assault":
            return self._nobody_to_assault(there)
        return self._nothing_to_gain(task, there) if task in ("scout", "claim") else None

    def _nobody_to_assault(self, there: Hex) -> str | None:
        if there.owner not in (None, self.gang):
            return None
        others = self.crowd.get(there.spot, {}).keys() - {self.gang}
        if there.owner is None and not others:
            return f"Nobody holds {there.spot}, and no rival stands in it. Claim it, or move there."
        if there.shared:
            return None if others else f"{there.spot} is the gang's own station, and no rival stands in it."
        if there.owner == self.gang and not any(hexes.force_of(self.game, other) for other in others):
            return f"{there.spot} is the gang's own. Invaders there are confronted without any order."
        return None

    def _nothing_to_gain(self, task: Journey, there: Hex) -> str | None:
        spot, owner = there.spot, there.owner
        if owner == self.gang and there.claimable:
            return f"{spot} is the gang's own already."
        if there.ground == "station":
            return f"{spot} is a station. It falls to whoever holds all the territory around it."
        if not there.claimable:
            return f"{spot} is neutral ground, with nothing to find or keep. Move there instead."
        if task == "scout" and not self.is_unknown(there):
            return f"The gang knows what is in {spot} already. Claim it, or move there."
        if task == "claim" and owner is not None and hexes.is_welcome(self.game, self.gang, owner):
            return f"The gang is a guest of {self.game.get(Gang, owner).name}. Only an assault takes {spot}."
        return None
