"""Scenarios that need a river."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice
from math import ceil

from rules.underhive import gangs
from rules.underhive.amounts import amount
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.paths import largest_connected_area
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.placement import deployment, entering
from rules.underhive.battle.scenarios.fights import Ambush
from rules.underhive.battle.scenarios.raids import Assault
from rules.underhive.battle.scenarios.scenario import Scenario, Verdict, gangs_of, highest, pay
from rules.underhive.battle.state.actors import Actor, terrain
from rules.underhive.battle.state.records import Battle, Combatant, Objective
from rules.underhive.catalogue import Game
from rules.underhive.records import Fighter

# What a square counts as, in metres from the water, when it is further than the terrain measures.
INLAND = 9


class PurificationPlant(Assault):
    name = "Purification Plant"
    text = "Guard the guilders' plant for 8 rounds, for 3D6x10 credits and 10 more XP to the Leader."
    rounds = 8
    liquid = "rolled"
    WAGES = "3D6x10"
    SALVAGE = "D6x10"
    XP_FOR_HOLDING = 10

    def objectives(self, game: Game, battle: Battle) -> list[Objective]:
        """Return the plant, which stands on the defenders' bank."""
        if battle.battlefield is None:
            return [Objective("plant", wounds=3)]
        ground = terrain(game, battle)
        x, y = ground.field.middle
        area = largest_connected_area(ground)
        bank = [at for at in area if at[1] > y and ground.tiles[at].name == "ground"] or area
        at = min(bank, key=lambda at: (ground.from_liquid.get(at, INLAND), abs(at[0] - x + 4)))
        return [Objective("plant", at, wounds=3)]

    def take_positions(self, game: Game, battle: Battle) -> None:
        if plant := battle.objectives[0].at:
            deployment.around(deployment.defenders(game, battle), (plant[0], plant[1] + self.POST))

    def reward(self, game: Game, battle: Battle, combatants: list[Combatant]) -> None:
        if battle.winner is None:
            return
        held = battle.winner == battle.sides[1]
        pay(game, battle, battle.winner, amount(game.dice, self.WAGES if held else self.SALVAGE, "Pay"))
        for each in combatants:
            if held and each.side == battle.winner and Actor(game, each.id).has.leads:
                game.put(replace(each, glory=each.glory + self.XP_FOR_HOLDING))


class BridgeAmbush(Ambush):
    name = "Bridge Ambush"
    text = "The larger gang is caught crossing a bridge by hidden foes. The winner takes 2D6x10 credits."
    prize = "2D6x10"
    liquid = "rolled"
    needs_bridge = True

    def cast(self, game: Game, fighters: Sequence[Fighter]) -> list[Fighter]:
        first, second, *others = gangs_of(fighters)
        return [each for gang in (*sorted((first, second), key=len), *others) for each in gang]

    def _place_victims(self, victims: list[Actor], middle: Square) -> None:
        def penalty(at: Square) -> float:
            return squares.apart(at, middle) - (9 if victims[0].terrain.tiles[at].kind == "railings" else 0)

        deployment.place(victims, penalty)

    def begin(self, game: Game, battle: Battle) -> None:
        super().begin(game, battle)
        if battle.battlefield is None:
            for each in deployment.defenders(game, battle):
                each.change(stance=replace(each.state.stance, brink="railings", cover="partial"))


class Purge(Scenario):
    name = "Purge"
    text = "Creatures infest the water. Each one felled pays 15 credits, and the gang with the most wins."
    liquid = "sewage"
    fewest_gangs = 1
    BOUNTY = 15
    MOST_CREATURES = 20
    VERMIN = "Hive Vermin"
    NATIVES = (("chemicals", "sump_lurker"), ("heat", "scald_eel"))

    def begin(self, game: Game, battle: Battle) -> None:
        """Bring in two creatures for every three fighters. They first act in round 2."""
        nest = gangs.npc_gang(game, self.VERMIN)
        with game.unposted():
            creatures = entering.add_creatures(game, battle, nest, self._brood(battle), nest.id)
        for each in creatures:
            each.change(began=1, acted=1)
        if battle.battlefield is not None:
            shore = terrain(game, battle).from_liquid
            # The last term scatters them along the shore.
            deployment.place(creatures, lambda at: shore.get(at, INLAND) + (at[0] * 7 + at[1] * 3) % 5)

    def _brood(self, battle: Battle) -> list[str]:
        assert battle.river is not None
        hazards = battle.river.kind.hazards
        native = next((role for hazard, role in self.NATIVES if hazard in hazards), "sewer_rat")
        brood = cycle([native, native, "wolf_spider", native, "giant_rat", native, native, "genestealer"])
        return list(islice(brood, min(self.MOST_CREATURES, ceil(2 * len(battle.order) / 3))))

    def _kills(self, combatants: list[Combatant]) -> Counter[int]:
        sides = {each.id: each.side for each in combatants if not each.wild}
        slain = (each for each in combatants if each.wild and each.body.health != "up")
        return Counter(sides[each.victor] for each in slain if each.victor in sides)

    def verdict(self, game: Game, battle: Battle) -> Verdict | None:
        combatants = game.under(Combatant, battle.id)
        if any(each.wild and each.standing for each in combatants):
            return None
        return highest(self._kills(combatants))

    def reward(self, game: Game, battle: Battle, combatants: list[Combatant]) -> None:
        for side, kills in self._kills(combatants).items():
            pay(game, battle, side, self.BOUNTY * kills)
