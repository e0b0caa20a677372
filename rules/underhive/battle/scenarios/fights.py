"""Scenarios that are won by driving the foe off."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rules.dice import Chart
from rules.underhive import territory
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.paths import largest_connected_area
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.field.terrain import Terrain
from rules.underhive.battle.placement import deployment
from rules.underhive.battle.scenarios.scenario import Scenario, Verdict, gangs_of, highest, pay, spot
from rules.underhive.battle.state import events
from rules.underhive.battle.state.actors import Actor, terrain
from rules.underhive.battle.state.records import Battle, Combatant, Objective
from rules.underhive.catalogue import Game
from rules.underhive.records import Fighter, Territory


class GangFight(Scenario):
    name = "Gang Fight"
    text = "Drive the other gangs off the field."

    def reward(self, game: Game, battle: Battle, combatants: list[Combatant]) -> None:
        """Award a crushing winner one of a loser's territories, in a campaign battle with no other stake."""
        out = Counter(each.side for each in combatants if each.body.health == "out")
        if battle.winner is None or battle.turn is None or battle.stake:
            return
        for side in battle.sides:
            lands = game.under(Territory, side)
            if side != battle.winner and len(lands) > 1 and out[side] >= 3 * max(1, out[battle.winner]):
                land = game.pick(lands, "Territory")
                game.put(replace(land, gang=battle.winner))
                game.emit(events.Rewarded(battle.winner, battle.scenario, 0, land.kind))


class Scavengers(Scenario):
    name = "Scavengers"
    text = "Hold the most loot after round 8. Each piece is worth D6x5 credits, and 1 XP to its carrier."
    rounds = 8
    SPOTS = ((0.5, 0.5), (0.2, 0.45), (0.8, 0.55), (0.35, 0.65), (0.65, 0.35), (0.05, 0.55))

    def objectives(self, game: Game, battle: Battle) -> list[Objective]:
        found: list[Objective] = []
        for across, down in self.SPOTS[: game.dice.die("Loot")]:
            found.append(Objective("loot", spot(game, battle, across, down, [each.at for each in found])))
        return found

    def _hauls(self, battle: Battle, combatants: list[Combatant]) -> Counter[int]:
        sides = {each.id: each.side for each in combatants}
        return Counter(sides[each.holder] for each in battle.objectives if each.holder in sides)

    def verdict(self, game: Game, battle: Battle) -> Verdict | None:
        return self.at_time(game, battle) if all(each.taken_by for each in battle.objectives) else None

    def at_time(self, game: Game, battle: Battle) -> Verdict:
        return highest(self._hauls(battle, game.under(Combatant, battle.id)))

    def reward(self, game: Game, battle: Battle, combatants: list[Combatant]) -> None:
        """Pay each side for its loot. The winner also gathers whatever was left lying."""
        hauls = self._hauls(battle, combatants)
        if battle.winner is not None:
            hauls[battle.winner] += sum(each.holder is None for each in battle.objectives)
        for side, pieces in (+hauls).items():
            fence = 5 if any(land.fences_loot for land in territory.lands_of(game, side)) else 0
            pay(game, battle, side, 5 * game.dice.total(pieces, "Loot") + fence * pieces)


class Ambush(Scenario):
    name = "Ambush"
    text = "The attackers start hidden round the defenders. The winner takes 2D6x5 credits."
    has_attacker = True
    allows_infiltration = False
    prize = "2D6x5"
    AMBUSH_DISTANCE = 14

    def take_positions(self, game: Game, battle: Battle) -> None:
        middle = terrain(game, battle).field.middle
        self._place_victims(deployment.defenders(game, battle), middle)
        deployment.around(deployment.attackers(game, battle), middle, self.AMBUSH_DISTANCE, hidden=True)

    def _place_victims(self, victims: list[Actor], middle: Square) -> None:
        deployment.around(victims, middle)

    def begin(self, game: Game, battle: Battle) -> None:
        if battle.battlefield is None:
            for each in deployment.attackers(game, battle):
                each.change(hidden=True, stance=replace(each.state.stance, cover="partial"))


class ShootOut(Scenario):
    name = "Shoot-out"
    text = "Two to four a side, 16 m apart in the open. Quick Draw counts. The winner takes 2D6x5 credits."
    prize = "2D6x5"
    allows_infiltration = False
    PARTY = Chart({2: 2, 4: 3, 6: 4})
    APART = 16

    def cast(self, game: Game, fighters: Sequence[Fighter]) -> list[Fighter]:
        chosen = []
        for gang in gangs_of(fighters):
            size = game.dice.chart(self.PARTY, "How many")
            while len(gang) > size:
                gang.pop(game.dice.die("Stays behind", sides=len(gang)) - 1)
            chosen += gang
        return chosen

    def take_positions(self, game: Game, battle: Battle) -> None:
        ground = terrain(game, battle)
        if street := self._street(ground):
            north, south = street
            self._line_up(ground, deployment.attackers(game, battle), north, facing=south)
            self._line_up(ground, deployment.defenders(game, battle), south, facing=north)

    def _street(self, ground: Terrain) -> tuple[Square, Square] | None:
        """Find two squares 16 m apart with nothing between them, as near the middle as can be."""
        area = largest_connected_area(ground)
        open_ground = {at for at in area if not ground.shelter(at) and not ground.tiles[at].level}
        x, y = ground.field.middle
        for north in sorted(open_ground, key=lambda at: squares.apart(at, (x, y - self.APART // 2))):
            south = north[0], north[1] + self.APART
            if south in open_ground and ground.sees(north, south):
                return north, south
        return None

    def _line_up(self, ground: Terrain, actors: list[Actor], end: Square, *, facing: Square) -> None:
        def penalty(at: Square) -> float:
            return abs(at[0] - end[0]) + 3 * abs(at[1] - end[1]) + (0 if ground.sees(at, facing) else 9)

        deployment.place(actors, penalty)
