"""The first step of a turn: the rolls that a fighter has no say in."""

from rules.dice import Chart
from rules.underhive.amounts import amount
from rules.underhive.battle.combat import aiming, fighting, firing, weapons
from rules.underhive.battle.consequences import clouds, falling, harm, psychology, swimming
from rules.underhive.battle.movement import charging, moving
from rules.underhive.battle.state import events, positions
from rules.underhive.battle.state.actors import Actor, enemies
from rules.underhive.battle.state.records import Stance
from rules.underhive.catalogue import Mode

FLAMES = harm.Attack(None, "burning", Mode(strength=4))
VISIONS = Chart({1: "flees", 2: "freezes", 3: "shoots", 4: "attacks", 6: "clear"})


def begin(actor: Actor) -> bool:
    """Make her compulsory rolls, and return whether the turn is still her player's to use."""
    if actor.has.hanging and actor.state.standing:
        falling.climb_back(actor)
    if swimming.is_swimming(actor):
        swimming.take_first_test(actor)
    if actor.state.present:
        _test_gas_and_terror(actor)
    if actor.state.present and actor.has.burning and not _fights_the_flames(actor):
        return False
    if actor.has.stupid and actor.can_act and not psychology.keeps_nerve(actor, "stupidity"):
        actor.mark("dazed")
        if _can_stray(actor) and not actor.game.dice.at_least(4, "Stands still"):
            _stagger(actor, "D6")
    if actor.has.hallucinating and actor.can_act and not _passes_hallucination(actor):
        return False
    if not actor.can_act:
        drift(actor)
        return False
    if swimming.is_swimming(actor):
        if not swimming.may_steer(actor):
            swimming.swim(actor)
        return swimming.may_steer(actor)
    if actor.mapped:
        return not (actor.has.frenzied and _charges_in_frenzy(actor))
    return actor.state.summoner is None or not _daemon_attacks(actor)


def _test_gas_and_terror(actor: Actor) -> None:
    if actor.mapped and (cloud := clouds.dangers(actor.game, actor.battle).get(actor.at)):
        clouds.breathe(actor, cloud)
    if actor.state.standing:
        psychology.feels_terror(actor)


def drift(actor: Actor) -> None:
    """A fighter who has lost her turn may still swim for her life, crawl to cover, or bolt."""
    marks, down = actor.body.marks, actor.body.health == "down"
    stuck = actor.has.hanging or "webbed" in marks
    if stuck or actor.foes or not actor.state.present:
        return
    if swimming.is_swimming(actor):
        swimming.swim(actor)
    elif down or "choking" in marks:
        moving.crawl(actor)
    elif actor.has.broken and not actor.has.helpless and "pinned" not in marks:
        _bolt(actor)


def _bolt(actor: Actor) -> None:
    if actor.mapped:
        metres = actor.game.dice.total(2, "Bolts")
        actor.game.emit(events.Bolted(actor.id, metres))
        moving.seek_cover(actor, metres, "bolt")
    elif not positions.by_cover(actor):
        moving.shift(actor, "partial", "bolt")


def _can_stray(actor: Actor) -> bool:
    """Return whether blundering about could move her. In freeform she needs cover or some place to lose."""
    stance = actor.state.stance
    placed = actor.mapped or stance != Stance(high=stance.high)
    return placed and not actor.foes and not swimming.is_swimming(actor)


def _stagger(actor: Actor, distance: str) -> None:
    if not actor.mapped:
        moving.shift(actor, "none", "stagger")
        return
    hour, metres = actor.game.dice.die("Direction", sides=12), amount(actor.game.dice, distance, "Metres")
    actor.game.emit(events.Bolted(actor.id, metres, blindly=True))
    moving.stagger(actor, hour, metres)


def _charges_in_frenzy(actor: Actor) -> bool:
    """Charge a foe in reach, as Frenzy requires, and return whether there was one."""
    foes = () if actor.foes else (foe for foe in enemies(actor) if foe.state.standing)
    target = next((foe for foe in foes if charging.way_to(actor, foe, actor.reach) is not None), None)
    if target:
        charging.attack(actor, target)
    return target is not None


def _fights_the_flames(actor: Actor) -> bool:
    """Roll to put out her flames, +1 for each friend beside her, and return whether she may still act."""
    helpers = len(positions.friends_within(actor, 1.5)) if actor.mapped else positions.has_ally_near(actor)
    if actor.game.dice.at_least(max(2, 6 - helpers), "Flames"):
        harm.clear(actor, "burning")
        return True
    harm.suffer_hazard(actor, FLAMES)
    if _can_stray(actor) and not actor.has.frenzied and moving.unhindered(actor):
        _stagger(actor, "2D6")
    return actor.has.frenzied


def _passes_hallucination(actor: Actor) -> bool:
    game = actor.game
    vision = game.dice.chart(VISIONS, "Hallucination")
    game.emit(events.Hallucinated(actor.id, vision))
    others = [each for each in positions.bystanders(actor) if each.state.standing and not each.state.hidden]
    if vision == "flees":
        harm.mark(actor, "broken")
    elif vision == "shoots" and not actor.foes:
        _shoot_at_anyone(actor, others)
    elif vision == "attacks" and not actor.foes:
        _turn_on_a_friend(actor, others)
    return vision == "clear"


def _shoot_at_anyone(actor: Actor, others: list[Actor]) -> None:
    for gun in weapons.ready(actor)[:1]:
        seen = [it for it in others if aiming.can_shoot(actor, it, gun, positions.situation(it, by=actor))]
        if seen:
            target = actor.game.pick(seen, "Who")
            firing.fire(actor, gun, target, positions.situation(target, by=actor))


def _turn_on_a_friend(actor: Actor, others: list[Actor]) -> None:
    """Fight one round against a random friend beside her, if there is one, and part."""
    if beside := [it for it in others if not actor.is_enemy(it) and positions.distance(actor, it) < 2]:
        fighting.engage(actor, actor.game.pick(beside, "Who"), charged=True)
        harm.disengage(actor)


def _daemon_attacks(daemon: Actor) -> bool:
    """Attack a freeform daemon's summoner if it can, and return whether the daemon has a foe to fight."""
    assert daemon.state.summoner is not None
    summoner = Actor(daemon.game, daemon.state.summoner)
    if daemon.foes:
        return True
    if not summoner.state.standing or not daemon.is_enemy(summoner) or summoner.state.hidden:
        return False
    charging.attack(daemon, summoner)
    return True
