"""What a gang has been told and has found, and the questions that wait for the GM."""

from bot.requests import Ref
from bot.store.visit import Visit
from bot.ui.messages import Blank, Button, Form, Message, Page, Style, lines
from bot.ui.telling import reply
from bot.ui.text import count, escape, small
from bot.underhive import lookup
from bot.underhive.sector.mail import actions
from bot.underhive.sector.maps import places
from bot.underhive.sector.whose import GangPage
from bot.underhive.words import name_of
from rules.underhive.records import Gang
from rules.underhive.sector import hexes
from rules.underhive.sector.assessment import briefings, conditions
from rules.underhive.sector.assessment.briefings import Note
from rules.underhive.sector.records import current_turn

LONGEST = 1500


def quoted(text: str) -> str:
    return lines(f"> {line}" for line in escape(text).splitlines())


def _note(note: Note) -> str:
    if note.kind == "briefing":
        return lines(
            f"**Briefing, turn {note.turn}**" + " (for your gang alone)" * bool(note.gang), quoted(note.text)
        )
    answer = {"open": "No answer yet.", "declined": "The GM declines to answer."}.get(note.kind)
    return lines(f"**You asked** {escape(note.question)}", small(answer) if answer else quoted(note.text))


def _findings(visit: Visit, gang: Gang) -> list[str]:
    abroad = [each for each in hexes.visited(visit, gang.id) if each.owner != gang.id]
    secret = hexes.require_sector(visit).secret if any(each.town == "Scum City" for each in abroad) else ""
    found = [f"**{each.spot}** {escape(places.about(visit, each))}" for each in abroad]
    return [*found, *([lines("**In Scum City**", quoted(secret))] if secret else ())]


class ShowMail(GangPage):
    def about(self, visit: Visit, gang: Gang) -> Message:
        turn = current_turn(visit)
        notes = sorted((*visit.under(Note, None), *visit.under(Note, gang.id)), key=lambda note: note.id)
        body = lines(
            (f"**{omen.name}** {omen.text}" for omen in conditions.upon(visit, gang.id)),
            _findings(visit, gang),
            map(_note, notes),
        )
        left = briefings.questions_left(visit, gang.id, turn) if turn and turn.phase == "assessment" else 0
        footer = small(f"You may /ask {count(left, 'more question')} this turn.") if left else ""
        return Message(lines(f"### News for {escape(gang.name)}", body or "Nothing to report.", footer))


@reply.register
def _(action: actions.ReadQuestions, visit: Visit) -> Message:
    notes = list(enumerate(actions.waiting(visit), start=1))
    rows = (
        lines(f"**{number}. {name_of(visit, note.gang)}**", quoted(note.question)) for number, note in notes
    )
    answers = [Button(f"Answer {number}", WriteAnswer(note.id), Style.MAIN) for number, note in notes]
    refusals = [Button(f"Decline {number}", actions.AnswerQuestion(note.id)) for number, note in notes]
    return Message(lines(rows) or "No questions are waiting.", answers + refusals)


@reply.register
def _(action: actions.AnswerQuestion, visit: Visit) -> Message:
    left = len(briefings.unanswered(visit))
    return Message(
        f"Sent. {count(left, 'question')} left.", [Button("Next", actions.ReadQuestions())] * bool(left)
    )


class WriteAnswer(Page):
    note: int

    def show(self, visit: Visit) -> Form:
        visit.require_gm()
        asker = visit.named(visit.get(Note, self.note).gang or 0)
        blank = Blank("text", "Only they will see it", required=True, longest=LONGEST)
        return Form(f"Answer {asker}", actions.AnswerQuestion(self.note), [blank])


class WriteBriefing(Page):
    gang: Ref | None = None

    def show(self, visit: Visit) -> Form:
        visit.require_gm()
        gang = lookup.gang(visit, self.gang) if self.gang else None
        blank = Blank("text", f"For {gang.name if gang else 'everyone'}", required=True, longest=LONGEST)
        return Form("Briefing", actions.Brief(gang.id if gang else None), [blank])
