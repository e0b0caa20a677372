"""Fear, Terror and Hatred: tests of a fighter's nerve."""

from rules.underhive.battle.consequences import harm
from rules.underhive.battle.state import events, hiding, positions
from rules.underhive.battle.state.actors import Actor, enemies

HATRED = 10
TERROR_RANGE = 8


def keeps_nerve(actor: Actor, ordeal: events.Ordeal, against: Actor | None = None) -> bool:
    hates = against is not None and actor.profile.hates(against.id)
    passed = actor.game.dice.at_most(HATRED if hates else positions.leadership(actor), "Leadership", count=2)
    actor.game.emit(events.Tested(actor.id, ordeal, passed))
    return passed


def _can_be_scared(actor: Actor) -> bool:
    has = actor.has
    return actor.state.standing and not (has.fearless or has.broken or has.dazed or has.helpless)


def fears(actor: Actor, other: Actor) -> bool:
    """Return whether she fears the other. Whoever causes Fear is immune to it, and feels Terror as Fear."""
    if not _can_be_scared(actor) or actor.has.causes_terror:
        return False
    return other.has.causes_terror or (other.has.causes_fear and not actor.has.causes_fear)


def dares_to_charge(actor: Actor, target: Actor) -> bool:
    return not (target.state.standing and fears(actor, target)) or keeps_nerve(actor, "fear", target)


def faces_charge(actor: Actor, charger: Actor) -> None:
    ordeal: events.Ordeal = "terror" if charger.has.causes_terror else "fear"
    if fears(actor, charger) and not keeps_nerve(actor, ordeal, charger):
        harm.mark(actor, "broken")


def faces_terror(actor: Actor, source: Actor | None = None) -> None:
    if not actor.has.causes_terror:
        _stands_or_breaks(actor, "terror", source)


def feels_terror(actor: Actor) -> None:
    """She tests once a battle, on starting a turn within 8 m of a terrifying foe."""
    for other in enemies(actor, within=TERROR_RANGE) if actor.mapped or actor.foes else ():
        looms = other.has.causes_terror and positions.known_within(actor, other, TERROR_RANGE)
        if looms and actor.once("terror"):
            faces_terror(actor, other)


def sees_friend_fall(actor: Actor) -> None:
    _stands_or_breaks(actor, "nerve")


def _stands_or_breaks(actor: Actor, ordeal: events.Ordeal, against: Actor | None = None) -> None:
    """Test her nerve, and break her if she fails. A hidden fighter's test is public only if it fails."""
    if _can_be_scared(actor):
        with hiding.privately_if_hidden(actor):
            steady = keeps_nerve(actor, ordeal, against)
        if not steady:
            hiding.reveal(actor)
            harm.mark(actor, "broken")
