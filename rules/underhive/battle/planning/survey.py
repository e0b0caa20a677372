"""How good each square of a map is to a fighter on autopilot, in foes taken down."""

from functools import cached_property
from math import inf

from rules.underhive.battle.consequences import swimming
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.paths import Route
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.movement import routes
from rules.underhive.battle.planning import purpose, tactics, threats
from rules.underhive.battle.planning.shots import Gunnery
from rules.underhive.battle.state import positions
from rules.underhive.battle.state.actors import Actor, enemies, friends

FOES_WEIGHED, FRIENDS_WEIGHED, SQUARES_WEIGHED = 10, 9, 10
# How much the harm that she draws counts against a square, and how much more once she need only wait to win.
CAUTION, AHEAD = 1.1, 1.7
# The longer a battle lasts, the readier she is to force it, and by this round her caution is at its least.
RECKLESS_BY = 20
LEAST_CAUTION = 0.05
# With no gun she has to close in, so she minds fire less.
GUNLESS_CAUTION = 0.3
# The share of its next shot that a square is worth to a gun that must be braced: to move to, and to start on.
PROSPECT, OPENING = 0.45, 0.7
# How much a foe's overwatch counts against a move. A hit costs her this turn as well as the next.
WATCHED = 1.25
# The worth of cover against foes yet to come, of a friend to allow a pinning test, and of her Leader's nerve.
SHELTER, COMPANY, LED = 0.025, 0.06, 0.02
# What it costs to take cover in flammable gas.
GAS = 0.02
# How much worse fire is beside a drop, and beside a river that would harm her.
LEDGE, BANK = 1.4, 2


class Survey:
    """One fighter's look at the map."""

    def __init__(self, actor: Actor) -> None:
        self.actor, self.terrain, self.battle, self.here = actor, actor.terrain, actor.battle, actor.at
        self.ways = routes.RouteFinder(actor)
        known = enemies(actor, FOES_WEIGHED)
        self.foes = [foe for foe in known if foe.state.standing]
        near = sorted(friends(actor), key=lambda each: squares.apart(each.at, self.here))[:FRIENDS_WEIGHED]
        self.friends = [each.at for each in near]
        self.leaders = [each.at for each in near if each.has.leads]
        self.threats = threats.facing(actor, self.foes, near)
        self.watchers = [each for each in self.threats if each.foe.state.watch]
        self.gunnery = Gunnery(actor, self.foes or known, self.threats)
        guns = self.gunnery.guns
        self.braced = bool(guns) and guns[0].braced
        self.goal, self.urge = purpose.of(actor, self.foes, armed=bool(guns), braced=self.braced)
        self.worth = tactics.fighter_worth(actor)
        self.caution = CAUTION * max(LEAST_CAUTION, 1 - self.battle.round / RECKLESS_BY)
        self.caution *= (1 if guns else GUNLESS_CAUTION) * (AHEAD if purpose.is_ahead(actor) else 1)
        self.reach = actor.reach

    @cached_property
    def _way(self) -> Route:
        """The start of the way to her goal, a little further than she can run."""
        route = (self.ways.beside(self.goal) if self.urge else None) or []
        ahead = [step for step in route if step[1] <= self.reach + 2]
        return ahead or [(self.goal, squares.apart(self.here, self.goal))]

    def gained(self, at: Square) -> float:
        """Return the metres that a square gains along her way. One that is walled off from it gains none."""
        for point, metres in self._way[::-3]:
            if threats.view(self.terrain, at, point) or len(self._way) == 1:
                return metres - squares.apart(at, point)
        return next((metres for point, metres in self._way if point == at), -squares.apart(at, self.here))

    def likely_runs(self, reached: list[Square]) -> list[Square]:
        """Keep the runs worth a close look: on her way, to cover, and for a big gun furthest to each side."""
        if not reached:
            return []
        forward = sorted(reached, key=lambda at: squares.apart(at, self._way[-1][0]))
        on_the_way = [at for at, _ in self._way if at in reached][-1:]
        sheltered = [at for at in forward if self.terrain.shelter(at)]
        spread = sheltered[:: 1 + len(sheltered) // (SQUARES_WEIGHED + 1)]
        sides = [min(reached), max(reached), forward[-1]] if self.braced else []
        return list(dict.fromkeys([*on_the_way, forward[0], *spread, *sides]))

    def danger(self, at: Square, besides: Actor | None = None) -> float:
        """Return the cost of the fire that she would draw on a square. She can be taken down only once."""
        among = [each for each in self.threats if each.foe != besides] if besides else self.threats
        fire = sum(threat.added_by(at, self.worth) for threat in among)
        if fire and (below := self.terrain.drops(at)):
            wet = any(self.terrain.tiles[each].kind == "liquid" for each in below)
            fire *= BANK if wet and swimming.hazards_to(self.actor) else LEDGE
        if at != self.here:
            fire += WATCHED * self.worth * sum(each.overwatch_on(at) for each in self.watchers)
        return self.caution * fire / (1 + fire / (2 * self.worth))

    def place(self, at: Square) -> float:
        """Return what it is worth to end her turn on a square, apart from the fire there."""
        worth = self._ground(at) + (self.urge * self.gained(at) if at != self.here else 0)
        return worth + (PROSPECT * self.gunnery.prospect(at) if self.braced else 0)

    def _ground(self, at: Square) -> float:
        """Return what a square is worth for its cover, its company and its air."""
        terrain, river, worth = self.terrain, self.battle.river, 0.0
        if terrain.shelter(at):
            worth += -GAS if river and terrain.from_liquid.get(at, inf) <= river.gas else SHELTER
        if any(squares.apart(at, friend) <= positions.ALLY_NEAR for friend in self.friends):
            worth += COMPANY
        if any(squares.apart(at, leader) <= positions.LEADER_NEAR for leader in self.leaders):
            worth += LED
        return worth - (at in self.ways.unsafe)

    def best_start(self, among: list[Square]) -> Square:
        """Return the square from which she would best open fire, were she set down there."""

        def worth(at: Square) -> float:
            return self._ground(at) + OPENING * self.gunnery.prospect(at) - self.danger(at)

        return max(among, key=worth)
