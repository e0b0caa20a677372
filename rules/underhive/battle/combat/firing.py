"""Firing one weapon, from the roll to hit to the ammo roll."""

from collections.abc import Sequence
from dataclasses import replace

from rules.errors import Refusal
from rules.underhive import shooting
from rules.underhive.battle import events, ground
from rules.underhive.battle.actors import Actor, update
from rules.underhive.battle.combat import areas, clouds, harm, impacts, weapons
from rules.underhive.battle.combat.weapons import Gun
from rules.underhive.battle.field import shapes, squares
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.field.terrain import line
from rules.underhive.battle.movement import falling, hiding
from rules.underhive.battle.records import Cloud, Situation
from rules.underhive.catalogue import TWO_HANDED, Game, Mode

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
    """`others` are in a blast or template, or within 4 m of the target of a burst.

    On a map, a blast or a template can be aimed at a `square` instead; its target is then the shooter.
    """
    burst = sustained and gun.mode.sustained > 0
    if (others and not (gun.area or burst)) or (edge and not gun.area):
        raise Refusal(f"{gun.name} hits only its target here. Leave out the other names.")
    hiding.reveal(actor)
    _fire(actor, gun, target, situation, others, edge, burst=burst, square=square)
    second = _second_pistol(actor, gun)
    if second and target.state.present and not square and not (second.mode.template and gun.area):
        _fire(actor, second, target, situation, (), (), burst=False)


def _second_pistol(actor: Actor, first: Gun) -> Gun | None:
    kit = [actor.game.catalogue.items[key] for key in actor.fighter.kit]
    able = actor.has.two_pistols and len(actor.profile.hands) == 2 and actor.state.standing
    if not able or first.item.kind != "pistol" or any(item.kind in TWO_HANDED for item in kit):
        return None
    kit.remove(first.item)
    pistols = (Gun(item, 0) for item in kit if item.kind == "pistol")
    return next((gun for gun in pistols if not weapons.cannot_fire(actor, gun)), None)


def attack_with(actor: Actor, gun: Gun) -> harm.Attack:
    return harm.Attack(actor.id, gun.item.key, gun.mode, rerolls_flesh_wound=actor.has.rerolls_injury)


def _fire(
    actor: Actor,
    gun: Gun,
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
    if (situation.range or 0) > weapons.ranges(actor, gun)[1]:
        actor.game.tell(events.OutOfRange(actor.id, target.id, gun.item.key))
        return
    faces: list[int] = []
    if gun.mode.template and actor.mapped:
        _burst_on(actor, gun, square or target.at)
    elif gun.mode.template:
        areas.engulf(attack_with(actor, gun), [target, *others], edge, first=situation)
    elif gun.mode.blast:
        faces = [_blast(actor, gun, target, situation, others, edge, square)]
    else:
        faces = _volley(actor, gun, list(dict.fromkeys([target, *others])), situation, burst=burst)
    if gun.mode.recharges:
        actor.change(recharging=actor.state.recharging | {gun.item.key: actor.battle.round + 1})
    if (gun.mode.template or 6 in faces) and actor.state.present:
        weapons.check_ammo(actor, gun)
    if faces[:1] == [1] and gun.item.kind != "grenade":
        _spark(actor)


def _volley(actor: Actor, gun: Gun, targets: list[Actor], first: Situation, *, burst: bool) -> list[int]:
    """Shots are shared out in turn, starting with the first target. Give the faces rolled to hit."""
    dice, faces = actor.game.dice, []
    shots = weapons.shots(actor, gun, burst=burst)
    for place, target in enumerate(targets[:shots]):
        situation = ground.situation(target, by=actor, range=first.range) if place else first
        bs, why = weapons.to_hit(actor, gun, target, situation, burst=burst)
        aims = [shooting.aim(dice, bs, "" if at > place else why) for at in range(place, shots, len(targets))]
        faces += [aim.face for aim in aims]
        ducks = weapons.ducks(actor, gun, target, situation)
        hits = sum(aim.hit and not any(dice.at_least(*duck) for duck in ducks) for aim in aims)
        impacts.hit(attack_with(actor, gun), target, situation, hits)
    return faces


def _blast(
    actor: Actor,
    gun: Gun,
    target: Actor,
    situation: Situation,
    others: Sequence[Actor],
    edge: Sequence[Actor],
    square: Square | None,
) -> int:
    game = actor.game
    aim = shooting.aim(
        game.dice, *weapons.to_hit(actor, gun, None if square else target, situation, burst=False)
    )
    if aim.hit and actor.mapped:
        game.tell(events.Lobbed(actor.id, gun.item.key, square or target.at))
        _burst_on(actor, gun, square or target.at)
    elif aim.hit:
        areas.engulf(attack_with(actor, gun), [target, *others], edge, first=situation)
    else:
        fired = weapons.ranges(actor, gun)[0] if situation.range is None else situation.range
        hour, metres = shooting.scatter(game.dice, fired)
        at = _landing(actor, square or target.at, hour, metres) if actor.mapped else None
        game.tell(events.Scattered(actor.id, target.id, gun.item.key, hour, round(metres, 1), at))
        if at:
            _burst_on(actor, gun, at)
        else:
            zone = shapes.by_rim(metres - gun.mode.blast)
            inside, at_edge = (target.id,) * (zone == "inside"), (target.id,) * (zone == "edge")
            question = UnderBlast(actor.state.battle, actor.id, inside, at_edge, gun.item.key, gun.setting)
            areas.ask_who(actor, question, settled=target)
    return aim.face


def _landing(actor: Actor, aim: Square, hour: int, metres: float) -> Square:
    """A wall, or the side of the field, stops a stray blast."""
    terrain = actor.terrain
    for square in line(aim, terrain.field.clamp(squares.shifted(aim, hour, metres))):
        if terrain.tiles[square].kind == "wall":
            break
        aim = square
    return aim


def _burst_on(actor: Actor, gun: Gun, square: Square) -> None:
    mode = gun.mode
    if mode.lingers:
        cloud = Cloud(square, gun.item.key, gun.setting)
        update(actor.game, actor.state.battle, clouds=(*actor.battle.clouds, cloud))
    if mode.template and all(each.at != square for each in ground.bystanders(actor) if not each.state.hidden):
        actor.game.tell(events.Lobbed(actor.id, gun.item.key, square))
    if not mode.lingers or clouds.is_harmful(mode):
        areas.engulf(attack_with(actor, gun), *areas.caught(actor, mode, square))


def _spark(actor: Actor) -> None:
    """A natural 1, fired from cover in flammable gas, sets off a pocket of it."""
    if actor.state.present and ground.in_gas(actor) and ground.by_cover(actor):
        actor.game.tell(events.GasIgnited(actor.id))
        if not actor.has.resists_gas_blasts:
            witnesses = impacts.onlookers(actor)
            harm.land(METHANE, actor, replace(ground.situation(actor), cover="none"), pins=False)
            falling.totter(actor)
            impacts.shake(actor, witnesses)


class UnderBlast(areas.Caught):
    item: str
    setting: int

    def catch(self, game: Game, inside: Sequence[Actor], edge: Sequence[Actor]) -> None:
        gun = Gun(game.catalogue.items[self.item], self.setting)
        areas.engulf(attack_with(Actor(game, self.actor), gun), inside, edge)
