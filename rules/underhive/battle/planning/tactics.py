"""What an attack is worth to autopilot, in foes taken down. It rests on the exact odds."""

from collections.abc import Iterator
from functools import lru_cache

from rules.underhive import melee, odds, shooting
from rules.underhive.battle.combat import aiming, casting, fighting
from rules.underhive.battle.combat.weapons import Gun
from rules.underhive.battle.consequences import areas, harm
from rules.underhive.battle.state import positions
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.orders import Step
from rules.underhive.battle.state.records import Situation
from rules.underhive.catalogue import Mode, Skill
from rules.underhive.records import without
from rules.underhive.wounds import Blow, Guard, Result

# Costing a foe her turn is worth this much of taking her down.
PINNING = 0.15
# A fighter's worth, against 1 for an ordinary one on her feet. A gang's nerve rests on its Leader.
FALLEN, STOPPED, LEADER, BIG_GUN = 0.1, 0.8, 1.9, 2.2
# A grenade or a shot on maximum may be the last for a while.
THRIFT = 0.85
# The worth of a condition that a foe may resist or can't, of a boon, and of getting a friend up.
RESISTED, UNRESISTED, BOON, HEALING = 0.15, 0.25, 0.2, 0.8
RISK_OF_PERILS = 0.03
# Autopilot counts further hits as this many, which keeps it quick and changes its choices little.
MOST_HITS = 3


def fighter_worth(target: Actor) -> float:
    if not target.state.standing:
        return FALLEN
    items, working = target.game.catalogue.items, without(target.fighter.kit, *target.state.jammed)
    big_gun = any(items[key].kind in ("heavy", "special") for key in working)
    rank = BIG_GUN if big_gun else LEADER if target.has.leads else 1
    return rank * (STOPPED if target.has.loses_turn else 1)


def shot_worth(actor: Actor, gun: Gun, target: Actor, situation: Situation) -> float:
    mode = gun.mode
    hit = 1 if mode.template else aiming.chance_to_hit(actor, gun, target, situation)
    if not mode.strength:
        return _mark_worth(mode, target) * hit * fighter_worth(target)
    pin = PINNING * hit if not target.has.loses_turn and not target.foes else 0
    return (aiming.takedown(actor, gun, target, situation) + pin) * fighter_worth(target) * thrift(mode)


def thrift(mode: Mode) -> float:
    return THRIFT if mode.recharges or mode.explodes or mode.ammo >= shooting.ALWAYS_FAILS else 1


def _mark_worth(mode: Mode, target: Actor) -> float:
    effects = target.game.catalogue.marks[mode.inflicts].effects if mode.inflicts else None
    if not effects or effects.in_smoke or mode.inflicts in target.body.marks or target.has.loses_turn:
        return 0
    return (RESISTED if mode.resist else UNRESISTED) * (2 if effects.helpless else 1)


def powers(actor: Actor, foes: list[Actor]) -> Iterator[tuple[float, Step]]:
    """Yield each use of a power that is safe and does some good, with its worth."""
    for skill in casting.powers(actor.fighter, actor.game.catalogue):
        assert skill.power is not None
        hurt = [it for it in positions.bystanders(actor) if skill.power.heals and not actor.is_enemy(it)]
        for target in foes if skill.power.on == "foe" else [actor, *hurt]:
            situation = positions.situation(target, by=actor)
            reaches = situation.in_sight and (situation.range or 0) <= skill.power.mode.long
            safe = reaches and not areas.endangers_friends(actor, skill.power.mode, target)
            if safe and (worth := power_worth(actor, skill, target, situation)) > 0:
                yield worth, Step("power", target=target.id, means=skill.key, finish=True)


def power_worth(actor: Actor, skill: Skill, target: Actor, situation: Situation) -> float:
    assert skill.power is not None
    mode, power = skill.power.mode, skill.power
    if mode.strength:
        worth = (_power_chance_down(skill.power.mode, target, situation) + PINNING) * fighter_worth(target)
    elif power.on == "foe":
        worth = _mark_worth(mode, target) * fighter_worth(target)
    elif power.heals:
        worth = HEALING if target.body.health == "down" else 0
    else:
        worth = BOON if mode.inflicts not in (*target.body.marks, "frenzied") else 0
    return worth * _passes(actor.stats.leadership) - RISK_OF_PERILS


def _power_chance_down(mode: Mode, target: Actor, situation: Situation) -> float:
    attack = harm.Attack(None, "", mode, psychic=True)
    guard = attack.guard_of(target, situation)
    return aiming.chance_down(aiming.SURE_HIT, attack.blow, guard) if mode.strength else 0


def power_takedown(actor: Actor, skill: Skill, target: Actor, situation: Situation) -> float:
    assert skill.power is not None
    # The odds must not show how near a hidden fighter is.
    lurking = any(each.state.hidden and each.has.shadow_in_the_warp for each in positions.bystanders(actor))
    shadow = not lurking and positions.in_shadow(actor, target, situation.range)
    works = _passes(positions.leadership(actor), shadow=shadow)
    return works * _power_chance_down(skill.power.mode, target, situation)


@lru_cache(maxsize=32)
def _passes(leadership: int, *, shadow: bool = False) -> float:
    found = odds.of_power(leadership, shadow=shadow)
    return float(found["success"] + found["success_perils"])


def melee_chances(actor: Actor, foe: Actor, most_hits: int = 12) -> tuple[float, float]:
    """Return her chance to take a foe down in one round, and the foe's to take her down."""
    charged = foe not in actor.foes
    first = charged or fighting.is_first_round(actor, foe)
    margins = _margins(*fighting.duellists(actor, foe, charged=charged, first=first), most_hits)
    chances = [0.0, 0.0]
    for lost, (winner, loser) in enumerate(((actor, foe), (foe, actor))):
        for hits in () if fighting.defenceless(winner) else range(1, most_hits + 1):
            if chance := margins.get(-hits if lost else hits):
                blows = fighting.blows(winner, loser, hits)
                chances[lost] += chance * _blows_chance_down(blows, fighting.guard_of(loser))
    return chances[0], chances[1]


@lru_cache(maxsize=4096)
def _margins(attacker: melee.Duellist, defender: melee.Duellist, most_hits: int) -> dict[int, float]:
    found: dict[int, float] = {}
    for hits, chance in odds.of_melee(attacker, defender).items():
        capped = max(-most_hits, min(most_hits, int(hits)))
        found[capped] = found.get(capped, 0) + float(chance)
    return found


@lru_cache(maxsize=4096)
def _blows_chance_down(blows: tuple[Blow, ...], guard: Guard) -> float:
    found = odds.of_wounds(blows, guard)
    return float(sum(chance for result, chance in found.items() if result >= Result.DOWN))


def charge_worth(actor: Actor, foe: Actor) -> float:
    wins, loses = melee_chances(actor, foe, MOST_HITS)
    return wins * fighter_worth(foe) - loses
