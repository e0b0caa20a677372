"""Applying what the dice have decided to a fighter in battle."""

from typing import Literal

from rules.underhive import shooting
from rules.underhive.battle.placement import entering
from rules.underhive.battle.state import events, positions
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.records import Situation
from rules.underhive.catalogue import Mode
from rules.underhive.effects import STAT_NAMES, Stat
from rules.underhive.wounds import Blow, Guard, Harm, Result, strikes
from rules.value import Value

XP_FOR_A_WOUND = 5


class Attack(Value):
    """An attack and who makes it. `means` is the key of the item, power or mark that it is made with."""

    attacker: int | None
    means: str
    mode: Mode
    psychic: bool = False
    rerolls_flesh_wound: bool = False
    # A victim for whom the first of two pistols has earned all the XP that there was.
    paid_for: int | None = None

    @property
    def blow(self) -> Blow:
        mode = self.mode
        return Blow(
            mode.strength,
            mode.damage,
            mode.save_mod,
            high_impact=mode.high_impact,
            toxic=mode.toxic,
            stuns=mode.stuns,
            rerolls_flesh_wound=self.rerolls_flesh_wound,
        )

    @property
    def area(self) -> bool:
        return self.mode.area

    def guard_of(self, victim: Actor, situation: Situation) -> Guard:
        cover = "none" if self.mode.ignores_cover else situation.cover
        return victim.guard(cover=cover, area=self.area, psychic=self.psychic)


def resolve_hits(
    attack: Attack, victim: Actor, situation: Situation, hits: int = 1, *, pins: bool = True
) -> None:
    """Settle the hits of a ranged attack on one victim: pinning, wounds, fire and conditions."""
    game, mode = victim.game, attack.mode
    if not hits or not mode.strength:
        result = Result.NO_WOUND if hits else Result.MISS
        game.emit(events.Struck(attack.attacker, victim.id, attack.means, result, mode.name))
    else:
        pinned = pins and _is_pinned(victim, situation)
        harm = strikes(game.dice, (attack.blow,) * hits, attack.guard_of(victim, situation))
        xp = 0 if attack.paid_for == victim.id else credit(attack.attacker, victim, harm)
        down = victim.body.health == "down"
        game.emit(events.Struck(attack.attacker, victim.id, attack.means, harm.result, mode.name, xp, down))
        # What a condition does to her is the work of whoever left her in it.
        suffer(victim, harm, victim.state.victor if attack.means in victim.body.marks else attack.attacker)
        if pinned and victim.state.standing:
            mark(victim, "pinned")
        if mode.ignites and not victim.has.burning and _can_be(victim, "burning"):
            _test_or_mark(victim, "burning", passed=not game.dice.at_least(4, "Catches fire"))
    if hits and mode.inflicts and victim.state.present:
        afflict(victim, mode)


def suffer_hazard(victim: Actor, attack: Attack, *, keeps_victor: bool = False) -> None:
    """Take a hit that no cover stops and that pins nobody, such as a fall or flames."""
    victor = victim.state.victor
    resolve_hits(attack, victim, Situation(), pins=False)
    if keeps_victor:
        victim.change(victor=victor)


def _can_be(victim: Actor, key: str) -> bool:
    """Return whether a condition could take hold of her, as she stands."""
    state = victim.state
    if key == "pinned":
        return state.standing and not state.foes and not victim.has.hanging
    if key == "burning":
        return state.standing and state.swum is None
    return not (victim.has.fearless and victim.game.catalogue.marks[key].effects.broken)


def _is_pinned(victim: Actor, situation: Situation) -> bool:
    if "pinned" in victim.body.marks or not _can_be(victim, "pinned"):
        return False
    tries = 2 if victim.has.rerolls_pinning or victim.has.rerolls_initiative else 1
    dice, initiative = victim.game.dice, victim.stats.initiative
    return not shooting.resists_pinning(dice, initiative, ally_near=situation.ally_near, tries=tries)


