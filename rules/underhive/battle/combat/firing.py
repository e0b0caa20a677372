"""Firing one weapon, from the roll to hit to the ammo roll."""

from collections.abc import Sequence
from dataclasses import replace

from rules.errors import Refusal
from rules.underhive import shooting
from rules.underhive.battle.combat import ammo, weapons
from rules.underhive.battle.combat.weapons import Gun
from rules.underhive.battle.consequences import areas, clouds, falling, harm, impacts
from rules.underhive.battle.field import shapes, squares
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.state import events, hiding, positions
from rules.underhive.battle.state.actors import Actor, update
from rules.underhive.battle.state.records import Cloud, Situation
from rules.underhive.catalogue import TWO_HANDED, Game, Mode
from rules.underhive.keys import LooseItemKey
from rules.underhive.records import without

METHANE = harm.Attack(None, "methane", Mode(strength=3))


def fire(
    actor: Actor,
    gun: Gun,
    target: Actor,
    situation: Situation,
    *,
    others: Sequence[Actor] = (),
    edge: Sequence[Actor] = (),
    sustained: bool = True,
    square: Square | None = None,
) -> None:
    """Fire a gun, and any second pistol. `others` are in its area, or within 4 m of a burst's target.

    On a map, a blast or a template can be aimed at a `square` instead; its target is then the shooter.
    """
    burst = sustained and gun.mode.sustained > 0
    if (others and not (gun.area or burst)) or (edge and not gun.area):
        raise Refusal(f"{gun.name} hits only its target here. Leave out the other names.")
    hiding.reveal(actor)
    second, xp = None if square else second_pistol(actor, gun), actor.state.xp
    _fire(actor, gun, attack_with(actor, gun), target, situation, others, edge, burst=burst, square=square)
    if second and actor.state.standing and target.state.present and not (second.mode.template and gun.area):
        paid = actor.state.xp > xp and not target.wounds_left
        attack = replace(attack_with(actor, second), paid_for=target.id if paid else None)
        _fire(actor, second, attack, target, situation, (), (), burst=False)


def second_pistol(actor: Actor, first: Gun) -> Gun | None:
    """Return what a Gunfighter fires with her other hand. The two pistols are one attack."""
    if not actor.has.two_pistols or first.item.kind != "pistol" or len(actor.profile.hands) < 2:
        return None
    items, kit = actor.game.catalogue.items, actor.fighter.kit
    if any(items[key].kind in TWO_HANDED for key in kit):
        return None
    spare = (items[key] for key in without(kit, first.item.key, *actor.state.jammed))
    pistols = (Gun(item, 0) for item in spare if item.kind == "pistol")
    return next((gun for gun in pistols if not weapons.cannot_fire(actor, gun)), None)


def attack_with(actor: Actor, gun: Gun) -> harm.Attack:
    return harm.Attack(actor.id, gun.item.key, gun.mode, rerolls_flesh_wound=actor.has.rerolls_injury)


def _fire(
    actor: Actor,
    gun: Gun,
    attack: harm.Attack,
    target: Actor,
    situation: Situation,
    others: Sequence[Actor],
    edge: Sequence[Actor],
    *,
    burst: bool,
    square: Square | None = None,
) -> None:
    if not (actor.has.silenced and gun.item.takes_silencer):
        actor.make_noise()
    if not weapons.reaches(actor, gun, situation.range):
        actor.game.emit(events.OutOfRange(actor.id, target.id, gun.item.key))
        return
    if gun.area:
        aim = _aim_area(actor, gun, None if square else target, situation)
        faces = [aim.face]
        spared = target if aim.hit and not square and _ducks(actor, gun, target, situation) else None
        if not aim.hit:
            _scatter(actor, gun, target, situation, square)
        elif actor.mapped:
            if gun.mode.blast:
                actor.game.emit(events.BlastLanded(actor.id, gun.item.key, square or target.at))
            _burst_on(actor, gun, attack, square or target.at, spared)
        else:
            areas.hit_all_in_area(attack, [target, *others], edge, first=situation, spared=spared)
    else:
        faces = _volley(actor, gun, attack, list(dict.fromkeys([target, *others])), situation, burst=burst)
    if gun.mode.recharges:
        actor.change(recharging=actor.state.recharging | {gun.item.key: actor.battle.round + 1})
    if (gun.mode.template or 6 in faces) and actor.state.present:
        ammo.check(actor, gun)
    if faces[:1] == [1] and gun.item.kind != "grenade":
        _ignite_gas(actor)


