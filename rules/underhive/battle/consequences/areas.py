"""Blasts, templates and anything else that catches whoever is near."""

from collections.abc import Callable, Iterable, Sequence

from rules import choices
from rules.references import Id
from rules.underhive.battle.consequences import harm, impacts
from rules.underhive.battle.field import shapes
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.state import events, hiding, places, positions
from rules.underhive.battle.state.actors import Actor, everyone
from rules.underhive.battle.state.records import Situation
from rules.underhive.catalogue import Game, Mode


def hit_all_in_area(
    attack: harm.Attack,
    inside: Iterable[Actor],
    edge: Iterable[Actor],
    *,
    first: Situation | None = None,
    spared: Actor | None = None,
) -> None:
    """Hit those inside, and those at the edge on a 4+. `first` is the situation of the first of them.

    A target who has ducked is `spared`.
    """
    inside = list(dict.fromkeys(inside))
    for victim in [*inside, *(each for each in edge if each not in inside)]:
        if victim.state.present:
            secret = victim.state.hidden
            hit = victim != spared and (victim in inside or _clipped(victim))
            if hit or not secret:
                impacts.hit(attack, victim, first or positions.situation(victim), hit)
        first = None


def _clipped(victim: Actor) -> bool:
    """Roll the 4+ that hits a fighter at the edge. If she is hidden, so is the roll."""
    with hiding.privately_if_hidden(victim):
        hit = victim.game.dice.at_least(4, "Edge")
        if victim.state.hidden:
            victim.game.emit(events.Tested(victim.id, "edge", passed=not hit))
    return hit


def zone_of(attacker: Actor, mode: Mode, aim: Square) -> Callable[[Square], shapes.Zone]:
    terrain, muzzle = attacker.terrain, attacker.at
    if mode.template:
        return lambda at: shapes.in_template(terrain, muzzle, aim, mode.long, at) if at != aim else "inside"
    return lambda at: shapes.in_blast(terrain, aim, mode.blast, at)


def caught(attacker: Actor, mode: Mode, aim: Square) -> tuple[list[Actor], list[Actor]]:
    """On a map, return who is inside a blast or a template, and who is at its edge."""
    zone = zone_of(attacker, mode, aim)
    zones = [(each, zone(each.at)) for each in everyone(attacker.game, attacker.state.battle)]
    zones.sort(key=lambda found: found[0].at != aim)
    return [each for each, it in zones if it == "inside"], [each for each, it in zones if it == "edge"]


class Caught(choices.Question, tag="Caught"):
    """Who is near something that nobody could name in advance. The battle waits for the answer.

    An answer only settles the hits. `rounds.flow.resume` then plays on.
    """

    battle: Id
    actor: Id
    # The default answer.
    inside: tuple[Id, ...]
    edge: tuple[Id, ...]

    def catch(self, game: Game, inside: Sequence[Actor], edge: Sequence[Actor]) -> None:
        raise NotImplementedError

    def settle(self, play: Game, answer: str) -> None:
        self.name(play, self.inside, self.edge)

    def name(self, game: Game, inside: Iterable[int], edge: Iterable[int]) -> None:
        self.catch(game, [Actor(game, id) for id in inside], [Actor(game, id) for id in edge])


def ask_who(actor: Actor, question: Caught, *, settled: Actor | None = None, metres: int = 0) -> None:
    """Settle who is caught: on a map all within `metres`, and in freeform those whom her player names.

    With nobody else to name or to ask, the question's default stands.
    """
    game, battle = actor.game, actor.battle
    known = {*question.inside, *question.edge, settled and settled.id}
    asks = actor.in_her_turn and not (battle.lone_attack or actor.state.autopilot)
    if actor.mapped:
        question.catch(game, places.within(actor, metres), [])
    elif asks and any(each.id not in known for each in positions.bystanders(actor)):
        nobody = choices.Option("nobody", "Nobody else")
        choices.ask(game, battle, question, [nobody], owner=actor.fighter.player)
    else:
        question.name(game, question.inside, question.edge)


def caught_by(actor: Actor, mode: Mode, target: Actor) -> list[Actor]:
    """Return the others that she can see a blast or a template would catch."""
    if not mode.area:
        return []
    if not actor.mapped:
        return target.foes
    zone, known = zone_of(actor, mode, target.at), {**places.known(actor), actor.at: actor.state}
    reach = mode.long + 1 if mode.template else mode.blast + 1
    x, y = target.at
    near = (each for at, each in known.items() if max(abs(at[0] - x), abs(at[1] - y)) <= reach)
    return [Actor(actor.game, each.id) for each in near if each.id != target.id and each.at and zone(each.at)]


def endangers_friends(actor: Actor, mode: Mode, target: Actor) -> bool:
    return any(not actor.is_enemy(each) for each in caught_by(actor, mode, target))