def passes(actor: Actor, stat: Stat, *, reroll: bool = False) -> bool:
    """Test a characteristic: 2D6 for Leadership, and otherwise one."""
    target = positions.leadership(actor) if stat == "leadership" else actor.stats.of(stat)
    tries = 2 if reroll or (stat == "initiative" and actor.has.rerolls_initiative) else 1
    count = 2 if stat == "leadership" else 1
    return any(actor.game.dice.at_most(target, STAT_NAMES[stat], count=count) for _ in range(tries))


def tests_initiative(actor: Actor, label: str, target: int) -> bool:
    return any(actor.game.dice.at_most(target, label) for _ in range(1 + actor.has.rerolls_initiative))


def rolls_under_initiative(actor: Actor, label: str) -> bool:
    return tests_initiative(actor, label, actor.stats.initiative - 1)


def afflict(victim: Actor, mode: Mode) -> None:
    """Inflict a weapon's condition unless she passes any of its tests. A mask or visor re-rolls the first."""
    protected = (mode.gas and victim.has.gas_mask) or (mode.flash and victim.has.visor)
    immune = not _can_be(victim, mode.inflicts) or (mode.gas and victim.has.sealed)
    passed = immune or any(
        passes(victim, stat, reroll=protected and not at) for at, stat in enumerate(mode.resist)
    )
    _test_or_mark(victim, mode.inflicts, passed=passed)


def _test_or_mark(victim: Actor, key: str, *, passed: bool) -> None:
    if passed:
        victim.game.emit(events.Tested(victim.id, "resist", passed=True))
    else:
        mark(victim, key)


def mark(actor: Actor, key: str) -> None:
    actor.mark(key)
    if actor.has.loses_turn:
        actor.change(watch=None)
    actor.game.emit(events.Marked(actor.id, key))
    if actor.game.catalogue.marks[key].effects.fearless and "broken" in actor.body.marks:
        clear(actor, "broken")


def clear(actor: Actor, key: str) -> None:
    actor.unmark(key)
    actor.game.emit(events.Marked(actor.id, key, on=False))


def credit(attacker: int | None, victim: Actor, harm: Harm) -> int:
    """Note the XP for wounding an enemy. It is paid when the battle ends.

    A foe who is Down is worth none. One who stands is worth a hit for each Wound she has left, or else one.
    """
    actor = None if attacker is None else Actor(victim.game, attacker)
    if actor is None or actor.state.wild or not harm.wounding_hits:
        return 0
    if actor.state.side == victim.state.side or not victim.state.standing:
        return 0
    xp = XP_FOR_A_WOUND * min(harm.wounding_hits, max(1, victim.wounds_left))
    actor.change(xp=actor.state.xp + xp)
    return xp


def suffer(victim: Actor, harm: Harm, attacker: int | None = None) -> None:
    """Apply harm. One who is Down gets no better for a lesser result, and keeps her victor until Out."""
    body = victim.body
    if harm.wounding_hits:
        victim.change_body(
            wounds_lost=body.wounds_lost + harm.wounds_lost,
            flesh_wounds=body.flesh_wounds + harm.flesh_wounds,
        )
        if not victim.wounds_left:
            victim.once("injury")
    if harm.result == Result.OUT or (harm.result == Result.DOWN and body.health == "up"):
        by_enemy = attacker is not None and Actor(victim.game, attacker).is_enemy(victim)
        victim.change(victor=attacker if by_enemy else None, stunned=harm.stunned)
        fall(victim, out=harm.result == Result.OUT)


def fall(actor: Actor, *, out: bool) -> None:
    """Put her Down or Out, which ends any combat and puts out any fire."""
    actor.change_body(health="out" if out else "down")
    actor.change(watch=None, hidden=actor.state.hidden and not out)
    actor.unmark("pinned", "burning")
    disengage(actor)
    if out:
        for key in actor.game.catalogue.roles[actor.fighter.origin].splits_into:
            entering.summon(actor.game, actor.battle, key, actor.state.victor or actor.id, beside=actor)


def disengage(actor: Actor) -> None:
    for foe in actor.foes:
        foe.change(foes=tuple(id for id in foe.state.foes if id != actor.id))
    actor.change(foes=())


def leave(actor: Actor, how: Literal["fled", "lost"]) -> None:
    disengage(actor)
    actor.change(gone=how, watch=None, hidden=False)
    actor.game.emit(events.Withdrew(actor.id, how))
