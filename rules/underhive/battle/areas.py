"""Blasts, templates and anything else that catches whoever is near."""

from collections.abc import Iterable, Sequence

from rules import choices
from rules.underhive.battle import ground, harm
from rules.underhive.battle.actors import Actor
from rules.underhive.battle.records import Situation
from rules.underhive.catalogue import Game

EDGE = 0.5


def engulf(
    attack: harm.Attack, inside: Iterable[Actor], edge: Iterable[Actor], *, first: Situation | None = None
) -> None:
    """Those inside are hit, and those at the edge on a 4+. `first` is what was said of the first of them."""
    inside = list(dict.fromkeys(inside))
    for victim in [*inside, *(each for each in edge if each not in inside)]:
        if victim.state.present:
            hit = victim in inside or victim.game.dice.at_least(4, "Edge")
            harm.land(attack, victim, first or ground.situation(victim), hit)
        first = None


class Caught(choices.Question):
    """Who is near something that nobody could name in advance. The battle waits for the answer."""

    battle: int
    actor: int
    # The default answer.
    inside: tuple[int, ...]
    edge: tuple[int, ...]

    def catch(self, game: Game, inside: Sequence[Actor], edge: Sequence[Actor]) -> None:
        raise NotImplementedError

    def settle(self, play: Game, answer: str) -> None:
        self.name(play, self.inside, self.edge)

    def name(self, game: Game, inside: Iterable[int], edge: Iterable[int]) -> None:
        self.catch(game, [Actor(game, id) for id in inside], [Actor(game, id) for id in edge])
        # The turn order needs every attack, so it can't be imported before them.
        from rules.underhive.battle.flow import carry_on

        carry_on(game, self.battle)


def ask_who(actor: Actor, question: Caught, *, settled: Actor | None = None) -> None:
    """With nobody else to name, or no battle to wait in, the default stands."""
    game, battle = actor.game, actor.battle
    known = {*question.inside, *question.edge, settled and settled.id}
    if battle.scuffle or all(each.id in known for each in ground.bystanders(actor)):
        question.catch(
            game, [Actor(game, id) for id in question.inside], [Actor(game, id) for id in question.edge]
        )
    else:
        choices.ask(
            game, battle, question, [choices.Option("nobody", "Nobody else")], owner=actor.fighter.player
        )
