"""Where everyone stands. In a freeform battle that is whatever the players have said."""

from rules.underhive.battle.actors import Actor, everyone, friends
from rules.underhive.battle.records import Cover, Situation


def situation(
    target: Actor, *, range: float | None = None, cover: Cover | None = None, ally_near: bool | None = None
) -> Situation:
    """What the attacker leaves unsaid is as the target's player last had it."""
    stance = target.state.stance
    near = stance.ally_near if ally_near is None else ally_near
    return Situation(range, cover or stance.cover, near or _never_alone(target))


def _never_alone(actor: Actor) -> bool:
    has = actor.has
    return has.never_alone or (has.brood_telepathy and any(friend.has.brood for friend in friends(actor)))


def leadership(actor: Actor) -> int:
    """A Leader within 6 m lends hers."""
    near = friends(actor) if actor.state.stance.leader_near else []
    lent = (friend.stats.leadership for friend in near if friend.has.leads and not friend.has.broken)
    return max([actor.stats.leadership, *lent])


def is_higher(actor: Actor, other: Actor) -> bool:
    return actor.state.stance.high and not other.state.stance.high


def in_shadow(psyker: Actor, target: Actor, metres: float | None) -> bool:
    """The only distances known are to her target, and to whoever she is fighting."""
    near = [
        *psyker.foes,
        *([target] if target != psyker and (metres or 0) <= target.stats.leadership else []),
    ]
    return any(each.has.shadow_in_the_warp for each in near)


def bystanders(actor: Actor) -> list[Actor]:
    return [each for each in everyone(actor.game, actor.state.battle) if each != actor]
