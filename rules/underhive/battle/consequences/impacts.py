"""What a hit sets off, beyond its wounds: being seen, going over an edge, and shaking one's friends."""

from rules.underhive.battle.consequences import falling, harm, psychology
from rules.underhive.battle.state import hiding, positions
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.records import Situation


def hit(
    attack: harm.Attack, victim: Actor, situation: Situation, hits: int = 1, *, pins: bool = True
) -> None:
    """Settle a ranged attack on one victim. A blast can knock her over an edge even if she isn't pinned."""
    before = victim.body
    if hits:
        hiding.reveal(victim)
    harm.resolve_hits(attack, victim, situation, hits, pins=pins)
    if not hits:
        return
    body, mode = victim.body, attack.mode
    floored = "pinned" in body.marks or body.health != before.health
    witnesses = onlookers(victim) if before.health == "up" else []
    if mode.inflicts in body.marks or (mode.ignites and victim.has.burning):
        note_victor(victim, attack.attacker)
    if mode.strength and (floored or mode.blast):
        note_victor(victim, attack.attacker)
        falling.risk_fall(victim, knocked_back=mode.knocks_back)
    check_nerves(victim, witnesses)


def note_victor(victim: Actor, attacker: int | None) -> None:
    """Record the attacker as her victor, in case what follows puts her Out."""
    if attacker is not None and victim.state.standing and Actor(victim.game, attacker).is_enemy(victim):
        victim.change(victor=attacker)


def onlookers(victim: Actor) -> list[Actor]:
    return positions.friends_within(victim, positions.ALLY_NEAR)


def check_nerves(victim: Actor, witnesses: list[Actor]) -> None:
    """Friends within 2 m of a fighter who goes Down or Out test their nerve."""
    if victim.body.health != "up":
        for friend in witnesses:
            psychology.sees_friend_fall(friend)
