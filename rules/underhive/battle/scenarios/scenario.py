"""What every scenario does, unless it says otherwise."""

from collections import Counter
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from rules.underhive import trading
from rules.underhive.amounts import amount
from rules.underhive.battle.field.paths import largest_connected_area
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.placement import deployment, infiltration
from rules.underhive.battle.state import events, places
from rules.underhive.battle.state.actors import everyone, terrain
from rules.underhive.battle.state.records import Battle, Combatant, Objective
from rules.underhive.catalogue import Game
from rules.underhive.records import Fighter, Gang


class Verdict(NamedTuple):
    """A battle is over. With no winner, it is a draw."""

    winner: int | None


class Scenario:
    """A battle's set-up and how it is won. The first side attacks, and the second defends."""

    name: ClassVar[str]
    text: ClassVar[str]
    # The last round, if there is one, and the winner's purse.
    rounds: ClassVar[int] = 0
    prize: ClassVar[str] = ""
    # A scenario that needs water gets this liquid unless another is chosen.
    liquid: ClassVar[str] = ""
    has_attacker: ClassVar[bool] = False
    allows_infiltration: ClassVar[bool] = True
    needs_bridge: ClassVar[bool] = False
    fewest_gangs: ClassVar[int] = 2

    def require_possible(self, game: Game, fighters: Sequence[Fighter]) -> None:
        """Refuse a battle that these fighters can't have."""

    def cast(self, game: Game, fighters: Sequence[Fighter]) -> list[Fighter]:
        """Return who takes part, attackers first."""
        return list(fighters)

    def objectives(self, game: Game, battle: Battle) -> list[Objective]:
        return []

    def place(self, game: Game, battle: Battle) -> None:
        """Set everyone down on the map."""
        deployment.at_home(game, battle, everyone(game, battle.id))
        self.take_positions(game, battle)
        if self.allows_infiltration:
            infiltration.infiltrate(game, battle)

    def take_positions(self, game: Game, battle: Battle) -> None:
        """Move those who don't start by their own edge."""

    def begin(self, game: Game, battle: Battle) -> None:
        """Do whatever is left to do before the first turn."""

    def keep_watch(self, game: Game, battle: Battle) -> None:
        """React to what has just happened."""

    def verdict(self, game: Game, battle: Battle) -> Verdict | None:
        """Return who has won, if anyone has, while at least two sides are still on the field."""
        return None

    def at_time(self, game: Game, battle: Battle) -> Verdict:
        """The defender wins by holding out to the last round."""
        return Verdict(battle.sides[1])

    def reward(self, game: Game, battle: Battle, combatants: list[Combatant]) -> None:
        if self.prize and battle.winner is not None:
            pay(game, battle, battle.winner, amount(game.dice, self.prize, "Prize"))


def pay(game: Game, battle: Battle, side: int, credits: int) -> None:
    trading.pay(game, game.get(Gang, side), credits)
    game.emit(events.Rewarded(side, battle.scenario, credits))


def highest(scores: Counter[int]) -> Verdict:
    """The side with the best score wins, and a tie is a draw."""
    best = [side for side, score in scores.items() if score == max(scores.values())]
    return Verdict(best[0] if len(best) == 1 else None)


def gangs_of(fighters: Sequence[Fighter]) -> list[list[Fighter]]:
    gangs = dict.fromkeys(each.gang for each in fighters)
    return [[each for each in fighters if each.gang == gang] for gang in gangs]


def spot(
    game: Game, battle: Battle, across: float, down: float, taken: Sequence[Square | None] = ()
) -> Square | None:
    """On a map, return open ground at about these shares of its width and depth."""
    if battle.battlefield is None:
        return None
    ground = terrain(game, battle)
    wanted = round(across * (ground.field.width - 1)), round(down * (ground.field.depth - 1))
    cut_off = ground.tiles.keys() - set(largest_connected_area(ground))
    return places.room_near(ground, wanted, {*cut_off, *filter(None, taken)}, below=1)