def _ducks(actor: Actor, gun: Gun, target: Actor, situation: Situation) -> bool:
    return any(actor.game.dice.at_least(*duck) for duck in weapons.ducks(actor, gun, target, situation))


def _volley(
    actor: Actor, gun: Gun, attack: harm.Attack, targets: list[Actor], first: Situation, *, burst: bool
) -> list[int]:
    """Fire the shots, shared out in turn from the first target, and return the faces rolled to hit."""
    dice, faces = actor.game.dice, []
    shots = weapons.shots(actor, gun, burst=burst)
    for place, target in enumerate(targets[:shots]):
        situation = positions.situation(target, by=actor, range=first.range) if place else first
        bs, why = weapons.to_hit(actor, gun, target, situation, burst=burst)
        aims = [shooting.aim(dice, bs, "" if at > place else why) for at in range(place, shots, len(targets))]
        faces += [aim.face for aim in aims]
        hits = sum(aim.hit and not _ducks(actor, gun, target, situation) for aim in aims)
        impacts.hit(attack, target, situation, hits)
    return faces


def _aim_area(actor: Actor, gun: Gun, target: Actor | None, situation: Situation) -> shooting.Aim:
    """Roll to hit with a blast. A template needs no roll."""
    if gun.mode.template:
        return shooting.Aim(hit=True)
    return shooting.aim(actor.game.dice, *weapons.to_hit(actor, gun, target, situation, burst=False))


def range_fired(actor: Actor, gun: Gun, situation: Situation) -> float:
    return weapons.ranges(actor, gun)[0] if situation.range is None else situation.range


def _scatter(actor: Actor, gun: Gun, target: Actor, situation: Situation, square: Square | None) -> None:
    """Roll where a missed blast lands, and hit whoever is there."""
    game = actor.game
    hour = game.dice.die("Direction", sides=12)
    metres = shooting.scatter(game.dice, range_fired(actor, gun, situation), thrown=gun.mode.thrown)
    at = _landing(actor, square or target.at, hour, metres) if actor.mapped else None
    game.emit(events.Scattered(actor.id, target.id, gun.item.key, hour, round(metres, 1), at))
    if at:
        _burst_on(actor, gun, attack_with(actor, gun), at)
        return
    zone = shapes.by_rim(metres - gun.mode.blast)
    inside, edge = (target.id,) if zone == "inside" else (), (target.id,) if zone == "edge" else ()
    question = UnderBlast(actor.state.battle, actor.id, inside, edge, gun.item.key, gun.setting)
    areas.ask_who(actor, question, settled=target)


def _landing(actor: Actor, aim: Square, hour: int, metres: float) -> Square:
    """Return the square that a stray blast lands on. A wall, or the side of the field, stops it."""
    terrain = actor.terrain
    for square in terrain.straight(aim, terrain.field.clamp(squares.shifted(aim, hour, metres))):
        if terrain.tiles[square].kind == "wall":
            break
        aim = square
    return aim


def _burst_on(
    actor: Actor, gun: Gun, attack: harm.Attack, square: Square, spared: Actor | None = None
) -> None:
    mode = gun.mode
    if mode.lingers:
        cloud = Cloud(square, gun.item.key, gun.setting)
        update(actor.game, actor.state.battle, clouds=(*actor.battle.clouds, cloud))
    if mode.template and all(each.at != square or each.state.hidden for each in positions.bystanders(actor)):
        actor.game.emit(events.BlastLanded(actor.id, gun.item.key, square))
    if not mode.lingers or clouds.is_harmful(mode):
        areas.hit_all_in_area(attack, *areas.caught(actor, mode, square), spared=spared)


def _ignite_gas(actor: Actor) -> None:
    """A natural 1, fired from cover in flammable gas, sets off a pocket of it."""
    if actor.state.present and positions.in_gas(actor) and positions.by_cover(actor):
        actor.game.emit(events.GasIgnited(actor.id))
        if not actor.has.resists_gas_blasts:
            witnesses = impacts.onlookers(actor)
            harm.resolve_hits(METHANE, actor, replace(positions.situation(actor), cover="none"), pins=False)
            falling.risk_fall(actor)
            impacts.check_nerves(actor, witnesses)


class UnderBlast(areas.Caught, tag="UnderBlast"):
    item: LooseItemKey
    setting: int

    def catch(self, game: Game, inside: Sequence[Actor], edge: Sequence[Actor]) -> None:
        gun = Gun(game.catalogue.items[self.item], self.setting)
        areas.hit_all_in_area(attack_with(Actor(game, self.actor), gun), inside, edge)
