"""Heroic Action Points, and the places in a roll where they could change it."""

from dataclasses import replace
from typing import Literal

from rules.errors import Refusal
from rules.herohammer import rolls
from rules.herohammer.heroes import Hero
from rules.party.sheets import Game
from rules.references import Id, SafeText
from rules.state import Record, State
from rules.value import Value

Use = Literal["roll", "body", "dcv", "presence", "spell"]

# What each point of help to an ally costs, and the Active Points that one point adds to a spell.
ALLY_COST, SPELL_BOOST = 2, 10


class ActionPoints(Record, tag="HeroPoints"):
    """One character's points for this session. Up to `guard` are spent unasked to turn a hit."""

    parent_field = "hero"
    hero: Id
    left: int
    guard: int = 0


def points_record(state: State, hero: int) -> ActionPoints | None:
    return state.first_under(ActionPoints, hero)


def points(state: State, hero: int) -> int:
    return found.left if (found := points_record(state, hero)) else 0


def pay(game: Game, hero: Hero, cost: int) -> int:
    """Spend Action Points, and return how many are left."""
    if not (found := points_record(game, hero.id)) or found.left < cost:
        raise Refusal(f"That takes {cost} HAP, and {hero.name} has {points(game, hero.id)}.")
    return game.put(replace(found, left=found.left - cost)).left


class SpendingChance(Value):
    """A chance for `hero` to spend. `needed` points would change the result; none would, if it is 0."""

    use: Use
    label: SafeText
    hero: Id
    needed: int

    @property
    def key(self) -> str:
        return _key(self.label, self.hero)


def _key(label: str, hero: int) -> str:
    return f"{label}:{hero}"


class Test(Value):
    """A 3D6 roll. `margin` is how far under its target it came, with any points counted."""

    natural: int
    margin: int
    passed: bool


class PointSpending:
    """What has been spent on one action, by the key of each chance to spend, and what more could be."""

    def __init__(self, game: Game, spent: dict[str, int] | None = None) -> None:
        self._game = game
        self.spent = spent or {}
        self.chances: list[SpendingChance] = []

    def extra(self, use: Use, label: str, hero: Hero) -> int:
        """Return the points that were spent on something that any number of them adds to."""
        self.chances.append(SpendingChance(use, label, hero.id, 1))
        return self.spent.get(_key(label, hero.id), 0)

    def test(self, hero: Hero, target: int, label: str, *, margins: tuple[int, ...] = (0,)) -> Test:
        """Roll 3D6. `margins` are those at which the result gets better."""
        target += self.spent.get(_key(label, hero.id), 0)
        natural = sum(self._game.dice.throw(3, 6, label, rolls.needed(target)))
        passed = rolls.passes(natural, target)
        margin = max(0, target - natural) if passed else target - natural
        needed = next((each - (target - natural) for each in margins if each > margin), 0)
        self.chances.append(
            SpendingChance("roll", label, hero.id, 0 if natural == rolls.ALWAYS_FAILS else needed)
        )
        return Test(natural, margin, passed)

    def attack(self, attacker: Hero, defender: Hero, target: int) -> tuple[Test, int]:
        """Roll to hit. Also return the points that the defender's standing order spent to turn it."""
        dodged = self.spent.get(key := _key("DCV", defender.id), 0)
        test = self.test(attacker, target - dodged, "Attack")
        if not test.passed or test.natural == rolls.ALWAYS_PASSES or defender.incapacity:
            return test, 0
        needed, own = test.margin + 1, points_record(self._game, defender.id)
        if not own or needed > min(own.left, own.guard - dodged):
            self.chances.append(SpendingChance("dcv", "DCV", defender.id, needed))
            return test, 0
        pay(self._game, defender, needed)
        self.spent[key] = dodged + needed
        self.chances[-1] = replace(self.chances[-1], needed=1)
        return Test(test.natural, -1, passed=False), needed
