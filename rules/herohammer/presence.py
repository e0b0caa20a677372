"""Presence Attacks."""

from collections.abc import Sequence

from rules.errors import Refusal
from rules.herohammer.action_points import PointSpending
from rules.herohammer.hero_actions import HeroAction
from rules.herohammer.heroes import Awe, Hero
from rules.party import sheets
from rules.party.sheets import Game
from rules.play import Event
from rules.references import Id

POWDER_DICE = 4


class PresenceAttackMade(Event, tag="HeroOverawed"):
    hero: int
    total: int
    targets: tuple[tuple[int, Awe], ...]
    powder: bool


def awe(total: int, target: Hero) -> Awe:
    over = total - max(target["PRE"], target["EGO"])
    return Awe.UNMOVED if over < 0 else Awe(min(Awe.COWED, 1 + over // 10))


def make_attack(
    game: Game,
    hero: Hero,
    targets: Sequence[Hero],
    spending: PointSpending,
    *,
    dice: int = 0,
    powder: int = 0,
) -> None:
    """Roll a D6 for every 5 PRE, and `dice` more."""
    total = game.dice.total(max(0, hero["PRE"] // 5 + dice), "Presence")
    if hero["PRE"] % 5 >= 3:
        total += game.dice.die("Presence half die", sides=3)
    total += game.dice.total(POWDER_DICE * powder, "Blackpowder")
    total += sum(game.dice.die("HAP") for _ in range(spending.extra("presence", "Presence", hero)))
    effects = tuple((each.id, awe(total, each)) for each in targets)
    for target, (_, effect) in zip(targets, effects, strict=True):
        if target.encounter:
            holding = target.holding and effect < Awe.AWED
            sheets.change(game, target, awe=max(effect, target.awe), holding=holding)
    game.emit(PresenceAttackMade(hero.id, total, effects, bool(powder)))


class PresenceAttack(HeroAction, tag="HeroPresence"):
    """An attempt to awe the `targets`. It takes no time, but in a fight it waits for her Phase."""

    targets: tuple[Id, ...]
    dice: int = 0

    @property
    def others(self) -> tuple[int, ...]:
        return self.targets

    def resolve(self, game: Game, hero: Hero, spending: PointSpending) -> bool:
        if hero.glared:
            raise Refusal(f"{hero.name} has made a Presence Attack in this Phase already.")
        targets = [game.get(Hero, id) for id in self.targets]
        if deaf := next((each for each in targets if each.incapacity), None):
            raise Refusal(f"{deaf.name} is {deaf.incapacity}, and past being impressed.")
        sheets.change(game, hero, glared=bool(hero.encounter))
        make_attack(game, hero, targets, spending, dice=self.dice)
        return False
