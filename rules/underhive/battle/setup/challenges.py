"""A battle that a player proposes, which starts when everyone whose fighters are in it has agreed."""

from collections.abc import Sequence

from rules import choices
from rules.play import DAY, Event
from rules.references import Id, Title
from rules.state import Record
from rules.underhive.battle.scenarios import SCENARIOS
from rules.underhive.battle.setup import staging
from rules.underhive.battle.setup.staging import FREEFORM, Setup
from rules.underhive.battle.setup.starting import start, why_not
from rules.underhive.catalogue import Game
from rules.underhive.records import Fighter


class Challenge(Record, tag="Challenge"):
    """A battle that is waiting for consent."""

    name: Title
    fighters: tuple[Id, ...]
    setup: Setup = FREEFORM


class Answered(Event, tag="Answered"):
    accepted: bool


class CalledOff(Event, tag="CalledOff"):
    pass


StartEvent = Answered | CalledOff


def propose(
    game: Game, fighters: Sequence[Fighter], name: str, proposer: int, setup: Setup = FREEFORM
) -> None:
    setup = staging.checked(setup)
    staging.require_field(game, setup)
    SCENARIOS[setup.scenario].require_possible(game, fighters)
    others = [player for player in dict.fromkeys(each.player for each in fighters) if player != proposer]
    if not others:
        start(game, fighters, name, setup=setup)
        return
    challenge = game.put(Challenge(game.new_id(), name, tuple(each.id for each in fighters), setup))
    question = Consent(challenge.id, challenge.fighters, setup)
    options = [choices.Option("yes", "Fight"), choices.Option("no", "Decline")]
    for player in others:
        choices.ask(game, challenge, question, options, owner=player, default="no", wait=3 * DAY)


class Consent(choices.Question, tag="Consent"):
    challenge: Id
    fighters: tuple[Id, ...]
    setup: Setup = FREEFORM

    def settle(self, play: Game, answer: str) -> None:
        challenge = play.get(Challenge, self.challenge)
        play.emit(Answered(answer == "yes"))
        if answer == "yes" and choices.pending(play, challenge):
            return
        choices.withdraw_all(play, challenge)
        play.drop(challenge)
        fit = [each for id in self.fighters if (each := play.find(Fighter, id)) and not why_not(play, each)]
        enough = len({each.gang for each in fit}) >= SCENARIOS[self.setup.scenario].fewest_gangs
        if answer == "yes" and enough:
            start(play, fit, challenge.name, setup=challenge.setup)
        else:
            play.emit(CalledOff())
