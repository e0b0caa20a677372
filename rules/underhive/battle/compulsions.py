"""The first step of a turn: the rolls that a fighter has no say in."""

from rules.dice import Chart
from rules.underhive.battle import events, fighting, firing, ground, harm, psychology, weapons
from rules.underhive.battle.actors import Actor
from rules.underhive.battle.records import Situation
from rules.underhive.catalogue import Mode

FLAMES = harm.Attack(None, "burning", Mode(strength=4))
VISIONS = Chart({1: "flees", 2: "freezes", 3: "shoots", 4: "attacks", 6: "clear"})


def cannot_act(actor: Actor) -> bool:
    return not actor.state.standing or actor.has.loses_turn


def begin(actor: Actor) -> bool:
    """Make her compulsory rolls, and say whether the turn is still her player's to use."""
    if actor.has.burning and not _fights_the_flames(actor):
        return False
    if actor.has.stupid and not cannot_act(actor) and not psychology.keeps_nerve(actor, "stupidity"):
        actor.feel(marks=(*actor.body.marks, "dazed"))
    if actor.has.hallucinating and not cannot_act(actor) and not _sees_straight(actor):
        return False
    if actor.state.summoner is not None and not cannot_act(actor):
        return not _daemon_attacks(actor)
    return not cannot_act(actor)


def _fights_the_flames(actor: Actor) -> bool:
    """A burning fighter can only run about, unless she is Frenzied."""
    if actor.game.dice.at_least(6, "Flames"):
        harm.clear(actor, "burning")
        return True
    harm.land(FLAMES, actor, Situation(), pins=False)
    return actor.has.frenzied


def _sees_straight(actor: Actor) -> bool:
    game = actor.game
    vision = game.dice.chart(VISIONS, "Hallucination")
    game.tell(events.Hallucinated(actor.id, vision))
    others = [each for each in ground.bystanders(actor) if each.state.standing]
    if vision == "flees":
        harm.mark(actor, "broken")
    elif vision == "shoots" and others and not actor.foes:
        usable = (
            gun for gun in weapons.guns(actor.fighter, game.catalogue) if not weapons.cannot_fire(actor, gun)
        )
        if gun := next(usable, None):
            target = _anyone(actor, others)
            firing.fire(actor, gun, target, ground.situation(target))
    elif (
        vision == "attacks"
        and not actor.foes
        and (own := [each for each in others if not actor.is_enemy(each)])
    ):
        friend = _anyone(actor, own)
        fighting.engage(actor, friend, charged=True)
        actor.change(foes=())
        friend.change(foes=tuple(id for id in friend.state.foes if id != actor.id))
    return vision == "clear"


def _anyone(actor: Actor, among: list[Actor]) -> Actor:
    return among[actor.game.dice.die("Who", sides=len(among)) - 1 if len(among) > 1 else 0]


def _daemon_attacks(daemon: Actor) -> bool:
    """A daemon attacks whoever is nearest. Once that is no longer plain, the GM says who."""
    assert daemon.state.summoner is not None
    summoner = Actor(daemon.game, daemon.state.summoner)
    if daemon.foes:
        return True
    if not summoner.state.standing or not daemon.is_enemy(summoner):
        return False
    fighting.attack(daemon, summoner)
    return True
