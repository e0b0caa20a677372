"""Making heroes, and playing their fights with scripted dice."""

from rules.herohammer import building, characteristics, effects, hero_actions
from rules.herohammer.action_points import ActionPoints
from rules.herohammer.attacks import Attack
from rules.herohammer.heroes import Entry, Hero
from rules.herohammer.turn_order import BySpeed
from rules.herohammer.weapons import ARMOURY
from rules.party import sheets, turns
from rules.party.encounters import TurnCame
from rules.play import DAY
from tests.support.games import fresh, load, told

HIT, MISS, NATURAL_18 = (2, 2, 2), (6, 6, 5), (6, 6, 6)


def make(game, name, stats="", *kit, player=None, dwarf=False):
    hero = building.create(game, name, player, characteristics.read(stats), dwarf=dwarf)
    for each in kit:
        if each in ARMOURY:
            building.arm(game, fresh(game, hero), ARMOURY[each])
        else:
            building.learn(game, fresh(game, hero), each, 0)
    return fresh(game, hero)


def lucky(game, name, points, stats="", *kit):
    """Make a player's character who has some Heroic Action Points."""
    hero = make(game, name, stats, *kit, player=1)
    game.put(ActionPoints(game.new_id(), hero.id, points))
    return hero


def armed(game, name, stats, effect="1d6+1 killing", kind="gear", **facts):
    hero = make(game, name, stats)
    building.add(game, hero, Entry(kind, "Sword", 0, effects.read(effect), **facts))
    return fresh(game, hero)


def facts(game):
    return [each.fact for each in told(game, sheets.SheetAmended)]


def offers(game):
    made = (offer for event in told(game, hero_actions.PointsOffered)[-1:] for offer in event.offers)
    return [(each.chance.use, each.chance.needed, each.ally) for each in made]


def fight(game, *sides):
    return turns.start(game, [[fresh(game, each) for each in side] for side in sides], BySpeed(), DAY)


def attack(game, attacker, target, *faces, **situation):
    load(game, *faces)
    hero_actions.perform(game, Attack(attacker.id, target.id, fresh(game, attacker).weapons[0], **situation))
    assert not game.dice.left
    return fresh(game, target)


def up(game):
    turn = told(game, TurnCame)[-1]
    return turn.segment, game.named(turn.up[0][0])


def wait(game):
    turns.pass_turns(game, [game.get(Hero, told(game, TurnCame)[-1].up[0][0])])
