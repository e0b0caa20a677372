"""Scenarios that are won by driving the foe off."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rules.dice import Chart
from rules.underhive import territory
from rules.underhive.battle import events
from rules.underhive.battle.actors import everyone, terrain
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.paths import mainland
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.records import Battle, Combatant, Objective
from rules.underhive.battle.scenarios.scenario import Scenario, Verdict, gangs_of, pay, spot
from rules.underhive.battle.setup import deployment
from rules.underhive.catalogue import Game
from rules.underhive.records import Fighter, Territory


class GangFight(Scenario):
    name = "Gang Fight"
    text = "Drive the other gangs off the field."

    def reward(self, game: Game, battle: Battle, combatants: list[Combatant]) -> None:
        """Land changes hands only in a campaign, and not where the battle has a stake of its own."""
        out = Counter(each.side for each in combatants if each.body.health == "out")
        if battle.winner is None or battle.turn is None or battle.stake:
            return
        for side in battle.sides:
            lands = game.under(Territory, side)
            if side != battle.winner and len(lands) > 1 and out[side] >= 3 * max(1, out[battle.winner]):
                land = lands[game.dice.die("Territory", sides=len(lands)) - 1]
                game.put(replace(land, gang=battle.winner))
                game.tell(events.Rewarded(battle.winner, battle.scenario, 0, land.kind))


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
        best = self._hauls(battle, game.under(Combatant, battle.id)).most_common(2)
        return Verdict(best[0][0] if len(best) == 1 or (best and best[0][1] > best[1][1]) else None)

    def reward(self, game: Game, battle: Battle, combatants: list[Combatant]) -> None:
        """The winner also gathers whatever was left lying."""
        hauls = self._hauls(battle, combatants)
        if battle.winner is not None:
            hauls[battle.winner] += sum(each.holder is None for each in battle.objectives)
        for side, pieces in (+hauls).items():
            fence = 5 * any(land.fences_loot for land in territory.lands_of(game, side))
            pay(game, battle, side, 5 * game.dice.total(pieces, "Loot") + fence * pieces)


class Ambush(Scenario):
    name = "Ambush"
    text = "The attackers start hidden round the defenders. The winner takes 2D6x5 credits."
    has_attacker = True
    prize = "2D6x5"

    def place(self, game: Game, battle: Battle) -> None:
        middle = terrain(game, battle).field.middle
        deployment.at_home(game, battle, everyone(game, battle.id))
        self._place_victims(game, battle, middle)
        deployment.around(deployment.side_of(game, battle, battle.sides[0]), middle, 14, hidden=True)

    def _place_victims(self, game: Game, battle: Battle, middle: Square) -> None:
        deployment.around(deployment.side_of(game, battle, battle.sides[1]), middle)

    def begin(self, game: Game, battle: Battle) -> None:
        if battle.battlefield is None:
            for each in deployment.side_of(game, battle, battle.sides[0]):
                each.change(hidden=True, stance=replace(each.state.stance, cover="partial"))


class ShootOut(Scenario):
    name = "Shoot-out"
    text = "Two to four a side, 16 m apart in the open. Quick Draw counts. The winner takes 2D6x5 credits."
    prize = "2D6x5"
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

    def place(self, game: Game, battle: Battle) -> None:
        """Find a street: two squares 16 m apart with nothing between them, as near the middle as can be."""
        ground = terrain(game, battle)
        open_ground = {at for at in mainland(ground) if not ground.shelter(at) and not ground.tiles[at].level}
        centre = ground.field.middle[0], ground.field.middle[1] - self.APART // 2
        ends = (
            (at, (at[0], at[1] + self.APART))
            for at in sorted(open_ground, key=lambda at: squares.apart(at, centre))
        )
        street = next(((a, b) for a, b in ends if b in open_ground and ground.sees(a, b)), None)
        deployment.at_home(game, battle, everyone(game, battle.id))
        for side, end, far in zip(battle.sides, street or (), reversed(street or ()), strict=False):

            def badness(at: Square, end: Square = end, far: Square = far) -> float:
                return abs(at[0] - end[0]) + 3 * abs(at[1] - end[1]) + 9 * (not ground.sees(at, far))

            deployment.place(deployment.side_of(game, battle, side), badness)
