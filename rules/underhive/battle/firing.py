"""Firing one weapon, from the roll to hit to the ammo roll."""

from collections.abc import Sequence

from rules.errors import Refusal
from rules.underhive import shooting
from rules.underhive.battle import areas, events, ground, harm, weapons
from rules.underhive.battle.actors import Actor
from rules.underhive.battle.records import Situation
from rules.underhive.battle.weapons import Gun
from rules.underhive.catalogue import TWO_HANDED, Game


def choose_gun(actor: Actor, key: str | None) -> Gun:
    """With no weapon named, take the first that can be fired."""
    carried = [gun for gun in weapons.guns(actor.fighter, actor.game.catalogue) if key in (None, gun.key)]
    if not carried:
        raise Refusal(f"{actor.name} has nothing to fire. Use /melee, or buy a gun with /character shop.")
    for gun in carried:
        if not weapons.cannot_fire(actor, gun):
            return gun
    raise Refusal(weapons.cannot_fire(actor, carried[0]))


def require_clear_shot(actor: Actor, target: Actor, gun: Gun, situation: Situation) -> None:
    if actor.state.foes:
        raise Refusal(f"{actor.name} is fighting hand to hand, and can't fire. Use /melee.")
    if target == actor and gun.mode.strength:
        raise Refusal(f"{actor.name} can't be both shooter and target.")
    if (actor.has.in_smoke or target.has.in_smoke) and not (
        actor.has.visor or gun.mode.blast or gun.mode.template
    ):
        raise Refusal(f"{actor.name} can't aim through smoke without a photo visor.")
    if actor.has.frenzied and situation.range is not None and situation.range <= actor.reach:
        raise Refusal(f"{actor.name} is Frenzied, and must charge a foe within {actor.reach} m. Use /melee.")


def fire(
    actor: Actor,
    gun: Gun,
    target: Actor,
    situation: Situation,
    *,
    others: Sequence[Actor] = (),
    edge: Sequence[Actor] = (),
    sustained: bool = True,
) -> None:
    """`others` are in a blast or template, or within 4 m of the target of a burst."""
    burst = sustained and gun.mode.sustained > 0
    area = gun.mode.blast or gun.mode.template
    if (others and not (area or burst)) or (edge and not area):
        raise Refusal(f"{gun.name} hits only its target here. Leave out the other names.")
    _fire(actor, gun, target, situation, others, edge, burst)
    second = _second_pistol(actor, gun)
    if second and target.state.present and not (second.mode.template and area):
        _fire(actor, second, target, situation, (), (), burst=False)


def _second_pistol(actor: Actor, first: Gun) -> Gun | None:
    kit = [actor.game.catalogue.items[key] for key in actor.fighter.kit]
    able = actor.has.two_pistols and len(actor.profile.hands) == 2 and actor.state.standing
    if not able or first.item.kind != "pistol" or any(item.kind in TWO_HANDED for item in kit):
        return None
    kit.remove(first.item)
    pistols = (Gun(item, 0) for item in kit if item.kind == "pistol")
    return next((gun for gun in pistols if not weapons.cannot_fire(actor, gun)), None)


def _attack(actor: Actor, gun: Gun) -> harm.Attack:
    return harm.Attack(actor.id, gun.item.key, gun.mode, rerolls_flesh_wound=actor.has.rerolls_injury)


def _fire(
    actor: Actor,
    gun: Gun,
    target: Actor,
    situation: Situation,
    others: Sequence[Actor],
    edge: Sequence[Actor],
    burst: bool,
) -> None:
    if (situation.range or 0) > weapons.ranges(actor, gun)[1]:
        actor.game.tell(events.OutOfRange(actor.id, target.id, gun.item.key))
        return
    if gun.mode.template:
        areas.engulf(_attack(actor, gun), [target, *others], edge, first=situation)
        sixes = True
    elif gun.mode.blast:
        sixes = _blast(actor, gun, target, situation, others, edge)
    else:
        sixes = _volley(actor, gun, list(dict.fromkeys([target, *others])), situation, burst)
    if gun.mode.recharges:
        actor.change(recharging=actor.state.recharging | {gun.item.key: actor.battle.round + 1})
    if sixes and actor.state.present:
        weapons.check_ammo(actor, gun)


def _volley(actor: Actor, gun: Gun, targets: list[Actor], first: Situation, burst: bool) -> bool:
    """Shots are shared out in turn, starting with the first target. Say whether any rolled a 6."""
    dice, sixes = actor.game.dice, False
    shots = weapons.shots(actor, gun, burst=burst)
    for place, target in enumerate(targets[:shots]):
        situation = ground.situation(target, range=first.range) if place else first
        bs, why = weapons.to_hit(actor, gun, target, situation, burst=burst)
        aims = [shooting.aim(dice, bs, "" if at > place else why) for at in range(place, shots, len(targets))]
        sixes |= any(aim.face == 6 for aim in aims)
        dot = actor.has.red_dot and gun.item.kind != "grenade" and actor.state.gait != "run"
        hits = sum(aim.hit and not (dot and dice.at_least(6, "Spots the dot")) for aim in aims)
        harm.land(_attack(actor, gun), target, situation, hits)
    return sixes


def _blast(
    actor: Actor,
    gun: Gun,
    target: Actor,
    situation: Situation,
    others: Sequence[Actor],
    edge: Sequence[Actor],
) -> bool:
    game = actor.game
    aim = shooting.aim(game.dice, *weapons.to_hit(actor, gun, target, situation, burst=False))
    if aim.hit:
        areas.engulf(_attack(actor, gun), [target, *others], edge, first=situation)
    else:
        fired = weapons.ranges(actor, gun)[0] if situation.range is None else situation.range
        hour, metres = shooting.scatter(game.dice, fired)
        game.tell(events.Scattered(actor.id, target.id, gun.item.key, hour, metres))
        from_rim = metres - gun.mode.blast
        inside, at_edge = (
            (target.id,) * (from_rim < -areas.EDGE),
            (target.id,) * (abs(from_rim) <= areas.EDGE),
        )
        question = UnderBlast(actor.state.battle, actor.id, inside, at_edge, gun.item.key, gun.setting)
        areas.ask_who(actor, question, settled=target)
    return aim.face == 6


class UnderBlast(areas.Caught):
    item: str
    setting: int

    def catch(self, game: Game, inside: Sequence[Actor], edge: Sequence[Actor]) -> None:
        gun = Gun(game.catalogue.items[self.item], self.setting)
        areas.engulf(_attack(Actor(game, self.actor), gun), inside, edge)
