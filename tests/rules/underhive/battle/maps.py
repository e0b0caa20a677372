"""Set up a mapped battle in a few lines, and give its dice by their labels.

arena(game, {vex: "A1", grub: "A9"}, {"A8": "o"})
do(game, Fire(vex.id, grub.id), Hit=4, Wound=4, Cover=5)
"""

from collections import deque
from contextlib import contextmanager

from rules.dice import ThrownDice
from rules.underhive.battle.field import edges, squares
from rules.underhive.battle.field.layout import Field, box
from rules.underhive.battle.placement import entering
from rules.underhive.battle.rounds import flow
from rules.underhive.battle.state.actors import Actor, update
from rules.underhive.battle.state.orders import Goal
from rules.underhive.battle.state.records import Battle, Battlefield, Stance
from rules.underhive.battle.turn.fighter_actions import Move, Wait
from tests.rules.underhive.builders import combatant, fighter, foe, now


class Loaded(ThrownDice):
    """A roll whose label wasn't given falls on `rest`, or with none fails the test."""

    def __init__(self, rest, faces):
        super().__init__()
        self.rest = rest
        self.left = {
            label.replace("_", " "): deque([it] if isinstance(it, int) else it) for label, it in faces.items()
        }

    def throw(self, count, sides, label, why=""):
        self.label = label
        return super().throw(count, sides, label, why)

    def draw(self, count, sides):
        queue = self.left.get(self.label, ())
        assert self.rest or len(queue) >= count, f"No face for {self.label} after {self.rolls}"
        return [queue.popleft() if queue else min(sides, self.rest) for _ in range(count)]


@contextmanager
def loaded(game, rest=None, **faces):
    outside = game.dice, game.hidden_dice
    game.dice = game.hidden_dice = dice = Loaded(rest, faces)
    try:
        yield
    finally:
        game.dice, game.hidden_dice = outside
    assert rest or not any(dice.left.values()), f"Never thrown: {dice.left}"


def do(game, deed, rest=None, **faces):
    with loaded(game, rest, **faces):
        flow.submit(game, deed)


def field(signs=(), size=30, barriers=()):
    """`signs` maps a square, or two corners as in "A5:J5", to what stands there.

    `barriers` maps a rectangle to what goes round it, or one side as in "A5:J5 south" to what is on it.
    """
    corners = ((name.split(":"), sign) for name, sign in dict(signs).items())
    built = {
        at: sign for ends, sign in corners for at in box(squares.parse(ends[0]), squares.parse(ends[-1]))
    }
    thin = {}
    for name, kind in dict(barriers).items():
        area, _, side = name.partition(" ")
        first, last = (squares.parse(area.split(":")[end]) for end in (0, -1))
        where = [edges.on_side(at, side) for at in box(first, last)] if side else edges.outline(first, last)
        thin |= dict.fromkeys(where, kind)
    return Field(("." * size,) * size).with_signs(built).with_barriers(thin)


def arena(game, where, signs=(), barriers=(), **facts):
    """Start a battle in exactly this order. An onlooker for each side waits last, in a far corner."""
    where = where | {fighter(game, "Onlooker"): "AD30", foe(game, "Lookout"): "Y30"}
    sides = tuple(dict.fromkeys(each.gang for each in where))
    battle = game.put(Battle(game.new_id(), "Skirmish", sides, order=tuple(it.id for it in where), **facts))
    ground = field(signs, barriers=barriers)
    battle = update(game, battle.id, battlefield=game.put(Battlefield(game.new_id(), battle.id, ground)).id)
    for each, square in where.items():
        entering.enter(game, battle, now(game, each), each.gang).change(at=squares.parse(square))
    with game.within(battle.scene, new=True):
        flow.play_until_prompt(game, battle.id)
    return now(game, battle)


def walk(who, to, gait="walk"):
    return Move(who.id, gait, Stance(), to if isinstance(to, Goal) else Goal("square", squares.parse(to)))


def run(who, to):
    return walk(who, to, "run")


def at(game, who):
    return squares.name(combatant(game, who).at)


def put(game, who, **facts):
    Actor(game, who.id).change(**facts)


def battle_of(game):
    return list(game.all(Battle))[-1]


def pass_until(game, who, rest=None, **faces):
    """Let everyone else hold still until the battle waits for this fighter."""
    with loaded(game, rest, **faces):
        while who.id not in battle_of(game).up:
            flow.submit(game, Wait(battle_of(game).up[0]))


def next_round(game, rest=None, **faces):
    with loaded(game, rest, **faces):
        round = battle_of(game).round
        while battle_of(game).round == round and not battle_of(game).over:
            flow.submit(game, Wait(battle_of(game).up[0]))


def rolls(game, label):
    return [roll for each in game.events for roll in each.rolls if roll.label == label]


def need(game, label):
    """Return what the first roll with this label needed, such as "4+", or None if there was none."""
    return next((roll.why.partition(":")[0] for roll in rolls(game, label)), None)


def public(game):
    return [(each.event, each.rolls) for each in game.events if each.audience is None]
