"""Asking the GM, and the GM's answers, briefings and conditions."""

from bot.requests import Action, Ref, Typed
from bot.store.visit import Visit
from bot.underhive import lookup
from bot.underhive.rulings.actions import Peeked
from rules import names
from rules.errors import Refusal
from rules.underhive.sector.assessment import briefings, conditions
from rules.underhive.sector.records import require_turn

AT_A_TIME = 5


def _said(text: str) -> str:
    if tidied := "\n".join(filter(None, map(names.tidy, text.splitlines()))):
        return tidied
    raise Refusal("There are no words in that.")


class AskTheGm(Typed):
    question: str
    gang: Ref | None = None

    def run(self, visit: Visit) -> None:
        briefings.ask(visit, lookup.own_gang(visit, self.gang), _said(self.question))


def waiting(visit: Visit) -> list[briefings.Note]:
    return briefings.unanswered(visit)[:AT_A_TIME]


class ReadQuestions(Action):
    """A question can give a plan away, so a GM who also plays is seen to read it."""

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        for gang in dict.fromkeys(note.gang for note in waiting(visit)):
            if gang and not lookup.is_insider(visit, gang):
                visit.tell(Peeked(gang))


class AnswerQuestion(Action):
    """With no text, the GM declines."""

    note: int
    text: str = ""

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        briefings.reply(visit, visit.get(briefings.Note, self.note), self.text and _said(self.text))


class Brief(Action):
    gang: Ref | None = None
    text: str = ""

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        briefings.brief(visit, _said(self.text), lookup.gang(visit, self.gang).id if self.gang else None)


class SetCondition(Typed):
    key: str | None = None
    gang: Ref | None = None
    lift: bool = False

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        gang = lookup.gang(visit, self.gang).id if self.gang else None
        with visit.within(require_turn(visit).scene):
            with visit.among((gang,) if gang else None):
                conditions.declare(visit, self.key, gang, lifted=self.lift)
            if gang:
                visit.tell(briefings.MailCame(gang))
