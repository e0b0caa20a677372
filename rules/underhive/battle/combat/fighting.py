"""Hand-to-hand combat: one round, and its hits."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice

from rules.dice import ThrownDice
from rules.underhive.battle.combat import hurling
from rules.underhive.battle.consequences import falling, harm, impacts, psychology
from rules.underhive.battle.state import events, hiding, orders, positions
from rules.underhive.battle.state.actors import Actor
from rules.underhive.catalogue import Item, Mode
from rules.underhive.melee import Duellist, hits_won, swing
from rules.underhive.records import without
from rules.underhive.wounds import HIGH_IMPACT, Blow, Guard, Result, strikes

PARRY_FROM = {"4 or more": 4, "5 or more": 5, "6 only": 6, "never": 7}


def lock(actor: Actor, target: Actor, *, charged: bool = False) -> None:
    """Start a combat. Even a pinned fighter gets up to fight."""
    for each, foe in ((actor, target), (target, actor)):
        hiding.reveal(each)
        each.change(foes=(*each.state.foes, foe.id), watch=None, squaring_up=True)
    target.unmark("pinned")
    actor.make_noise()
    if charged:
        psychology.faces_charge(target, actor)
    _disarm(actor, target)
    _disarm(target, actor)


def engage(actor: Actor, target: Actor, *, charged: bool) -> None:
    actor.change(gait="charge")
    lock(actor, target, charged=charged)
    fight(actor, target, charged=charged)
    if not target.state.standing:
        harm.disengage(target)


def _disarm(actor: Actor, foe: Actor) -> None:
    weapon = foe.held[0]
    if not actor.has.disarms or defenceless(actor) or weapon.natural or weapon.key == "knife":
        return
    if actor.game.dice.at_least(4, "Disarm"):
        actor.game.put(replace(foe.fighter, kit=without(foe.fighter.kit, weapon.key)))
        actor.game.emit(events.Disarmed(foe.id, weapon.key))


def defenceless(actor: Actor) -> bool:
    return actor.body.health != "up" or actor.has.helpless or actor.has.broken


def is_first_round(actor: Actor, foe: Actor) -> bool:
    """Return whether a combat has yet to have its first round, as when it was begun by following up."""
    return actor.state.squaring_up and foe.state.squaring_up


def _swing(dice: ThrownDice, label: str, fighter: Duellist, foe: Duellist) -> tuple[int, int]:
    """Return what a fighter's dice are worth to her, and what her 1s add to her foe's score."""
    first = len(dice.rolls)
    net = swing(dice, label, fighter, foe)
    faces = {roll.label.removeprefix(label).strip(): roll.faces for roll in dice.rolls[first:]}
    counted = faces.get("re-roll", faces.get("", ())) + faces.get("parried", ())
    given = counted.count(1) * fighter.fumble
    return net + given, given


def fight(actor: Actor, foe: Actor, *, charged: bool = False) -> None:
    game, first = actor.game, is_first_round(actor, foe)
    for each in (actor, foe):
        each.change(squaring_up=False)
    idle = [each for each in (actor, foe) if each.has.dazed and not game.dice.at_least(4, "Stupidity")]
    attacker, defender = duellists(actor, foe, charged=charged, first=first, idle=idle)
    attack, slips = _swing(game.dice, "Attack", attacker, defender)
    defence, foes_slips = _swing(game.dice, "Defence", defender, attacker)
    hits = hits_won(attack + foes_slips - defence - slips, attacker, defender)
    winner, loser = (actor, foe) if hits > 0 else (foe, actor)
    if defenceless(winner) or winner in idle:
        hits = 0
    landed = blows(winner, loser, abs(hits))
    used = _strikers(winner)[: len(landed)]
    scores = attacker.ws + attacker.bonus, defender.ws + defender.bonus
    fought = events.Fought(actor.id, foe.id, charged, scores, hits, Result.MISS, weapons=(), xp=0)
    fought = replace(fought, swings=(attack, defence), fumbles=(slips, foes_slips))
    witnesses = impacts.onlookers(loser) if loser.state.standing else []
    if landed and hurling.is_better(winner, loser, landed[0].strength):
        game.emit(fought)
        hurling.hurl(winner, loser)
        impacts.check_nerves(loser, witnesses)
        return
    result = strikes(game.dice, landed, guard_of(loser))
    xp = harm.credit(winner.id, loser, result)
    keys = tuple(item.key for item in used)
    down = loser.body.health == "down"
    game.emit(replace(fought, result=result.result, weapons=keys, xp=xp, was_down=down))
    harm.suffer(loser, result, winner.id)
    if hits:
        impacts.note_victor(loser, winner.id)
        falling.risk_fall(loser, in_melee=True)
        impacts.check_nerves(loser, witnesses)


def guard_of(actor: Actor) -> Guard:
    return replace(actor.guard(), steps_aside=actor.has.steps_aside and not defenceless(actor))


def duellists(
    actor: Actor, foe: Actor, *, charged: bool, first: bool, idle: Sequence[Actor] = ()
) -> tuple[Duellist, Duellist]:
    """Return both sides of a round of combat. Opposing parries cancel, and a chain can't be parried."""
    attacker = _duellist(actor, foe, charged=charged, first=first, idle=actor in idle)
    defender = _duellist(foe, actor, charged=False, first=first, idle=foe in idle)
    cancelled = min(attacker.parries, defender.parries)

    def facing(side: Duellist, fighter: Actor, other: Actor) -> Duellist:
        parries = 0 if any(item.beats_parries for item in other.held) else side.parries - cancelled
        counters = cancelled if fighter.has.counter_attacks else 0
        return side._replace(dice=side.dice + counters, parries=parries)

    return facing(attacker, actor, foe), facing(defender, foe, actor)


def _duellist(actor: Actor, foe: Actor, *, charged: bool, first: bool, idle: bool) -> Duellist:
    stats, has, held = actor.stats, actor.has, actor.held
    if defenceless(actor):
        return Duellist(dice=0, ws=0, initiative=0)
    if idle:
        return Duellist(dice=0, ws=stats.ws, initiative=stats.initiative)
    raging = has.frenzied or (has.berserk and charged)
    parries = 0 if raging else has.parries
    second_weapon = 1 if len(held) == 2 else 0
    return Duellist(
        dice=stats.attacks * (2 if raging else 1) + second_weapon + (parries if has.feints else 0),
        ws=stats.ws + (max(0, len(actor.state.foes) - 1) if has.thrives_outnumbered else 0),
        initiative=stats.initiative + has.melee_initiative,
        bonus=(1 + has.charge_bonus if charged else 0) + (1 if positions.is_higher(actor, foe) else 0),
        parries=0 if has.feints else parries,
        fumble=2 if any(item.clumsy for item in held) else 1,
        loses_ties=any(item.loses_ties for item in held),
        rerolls=first and actor.profile.hates(foe.id),
        parry_from=PARRY_FROM[orders.standing_orders_of(actor.game, actor.fighter).parry or "4 or more"],
    )


def blows(winner: Actor, loser: Actor, hits: int) -> tuple[Blow, ...]:
    """Return the winner's blows. Two weapons take turns, the first-listed first."""
    weapons = _strikers(winner)
    each = [_blow(winner, loser, item, hand) for hand, item in enumerate(weapons)]
    if winner.has.head_butts and hits > 1 and each[0].strength < loser.stats.toughness and not each[0].toxic:
        return (_blow(winner, loser, weapons[0], 0, extra=hits - 1),)
    return tuple(islice(cycle(each), hits))


def _strikers(actor: Actor) -> list[Item]:
    return [item for item in actor.held if item.modes[0].can_wound]


def _mode_in_hand(actor: Actor, item: Item) -> Mode:
    both_hands = item.kind == "melee" and len(actor.held) == 1 and len(actor.profile.hands) == 2
    return item.modes[-1 if both_hands else 0]


def _strength(actor: Actor, mode: Mode, hand: int) -> int:
    weakness = sum(actor.profile.arm_wounds(side) for side in actor.profile.hands[hand : hand + 1])
    own = max(1, actor.stats.strength - weakness) if mode.wielded else 0
    return mode.strength + actor.has.melee_strength + own


def strongest_blow(actor: Actor) -> int:
    """Return the highest Strength at which she strikes hand to hand."""
    return max(_strength(actor, _mode_in_hand(actor, it), hand) for hand, it in enumerate(_strikers(actor)))


def _blow(actor: Actor, foe: Actor, item: Item, hand: int, extra: int = 0) -> Blow:
    """Return one blow. A weapon with no Strength of its own worsens saves by 1 for each point past 3."""
    mode = _mode_in_hand(actor, item)
    strength = _strength(actor, mode, hand) + extra
    save_mod = -min(6, max(0, strength - 3)) if mode.wielded else mode.save_mod
    return Blow(
        max(1, strength - foe.has.softens_blows),
        mode.damage,
        save_mod + actor.has.melee_save_mod,
        high_impact=mode.high_impact or strength >= HIGH_IMPACT,
        toxic=mode.toxic,
        stuns=mode.stuns,
    )


def run_from(actor: Actor) -> None:
    """Run from a combat, taking a free hit from each foe."""
    for foe in actor.foes:
        if actor.state.standing and not defenceless(foe):
            result = strikes(actor.game.dice, blows(foe, actor, 1), guard_of(actor))
            xp = harm.credit(foe.id, actor, result)
            actor.game.emit(events.Struck(foe.id, actor.id, foe.held[0].key, result.result, xp=xp))
            harm.suffer(actor, result, foe.id)
    harm.disengage(actor)


def break_off(actor: Actor) -> bool:
    """Try to leave a combat by a skill."""
    free = actor.has.leaps or harm.rolls_under_initiative(actor, "Jump Back")
    actor.game.emit(events.Tested(actor.id, "disengage", free))
    if free:
        harm.disengage(actor)
    return free
